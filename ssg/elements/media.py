"""Pictures, sound and video in a chapter. Their files are read later, by `render/embedding.py`."""

from urllib.parse import quote, unquote

from mistune.util import unescape

from ssg.chapter.reader import ChapterReader, Read
from ssg.content import Element, element
from ssg.diagnostics import Place, Problem
from ssg.source.media import is_pasted, media_id, media_type
from ssg.source.yaml_values import Value
from ssg.syntax.addresses import is_remote
from ssg.syntax.entries import Option
from ssg.syntax.options import Quoted
from ssg.syntax.tags import Token
from ssg.syntax.visible import comparable, visible_text

DESCRIPTION = Option(
    "description",
    "text",
    "This says what the picture shows, for readers who cannot see it.",
    bare=True,
    called="a description of the picture",
)


@element
class Media(Element):
    key: str | None
    """Names a file of the story's own."""
    url: str
    alt: str
    title: str
    alone: bool
    kind: str
    """`image`, `audio` or `video`."""

    @property
    def template(self) -> str:
        return "prose/figure" if self.alone and self.title else f"prose/{self.kind}"


def mark_alone(paragraph: Token) -> None:
    """For a paragraph with one thing in it. A figure stands in no paragraph."""
    [only] = paragraph["children"]
    only["alone"] = True
    if only["type"] == "image" and only["attrs"].get("title"):
        paragraph["type"] = "block_text"


def read_picture(reader: ChapterReader, file: Quoted, description: Quoted) -> Media:
    """For a tag that names a picture and describes it."""
    if not is_remote(file.text) and not (media_type(file.text) or "").startswith("image/"):
        cure = "Name a picture in the story's folder first, and describe it second."
        raise Problem("media-type", file.place, f"{file.text} is not a picture.", cure)
    if not comparable(description.text):
        cure = "Say what it shows, for readers who cannot see it."
        raise Problem("empty-text", description.place, "This picture has no description.", cure)
    url = file.text if is_remote(file.text) else quote(file.text)
    return _media_at(reader, url, file.place, description.text)


def read_sound(reader: ChapterReader, value: Value) -> str:
    """`sound:` in front matter, as a path from the story's folder."""
    path = reader.path_of(value.text().strip())
    reader.refer("sound", path, value.place)
    reader.parts.add("parts/sound")
    return path


def _read_media(reader: ChapterReader, token: Token) -> Media:
    url, title = token["attrs"]["url"], unescape(token["attrs"].get("title") or "")
    place = reader.locator.find_url(url)
    return _media_at(reader, url, place, visible_text(token["children"]), title, "alone" in token)


def _media_at(
    reader: ChapterReader, url: str, place: Place, alt: str, title: str = "", alone: bool = False
) -> Media:
    key = None
    if is_pasted(url) or not is_remote(url):
        path = url if is_pasted(url) else reader.path_of(unquote(url))
        reader.refer("media", path, place)
        key = media_id(path)
    elif not url.startswith("data:"):
        cure = "Save the file in the story's folder and use its name."
        reader.report.warning(
            "remote-media", place, "Readers will have to fetch this file from the web.", cure
        )
    kind = (media_type(url) or url.removeprefix("data:")).partition("/")[0]
    kind = kind if kind in ("audio", "video") else "image"
    if kind != "image":
        reader.parts.add("prose/players")
    if alone and title:
        reader.parts.add("prose/figure")
    return Media(key, url, alt, title, alone, kind)


TOKENS: dict[str, Read] = {"image": _read_media}
