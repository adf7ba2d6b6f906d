"""What becomes of a picture on its way to readers."""

import base64
import io
import random
import re
import struct
import zlib

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageOps
from support.photos import SECRET, opened, saved, scenery
from support.project import ROOT
from support.samples import box, film

from ssg.native import rasters

SMALL = scenery((300, 200))


def embedded(page):
    return [base64.b64decode(data) for data in re.findall(r"data:[\w/+]+;base64,([\w+/=]+)", page)]


def published(project, name, content, settings=""):
    [file] = embedded(
        project.build({name: content, "start.md": f"![A clue]({name})", "story.yaml": settings})
    )
    assert (project.content / name).read_bytes() == content
    assert SECRET not in file
    return file


def is_red(picture, x, y):
    red, green, _ = picture.convert("RGB").getpixel((x, y))
    return red > 200 and green < 60


@pytest.mark.parametrize("settings", ["", "pictures: original"])
@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("a.jpg", "JPEG"),
        ("a.HEIC", "HEIF"),
        ("a.png", "PNG"),
        ("a.webp", "WEBP"),
        ("a.avif", "AVIF"),
        ("a.jpg", "HEIF"),
    ],
)
@pytest.mark.parametrize(
    ("orientation", "size", "corner"), [(1, (300, 200), (4, 4)), (6, (200, 300), (195, 4))]
)
def test_a_photo_is_upright_and_tells_nothing(project, name, kind, settings, orientation, size, corner):
    stored = opened(published(project, name, saved(SMALL, kind, orientation), settings))
    assert stored.format in ("JPEG", "PNG", "WEBP")
    assert set(stored.getexif()) <= {0x112}
    shown = ImageOps.exif_transpose(stored)
    assert shown.size == size
    assert is_red(shown, *corner)
    assert 'width="{}" height="{}"'.format(*size) in project.page.read_text("utf-8")


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_large_photo_is_fitted_unless_it_must_keep_every_pixel(project, kind):
    content = saved(scenery((2400, 1500)), kind, compress_level=1)
    fitted = published(project, "a.jpg", content)
    assert len(fitted) < 250_000
    assert 1500 < opened(fitted).width < 2400
    [whole] = embedded(project.build({"start.md": "---\npictures: original\n---\n![A clue](a.jpg)"}))
    assert opened(whole).tobytes() == opened(content).tobytes()


def test_a_photo_that_is_small_already_is_not_made_larger(project):
    content = saved(SMALL, quality=10, progressive=True)
    assert opened(published(project, "a.jpg", content)).tobytes() == opened(content).tobytes()


def test_a_photo_that_lacks_only_its_last_marker(project):
    assert (
        opened(published(project, "a.jpg", saved(SMALL)[:-2], "pictures: original")).convert("L").size
        == SMALL.size
    )


def test_what_a_phone_appends_to_a_photo_goes(project):
    content = saved(SMALL) + saved(SMALL) + b"Secret film"
    assert opened(published(project, "a.jpg", content, "pictures: original")).size == SMALL.size


def drawing(mode="RGB", ground="white", ink="black"):
    picture = Image.new(mode, (2600, 1700), ground)
    for at in range(0, 2600, 7):
        ImageDraw.Draw(picture).line((at, 0, 2600 - at, 1700), ink)
    return picture


@pytest.mark.parametrize(
    ("picture", "kind"), [(drawing(), "PNG"), (drawing(), "BMP"), (drawing("RGBA", (9, 9, 9, 0)), "PNG")]
)
def test_a_drawing_loses_nothing(project, picture, kind):
    stored = opened(published(project, f"a.{kind.lower()}", saved(picture, kind, compress_level=1)))
    assert stored.convert("RGBA").tobytes() == picture.convert("RGBA").tobytes()


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP"])
def test_an_animation_loses_nothing(project, kind):
    def frames(content):
        film = opened(content)
        return [
            (film.seek(at), film.convert("RGBA").tobytes(), film.info["duration"])
            for at in range(film.n_frames)
        ]

    first, *others = (Image.new("RGB", (40, 30), colour) for colour in ("red", "green", "blue"))
    content = saved(first, kind, save_all=True, append_images=others, duration=[50, 90, 200], loop=0)
    stored = published(project, f"a.{kind.lower()}", content)
    assert frames(stored) == frames(content)
    assert opened(stored).info["loop"] == 0


def test_a_drawing_program_leaves_no_notes_and_no_photo_of_its_own(project):
    photo = base64.b64encode(saved(SMALL)).decode()
    source = (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:sodipodi="s" width="1in" viewBox="0 0 4 2" '
        f'sodipodi:docname="Secret.svg"><!-- Secret <metadata> --><metadata>Secret</metadata>'
        f'<image href="data:img/jpeg;charset=utf-8;base64,{photo}"/></svg>'
    )
    [held] = embedded(published(project, "a.svg", source.encode()).decode())
    assert SECRET not in held
    assert 'width="96" height="48"' in project.page.read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "saved_as"), [("clip.mp4", "a.mp4"), ("clip.webm", "a.webm"), ("clip.mp4", "a.webm")]
)
def test_a_film_does_not_say_where_it_was_made(project, name, saved_as):
    content = (ROOT / "tests/fixtures/media" / name).read_bytes()
    assert b"51.5007" in content or SECRET in content
    stored = published(project, saved_as, content)
    assert len(stored) == len(content)
    assert b"51.5007" not in stored
    assert project.problems({saved_as: b"No film at all"}) == [("bad-media", "start.md", 1, 11)]


