"""Pictures made of pixels. A photograph is fitted to a screen, and anything else keeps every pixel."""

import io
import math
import struct
import threading
import warnings
from contextlib import nullcontext, suppress

from PIL import ExifTags, Image, ImageChops, ImageCms, ImageFilter, ImageStat, PngImagePlugin

from ssg import limits
from ssg.media.metadata import bare_gif, bare_jpeg, bare_png, bare_webp
from ssg.prepared import DAMAGED, Flaw, Ground, Prepared, Unusable

# A photograph takes the first of these that keeps it within the budget, or else the last. Paper with
# writing on it compresses well, and so keeps the most pixels. The first is half a phone's 4,000 by 3,000.
_STEPS = ((3_000_000, 78), (2_400_000, 66), (1_920_000, 55), (1_470_000, 45))
_BUDGET = 240_000
_LONGEST_WEBP = 16_383
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF", "ICO")
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"msf1")
_BARE = {"PNG": bare_png, "WEBP": bare_webp, "GIF": bare_gif}
_TURNS = dict(zip(range(2, 9), map(Image.Transpose, (0, 3, 1, 5, 4, 6, 2)), strict=True))
"""By EXIF orientation. Pillow's own `exif_transpose` fails on notes that are damaged."""
# Pillow's decoders have no common exception.
_FAILURES = (OSError, SyntaxError, ValueError, EOFError, LookupError, RuntimeError, TypeError, struct.error)
_PNG, _CURSOR, _ICON = b"\x89PNG\r\n\x1a\n", b"\0\0\2\0", b"\0\0\1\0"
_PNG_HEADER_BYTES = 33
_SHOWN_IN_PART = ("JPEG", "MPO", "PNG", "GIF", "BMP")
_PARTLY_DAMAGED = ("is damaged, so readers may see only part of it.", DAMAGED[1])
_LARGE_PIXELS = 16_000_000
_one_large_at_a_time = threading.Lock()

Image.MAX_IMAGE_PIXELS = None  # `_oversize` has the limits.
PngImagePlugin.MAX_TEXT_CHUNK = 32 * limits.MEGABYTE  # Editors leave long histories.
warnings.filterwarnings("ignore", module=r"PIL\.")


def prepare_raster(content: bytes, keeps_pixels: bool) -> Prepared:
    """It goes by what the file holds, since phones and browsers often give the wrong extension."""
    with suppress(*_FAILURES):
        return _decoded(content, keeps_pixels)
    # Pillow is stricter than browsers. They ignore damaged notes, and show what there is of damaged pixels.
    header = content
    if content.startswith(_PNG):
        for keeps_exif in (True, False):
            with suppress(*_FAILURES):
                return _decoded(bare_png(content, keeps_exif), keeps_pixels)
        header = content[:_PNG_HEADER_BYTES] + b"\0\0\0\0IDAT" * (b"IDAT" in content)
    with suppress(*_FAILURES), _opened(header) as picture:
        _refuse_absurd(picture.size)
        if picture.format in _SHOWN_IN_PART and (whole := _undecoded(picture, content, _PARTLY_DAMAGED)):
            return whole
    raise Unusable(*DAMAGED)


def _decoded(content: bytes, keeps_pixels: bool) -> Prepared:
    with _opened(content) as picture:
        _refuse_absurd(picture.size)
        if flaw := _oversize(picture):
            if whole := _undecoded(picture, content, flaw):
                return whole
            raise Unusable(*flaw)
        is_large = math.prod(picture.size) > _LARGE_PIXELS
        with _one_large_at_a_time if is_large else nullcontext():
            is_jpeg = picture.format in ("JPEG", "MPO")
            return (_from_jpeg if is_jpeg else _from_other)(picture, content, keeps_pixels)


def _undecoded(picture: Image.Image, content: bytes, flaw: Flaw) -> Prepared | None:
    """The file as it is, but for its notes. None if those cannot be removed without decoding it."""
    kind, size = picture.format or "", picture.size
    if kind in ("JPEG", "MPO"):
        turn = _orientation(picture)
        kind, content, size = "JPEG", bare_jpeg(content, turn), size[::-1] if turn > 4 else size
    elif kind in _BARE:
        content = _BARE[kind](content)
    elif kind not in ("BMP", "AVIF") or picture.info.keys() & {"exif", "xmp"}:
        return None
    return Prepared(content, f"image/{kind.lower()}", *size, flaws=[flaw])


