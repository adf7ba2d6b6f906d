"""Which files are a video's captions, and their text as the WebVTT that browsers need."""

import posixpath
import re
from collections.abc import Iterable

from ssg.source.media import media_type

_SUFFIXES = (".vtt", ".srt")
_LANGUAGE = re.compile(r"[a-z]{2,3}(?:-[a-z0-9]{2,8})*(?=\.|\Z)", re.I)
_TIME = r"(?:([0-9]{1,4}):)?([0-9]{1,2}):([0-9]{1,2})(?:[.,]([0-9]{1,3})[0-9]*)?"
_TIMES = re.compile(rf"^[ \t]*{_TIME}[ \t]*-->[ \t]*{_TIME}(.*)", re.M)
_CUE_NUMBER = re.compile(r"^[0-9]+\n(?=.*-->)", re.M)
_POSITION_CODE = re.compile(r"\{\\[^{}\n]*\}")
_NO_TAG = re.compile(r"<(?!/?(?:[biu]|font\b[^<>\n]*)>)", re.I)


def captions_among(names: Iterable[str], video: str) -> dict[str, str]:
    """File names by what stands between the video's name and the ending: `en`, for `clip.en.srt`."""
    stem = posixpath.splitext(video)[0]
    alike = {name: posixpath.splitext(name) for name in sorted(names) if name.startswith(f"{stem}.")}
    # clip.2.srt belongs to clip.2.mp4, if there is one.
    others = tuple(
        f"{base}."
        for name, (base, _) in alike.items()
        if base != stem and (media_type(name) or "").startswith("video/")
    )
    found: dict[str, str] = {}
    for wanted in _SUFFIXES:
        for name, (base, suffix) in alike.items():
            if suffix.lower() == wanted and not name.startswith(others):
                found.setdefault("" if base == video else base[len(stem) + 1 :], name)
    return found


def language_in(variant: str) -> str:
    found = _LANGUAGE.match(variant.replace("_", "-"))
    return found[0] if found else ""


def as_webvtt(text: str) -> str | None:
    """From SubRip, or from WebVTT with its times written SubRip's way. None if it has no times."""
    if not _TIMES.search(text):
        return None
    text = "\n".join(line.rstrip() for line in text.lstrip().split("\n"))
    if text.startswith("WEBVTT"):
        return _TIMES.sub(lambda found: _times(found) + found[9], text)
    text = _NO_TAG.sub("&lt;", _POSITION_CODE.sub("", _CUE_NUMBER.sub("", text)))
    # In WebVTT a blank line or an arrow would end the caption.
    lines = (
        f"\n{_times(found)}" if (found := _TIMES.match(line)) else line.replace("-->", "--&gt;")
        for line in text.split("\n")
        if line
    )
    return "\n".join(["WEBVTT", *lines])


def _times(found: re.Match[str]) -> str:
    ends = (found.groups("0")[at : at + 4] for at in (0, 4))
    return " --> ".join(
        f"{hours:0>2}:{minutes:0>2}:{seconds:0>2}.{part:0<3}" for hours, minutes, seconds, part in ends
    )
