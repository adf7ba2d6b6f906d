"""Takes what a file says about its maker out of it, and leaves every pixel and sample as it is.

Pillow can only do that by encoding a picture again. Each function keeps the parts that it knows to be
needed, and nothing after the file's end, where phones put further pictures and film.
"""

import re
import struct
import zlib
from collections.abc import Iterator

_JPEG_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_JPEG_COLOURS = {0xE2: b"ICC_PROFILE", 0xEE: b"Adobe"}
_PNG_CHUNKS = b"IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB iCCP sBIT cICP acTL fcTL fdAT".split()
_PNG_NOTE = re.compile(rb"eXIf|tEXt|[iz]TXt")
_WEBP_CHUNKS = (b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ANIM", b"ANMF", b"ICCP")
_WEBP_EXIF_AND_XMP = 0b1100
_MP4_CONTAINERS = (b"moov", b"trak", b"mdia", b"minf", b"stbl")
_MP4_DATED = (b"mvhd", b"tkhd", b"mdhd")
WEBM = b"\x1a\x45\xdf\xa3"
_WEBM_SEGMENT, _WEBM_TAGS = b"\x18\x53\x80\x67", b"\x12\x54\xc3\x67"
_MP4_NOTES = (b"udta", b"meta", b"uuid", b"XMP_")


def bare_jpeg(content: bytes, orientation: int = 1) -> bytes:
    """With an `orientation` other than 1, it keeps that one fact, by which browsers turn it upright."""
    kept, at = [b"\xff\xd8"], 2
    while (found := _JPEG_MARKER.search(content, at)) and (marker := found[0][1]) != 0xD9:
        start = found.start()
        at = start + 2 + int.from_bytes(content[start + 2 : start + 4])
        if marker == 0xDA:  # The pixels follow this segment, up to the next marker.
            at = following.start() if (following := _JPEG_MARKER.search(content, at)) else len(content)
        if marker == 0xE0 and content.startswith(b"JFIF", start + 4):
            kept.append(b"\xff\xe0\x00\x10" + content[start + 4 : start + 16] + b"\0\0")  # No thumbnail.
        elif marker < 0xE0 or content.startswith(_JPEG_COLOURS.get(marker, ()), start + 4):
            kept.append(content[start:at])
    if orientation != 1:
        exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, orientation, 0, 0)
        kept.insert(1 + kept[1].startswith(b"\xff\xe0"), b"\xff\xe1" + (len(exif) + 2).to_bytes(2) + exif)
    return b"".join([*kept, b"\xff\xd9"])


def bare_png(content: bytes, keeps_exif: bool = False) -> bytes:
    """As browsers do, it passes over a damaged chunk that the pixels do not need."""
    kept, at, name = [content[:8]], 8, b""
    while at < len(content) and name != b"IEND":
        end, name = at + 12 + int.from_bytes(content[at : at + 4]), content[at + 4 : at + 8]
        if name in _PNG_CHUNKS or (keeps_exif and name == b"eXIf"):
            chunk = content[at:end]
            if zlib.crc32(chunk[4:-4]).to_bytes(4) == chunk[-4:]:
                kept.append(chunk)
            elif name[:1].isupper():
                kept.append(_PNG_NOTE.split(chunk, 1)[0])  # With a wrong length, it would take in the next.
        at = end
    return b"".join(kept)


def bare_webp(content: bytes) -> bytes:
    kept, at = bytearray(b"WEBP"), 12
    while at < min(len(content), 8 + int.from_bytes(content[4:8], "little")):
        size = int.from_bytes(content[at + 4 : at + 8], "little")
        chunk = bytearray(content[at : (at := at + 8 + size + size % 2)])
        if chunk.startswith(b"VP8X"):
            chunk[8] &= ~_WEBP_EXIF_AND_XMP
        kept += chunk if chunk.startswith(_WEBP_CHUNKS) else b""
    return b"RIFF" + len(kept).to_bytes(4, "little") + kept


def bare_gif(content: bytes) -> bytes:
    def palette(flags: int) -> int:
        return 6 << (flags & 7) if flags & 0x80 else 0

    at = 13 + palette(content[10])
    kept = [content[:at]]
    while content[at : at + 1] not in (b";", b""):
        if content[at] not in b"!,":
            at += 1
            continue
        start, is_frame = at, content[at] == ord(",")
        at += 11 + palette(int.from_bytes(content[at + 9 : at + 10])) if is_frame else 2
        while at < len(content) and content[at]:
            at += content[at] + 1
        at += 1
        if is_frame or content.startswith((b"!\xf9", b"!\xff\x0bNETSCAPE"), start):  # Timing and looping.
            kept.append(content[start:at])
    return b"".join([*kept, b";"])


def bare_recording(content: bytes) -> bytes:
    """Film and voice memos say where they were made too. Notes are blanked, so that no offset moves."""
    if content[4:8] == b"ftyp":
        return _bare_mp4(content)
    if content.startswith(WEBM):
        return _bare_webm(content)
    if content.startswith(b"ID3") and len(content) > 10:
        size = sum(byte << 7 * place for place, byte in enumerate(content[9:5:-1]))
        content = content[10 + size + 10 * (content[5] >> 4 & 1) :]
    return content[:-128] if content[-128:].startswith(b"TAG") and content.startswith(b"\xff") else content


def _bare_webm(content: bytes) -> bytes:
    blanked, at = bytearray(content), 0
    while at + 12 < len(content) and content[at]:
        sized = at + 9 - content[at].bit_length()
        body = sized + 9 - content[sized].bit_length()
        end = body + int.from_bytes(content[sized:body]) % (1 << 7 * (body - sized))
        if content[at:sized] == _WEBM_TAGS and at + 9 <= end <= len(content):
            blanked[at:end] = b"\xec\x01" + (end - at - 9).to_bytes(7) + bytes(end - at - 9)  # A void.
        at = body if content[at:sized] == _WEBM_SEGMENT else end
    return bytes(blanked)


def _bare_mp4(content: bytes) -> bytes:
    blanked = bytearray(content)
    for name, start, body, end in boxes_in(content):
        if name in _MP4_NOTES:
            blanked[start + 4 : start + 8] = b"free"
            blanked[body:end] = bytes(end - body)
        elif name in _MP4_DATED and body + 20 <= end:
            dates = 16 if content[body] else 8
            blanked[body + 4 : body + 4 + dates] = bytes(dates)
    return bytes(blanked)


def boxes_in(content: bytes) -> Iterator[tuple[bytes, int, int, int]]:
    """Of each part of an MP4: its name, and where it begins, where its body does, and where it ends."""
    return _boxes(content, 0, len(content), 0)


def _boxes(content: bytes, at: int, limit: int, depth: int) -> Iterator[tuple[bytes, int, int, int]]:
    while at + 8 <= limit:
        size, name, body = int.from_bytes(content[at : at + 4]), content[at + 4 : at + 8], at + 8
        if size == 1:
            size, body = int.from_bytes(content[body : body + 8]), body + 8
        end = min(limit, at + size) if size else limit
        if end < body:
            return
        yield name, at, body, end
        if name in _MP4_CONTAINERS and depth < len(_MP4_CONTAINERS):
            yield from _boxes(content, body, end, depth + 1)
        at = end