def _opened(content: bytes) -> Image.Image:
    if content[4:8] == b"ftyp" and content[8:12] in _HEIF_BRANDS and b"avif" not in content[:64]:
        from pi_heif import HeifImageFile

        photo: Image.Image = HeifImageFile(io.BytesIO(content))
        return photo
    if content.startswith(_CURSOR):  # To a browser, a cursor is an icon.
        content = _ICON + content[4:]
    # Some cameras leave out a JPEG's last marker. This lets its decoder finish, unless pixels are missing.
    padding = bytes(16) if content.startswith(b"\xff\xd8") else b""
    return Image.open(io.BytesIO(content + padding), formats=_FORMATS)


def _refuse_absurd(size: tuple[int, int]) -> None:
    if math.prod(size) > limits.SHOWN_PIXELS or max(size) > limits.SHOWN_SIDE:
        raise Unusable(*_too_large(size, "shown", limits.PICTURE_PIXELS))


def _oversize(picture: Image.Image) -> Flaw | None:
    # A JPEG can be decoded at a fraction of its size.
    most = limits.JPEG_PIXELS if picture.format in ("JPEG", "MPO") else limits.PICTURE_PIXELS
    is_over = math.prod(picture.size) > most or max(picture.size) > limits.PICTURE_SIDE
    return _too_large(picture.size, "fitted to a screen", most) if is_over else None


def _too_large(size: tuple[int, int], to_be: str, most: int) -> Flaw:
    return (
        f"is {size[0]:,} by {size[1]:,} pixels, which is more than can be {to_be}.",
        f"Make it smaller: at most {most // 10**6} megapixels, and {limits.PICTURE_SIDE:,} on a side.",
    )


def _orientation(picture: Image.Image) -> int:
    try:
        turn = picture.getexif().get(ExifTags.Base.Orientation, 1)
    except (SyntaxError, ValueError, struct.error):  # Browsers show a picture whose notes are damaged.
        return 1
    return int(turn) if turn in range(1, 9) else 1


def _from_jpeg(picture: Image.Image, content: bytes, keeps_pixels: bool) -> Prepared:
    size, turn = picture.size, _orientation(picture)
    fitted = _size_within(size, _STEPS[0][0])
    picture.draft(None, (1, 1) if keeps_pixels else fitted)
    picture.load()
    bare = Prepared(bare_jpeg(content, turn), "image/jpeg", *(size[::-1] if turn > 4 else size))
    if keeps_pixels:
        return bare
    return _fitted(picture, bare if fitted == size and turn == 1 else None)


def _from_other(picture: Image.Image, content: bytes, keeps_pixels: bool) -> Prepared:
    picture.load()
    if picture.format == "HEIF" and picture.mode.startswith("I"):
        return _fitted(picture.point(lambda value: value / 256).convert("L"), None)
    kind, size = picture.format or "", picture.size
    is_animated = getattr(picture, "is_animated", False) and kind != "HEIF"
    ground = _ground_for(picture)
    bare = None
    if kind in _BARE and (is_animated or _orientation(picture) == 1):
        bare = Prepared(_BARE[kind](content), f"image/{kind.lower()}", *size, ground or "")
    elif kind == "AVIF" and not picture.info.keys() & {"exif", "xmp"}:
        bare = Prepared(content, "image/avif", *size, ground or "")
    if not (keeps_pixels or is_animated or ground is not None) and _is_photograph(picture, content):
        return _fitted(picture, bare if _size_within(size, _STEPS[0][0]) == size else None)
    return bare or _lossless(picture, is_animated)._replace(ground=ground or "")


def _is_photograph(picture: Image.Image, content: bytes) -> bool:
    """In a lossless file, that is told by grain: a drawing or a screenshot has flat areas or few colours."""
    if picture.format in ("HEIF", "AVIF") or (picture.format == "WEBP" and b"VP8L" not in content[:4096]):
        return len(content) > _BUDGET or picture.format == "HEIF" or "exif" in picture.info
    if len(content) <= _BUDGET or picture.mode not in ("RGB", "RGBA", "L"):
        return False
    grey = picture.convert("L")
    # A gradient is dithered by a shade either way, which a sensor's grain is not.
    steps = (ImageChops.difference(grey, ImageChops.offset(grey, *step)) for step in ((1, 0), (0, 1)))
    flat = max(sum(step.histogram()[:2]) for step in steps)
    has_few_colours = picture.getcolors(64 if picture.mode == "L" else 256) is not None
    return flat < math.prod(picture.size) * 0.85 and not has_few_colours


