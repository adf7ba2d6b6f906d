"""Takes in the pictures that an SVG links to. A browser fetches nothing for a drawing shown as a picture."""

import base64
import html
import re
from collections.abc import Callable
from urllib.parse import unquote

from ssg import limits
from ssg.diagnostics import Problem
from ssg.media.vectors import NO_PICTURE, in_utf8
from ssg.prepared import Flaw
from ssg.source.media import media_type
from ssg.source.story_files import story_path

# Comments and CDATA are matched so that the tags within them are passed over.
_PICTURE_TAG = re.compile(
    rb"""<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)"""
    rb"""|(<(?:\w+:)?(?:image|feImage)\s(?:[^<>"']++|"[^"<]*+"|'[^'<]*+')*+>)""",
    re.S,
)
_ATTRIBUTE = re.compile(rb"""(?<=\s)([\w:-]++)\s*=\s*("[^"]*"|'[^']*')""")
_ELSEWHERE = re.compile(r"[a-z][\w+.-]*:|[/\\]", re.I)
_DEEPEST = 3
_MOST_BYTES = limits.STORY_MEDIA_BYTES // 2
_CURE = "Put the picture beside the drawing and link to it by name, or embed it in your drawing program."


def with_linked_pictures(
    content: bytes, path: str, read: Callable[[str], bytes], depth: int = 0
) -> tuple[bytes, list[Flaw]]:
    """`path` is the drawing's own. A picture that cannot be had is left out, and the rest still shows."""
    flaws: list[Flaw] = []
    urls: dict[str, bytes] = {}
    room = _MOST_BYTES

    def left_out(link: str, reason: str) -> bytes:
        flaws.append((f"links to {link}, which will not show. {reason}", _CURE))
        return NO_PICTURE

    def url_for(link: str) -> bytes:
        if _ELSEWHERE.match(link):
            return left_out(link, "Only a file in the story's folder can be taken in.")
        target = story_path(path, unquote(link))
        kind = media_type(target) or ""
        if not kind.startswith("image/"):
            return left_out(link, "Files of that type cannot be embedded.")
        try:
            linked = read(target)
        except Problem as problem:
            return left_out(link, problem.diagnostic.message)
        if not linked:
            return left_out(link, "That file is empty.")
        if kind == "image/svg+xml":
            if depth == _DEEPEST:
                return left_out(link, "Drawings link to each other in a circle, or too deeply.")
            linked, its_flaws = with_linked_pictures(linked, target, read, depth + 1)
            flaws.extend(its_flaws)
        return b"data:%s;base64,%s" % (kind.encode(), base64.b64encode(linked))

    def attribute(found: re.Match[bytes]) -> bytes:
        nonlocal room
        name, value = found[1], found[2][1:-1].strip()
        if name.rpartition(b":")[2] != b"href" or not value or value.lower().startswith((b"#", b"data:")):
            return found[0]
        link = html.unescape(value.decode("utf-8", "replace"))
        if link not in urls:
            urls[link] = url_for(link)
        room -= len(urls[link])
        url = urls[link] if room >= 0 else left_out(link, "The drawing would be too large with it.")
        return b'%s="%s"' % (name, url)

    def tag(found: re.Match[bytes]) -> bytes:
        return _ATTRIBUTE.sub(attribute, found[0]) if found[1] else found[0]

    return _PICTURE_TAG.sub(tag, in_utf8(content)), flaws
