"""Whether browsers can play a video."""

from ssg.media.metadata import WEBM, boxes_in

_NOT_EVERYWHERE = {
    **dict.fromkeys((b"hvc1", b"hev1", b"dvh1", b"dvhe"), "H.265 (HEVC)"),
    **dict.fromkeys((b"apco", b"apcs", b"apcn", b"apch", b"ap4h", b"ap4x"), "ProRes"),
    b"mp4v": "MPEG-4 Part 2",
    b"s263": "H.263",
}
_MATROSKA_HEADER_BYTES = 8192


def is_whole_film(content: bytes) -> bool:
    """An MP4 that was cut short usually lacks its index, which comes last."""
    return content.startswith(WEBM) or any(name == b"moov" for name, *_ in boxes_in(content))


def troublesome_format(content: bytes) -> str | None:
    """The name of its format, if many browsers show that as a blank."""
    if content.startswith(WEBM):
        return _NOT_EVERYWHERE[b"hvc1"] if b"V_MPEGH/ISO/HEVC" in content[:_MATROSKA_HEADER_BYTES] else None
    # A track's description has a version, a count and a size before the format's four letters.
    formats = (content[body + 12 : body + 16] for name, _, body, _ in boxes_in(content) if name == b"stsd")
    return next(filter(None, map(_NOT_EVERYWHERE.get, formats)), None)