def _ground_for(picture: Image.Image) -> Ground | None:
    """None if nothing shows through it."""
    if not picture.has_transparency_data:
        return None
    coloured = picture if picture.mode == "RGBA" else picture.convert("RGBA")
    cover = coloured.getchannel("A")
    if cover.getextrema() == (255, 255):
        return None
    brightness = ImageStat.Stat(coloured.convert("L"), cover).mean[0] if cover.getbbox() else 128
    if brightness > 225 or _has_white_edges(coloured):
        return "dark"
    return "light" if brightness < 110 else ""


def _has_white_edges(picture: Image.Image) -> bool:
    """Lettering has much edge for its area, so it outweighs an emblem beside it."""
    small = picture.reduce(max(picture.size) // 800 + 1)
    solid = small.getchannel("A").point(lambda cover: 255 * (cover > 127))
    edges = ImageChops.subtract(solid, solid.filter(ImageFilter.MinFilter(3)))
    shades = small.convert("L").histogram(edges)
    return sum(shades[226:]) > sum(shades[:226])


def _size_within(size: tuple[int, int], pixels: int) -> tuple[int, int]:
    """By area, so that a panorama is not left as a strip."""
    scale = min(1, math.sqrt(pixels / math.prod(size)), _LONGEST_WEBP / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _fitted(picture: Image.Image, as_it_is: Prepared | None) -> Prepared:
    """`as_it_is` is kept instead, if encoding again would not make it smaller."""
    largest = picture.resize(
        _size_within(picture.size, _STEPS[0][0]), Image.Resampling.LANCZOS, reducing_gap=2
    )
    upright = _in_srgb(_upright(largest, picture))
    expected = 0.0
    for step in _STEPS:
        # Each step saves about a third, so those that cannot be enough are not tried.
        expected *= 0.66
        if expected > _BUDGET and step != _STEPS[-1]:
            continue
        size = _size_within(upright.size, step[0])
        made = _encoded(upright.resize(size, Image.Resampling.LANCZOS), "WEBP", quality=step[1])
        if (expected := len(made.content)) <= _BUDGET:
            break
    return as_it_is if as_it_is and len(as_it_is.content) <= len(made.content) else made


def _upright(copy: Image.Image, original: Image.Image) -> Image.Image:
    turn = _TURNS.get(_orientation(original))
    return copy if turn is None else copy.transpose(turn)


def _in_srgb(picture: Image.Image) -> Image.Image:
    """So that it needs no colour profile, which can name the camera."""
    try:
        profile = ImageCms.ImageCmsProfile(io.BytesIO(picture.info["icc_profile"]))
        converted = ImageCms.profileToProfile(
            picture, profile, ImageCms.createProfile("sRGB"), outputMode="RGB"
        )
    except (KeyError, OSError, TypeError, ImageCms.PyCMSError):
        converted = None
    return converted or picture.convert("RGB")


def _lossless(picture: Image.Image, is_animated: bool) -> Prepared:
    colours = {"icc_profile": picture.info.get("icc_profile") or b""}
    if is_animated:
        pauses = []
        for frame in range(getattr(picture, "n_frames", 1)):
            picture.seek(frame)
            picture.load()
            pauses.append(picture.info.get("duration", 100))
        return _encoded(picture, "WEBP", lossless=True, save_all=True, duration=pauses, **colours)
    upright = _upright(picture.convert("RGBA") if "transparency" in picture.info else picture, picture)
    if max(upright.size) > _LONGEST_WEBP or upright.mode.startswith("I"):
        return _encoded(upright, "PNG", **colours)
    return _encoded(upright, "WEBP", lossless=True, exact=True, method=1, quality=25, **colours)


def _encoded(picture: Image.Image, kind: str, **options: object) -> Prepared:
    file = io.BytesIO()
    picture.save(file, kind, **{"exif": b"", "xmp": b"", "icc_profile": b"", **options})
    return Prepared(file.getvalue(), f"image/{kind.lower()}", *picture.size)