@pytest.mark.parametrize("within", ["", "moov", "moov trak", "moov trak mdia"])
@pytest.mark.parametrize("name", ["meta", "udta", "uuid", "XMP_"])
def test_a_film_loses_its_notes_wherever_they_are(project, name, within):
    notes = box(name, b"Secret +51.5007-000.1246/")
    for container in reversed(within.split()):
        notes = box(container, notes)
    content = film(b"avc1") + notes
    stored = published(project, "a.mp4", content)
    assert b"51.5007" not in stored
    assert len(stored) == len(content) and stored.startswith(film(b"avc1"))


def test_a_song_loses_its_tags(project):
    frames = b"\xff\xfb" + bytes(200)
    assert (
        published(project, "a.mp3", b"ID3\4\0\0\0\0\0\6Secret" + frames + b"TAGSecret".ljust(128)) == frames
    )


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("notes", [b"Exif\0\0MM\0*\0", b"Exif\0\0Secret nonsense"])
def test_damaged_notes_do_not_stop_a_sound_picture(project, kind, notes):
    file = io.BytesIO()
    SMALL.save(file, kind, exif=notes)
    assert opened(published(project, "a.png", file.getvalue())).size == SMALL.size


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_way_of_holding_the_camera(project, orientation):
    picture = scenery((30, 20))
    picture.info["transparency"] = (255, 0, 0)
    content = saved(picture, "PNG", orientation)
    upright = ImageOps.exif_transpose(opened(content)).convert("RGBA")
    assert opened(published(project, "a.png", content)).convert("RGBA").tobytes() == upright.tobytes()


def test_a_dithered_gradient_is_a_drawing(project):
    size = 2400, 1600
    dither = Image.frombytes("L", size, random.Random(1).randbytes(size[0] * size[1])).point(lambda v: v % 2)
    picture = ImageChops.add(Image.radial_gradient("L").resize(size), dither)
    assert (
        opened(published(project, "a.png", saved(picture, "PNG", compress_level=1))).tobytes()
        == picture.tobytes()
    )


def test_no_output_has_metadata(project):
    photo = saved(SMALL)
    pasted = f"data:image/jpeg;base64,{base64.b64encode(photo).decode()}"
    files = {
        "one/story.yaml": "cover: a.jpg\ntheme: mine",
        "one/a.jpg": photo,
        "one/start.md": f"![A](a.jpg) ![Pasted]({pasted})",
        "two/start.md": "Two.",
        "../themes/mine/theme.css": "body { background: url(a.jpg) }",
        "../themes/mine/a.jpg": photo,
        "../themes/mine/page.html": '{% extends "base/page.html" %}'
        """{% block footer %}<img src="{{ embed('a.jpg') }}" alt="">{% endblock %}""",
    }
    project.build(files)
    assert project.ssg("print").status == 0
    pages = [project.page.parent / name for name in ("index.html", "one/index.html", "one/book.html")]
    pictures = [embedded(page.read_text("utf-8")) for page in pages]
    assert list(map(len, pictures)) == [3, 4, 3]
    assert not any(SECRET in picture for own in pictures for picture in own)


def huge_png(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + header + zlib.crc32(header).to_bytes(4) + saved(SMALL, "PNG")[33:]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        *((f"a.{kind}", saved(SMALL, kind)[:-1500], "damaged") for kind in ("webp", "heif", "avif")),
        *((f"a.{kind}", saved(SMALL, kind)[:40], "damaged") for kind in ("jpeg", "png", "gif")),
        ("a.png", b"", "damaged"),
        ("a.svg", b"<svg><g></svg>", "damaged"),
        ("a.png", huge_png(50_000, 50_000), "50,000 by 50,000"),
        ("a.png", huge_png(1_000_000, 1), "1,000,000 by 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_refused_at_its_use(project, name, content, words):
    [found] = project.diagnostics({name: content, "start.md": f"Look.\n\n![A clue]({name})"})
    assert (found["severity"], found["code"], found["line"]) == ("error", "bad-media", 3)
    assert words in found["message"]


def test_the_work_is_kept_by_content_and_changes_no_byte(project, cache_folder, monkeypatch):
    files = {
        "a.jpg": saved(SMALL),
        "b.jpg": saved(SMALL, orientation=3),
        "start.md": "![A](a.jpg) ![B](b.jpg)",
    }
    page = project.build(files)
    with monkeypatch.context() as patch:
        patch.delattr(rasters, "prepare_raster")
        assert embedded(
            project.build({"c.jpg": files["a.jpg"], "start.md": "![A](c.jpg) ![B](b.jpg)"})
        ) == embedded(page)
    assert embedded(project.build({"c.jpg": files["b.jpg"]})) == embedded(page)[1:] * 2
    for file in cache_folder.glob("*.picture"):
        file.write_bytes(file.read_bytes()[:-9])
    assert project.build(files) == page
    assert project.spawn("build", "--no-cache").status == 0
    assert project.page.read_text("utf-8") == page


def test_a_story_without_pictures_does_not_load_the_libraries(project):
    imports = project.write("Words.").spawn("build", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "ssg.media.library" in imports
    assert not re.search(r"PIL|heif|math_core", imports)
