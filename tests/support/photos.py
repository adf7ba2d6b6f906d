"""Stand-ins for what a phone's camera saves."""

import io
import random

import pillow_heif
from PIL import ExifTags, Image, ImageChops, ImageDraw, ImageFont

pillow_heif.register_heif_opener()

SECRET = b"Secret"
NOTE = "The third key is under the loose step, 4417"


def scenery(size, seed=0, grain=14):
    """Detail at every scale, and a sensor's grain. Its top left corner is red."""
    chance = random.Random(seed)

    def noise(across, strength):
        small = max(2, size[0] // across), max(2, size[1] // across)
        coarse = Image.frombytes("RGB", small, chance.randbytes(small[0] * small[1] * 3))
        return coarse.point(lambda value: 128 + (value - 128) * strength // 128).resize(size, Image.BICUBIC)

    picture = noise(500, 90)
    for across, strength in ((90, 30), (20, 16), (5, 9), (1, grain)):
        picture = ImageChops.add(picture, noise(across, strength), offset=-128)
    picture.paste("red", (0, 0, size[0] // 10, size[1] // 10))
    return picture


def with_a_note(picture):
    """Its letters are a seventieth of the picture's height, as on a page that fills the frame."""
    pen, size = ImageDraw.Draw(picture), picture.height // 70
    left, top = picture.width // 3, picture.height // 3
    pen.rectangle((left, top, left + size * 24, top + size * 3), fill=(226, 220, 205))
    pen.text((left + size, top + size), NOTE, fill=(60, 70, 130), font=ImageFont.load_default(size))
    return picture


def saved(picture, kind="JPEG", orientation=1, **options):
    """With where it was taken and by what, in each way that its format has."""
    exif = Image.Exif()
    exif[ExifTags.Base.Make], exif[ExifTags.Base.Orientation] = "SecretCam", orientation
    exif.get_ifd(ExifTags.IFD.GPSInfo).update({1: "N", 2: (51.0, 30.0, 2.5), 18: "Secret place"})
    file = io.BytesIO()
    picture.save(
        file, kind, exif=exif.tobytes(), xmp=b"<x>Secret street</x>", comment=b"Secret remark", **options
    )
    return file.getvalue()


def opened(content):
    return Image.open(io.BytesIO(content))
