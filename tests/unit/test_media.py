"""Where pictures, sound and video are found, and where they are written."""

import base64

import pytest
from support.photos import saved, scenery
from support.project import ROOT
from support.samples import picture, silence

PNG = saved(scenery((30, 20)), "PNG")
FILM = (ROOT / "tests/fixtures/media/clip.webm").read_bytes()
DRAWING = base64.b64encode(picture()).decode()


@pytest.mark.parametrize(
    ("name", "content", "kind", "element"),
    [
        ("owl.png", PNG, "image/png", "<img"),
        ("old owl.JPG", saved(scenery((30, 20))), "image/webp", "<img"),
        ("梟.svg", picture(), "image/svg+xml", "<img"),
        ("owl.mp3", b"a sound", "audio/mpeg", "<audio"),
        ("owl.webm", FILM, "video/webm", "<video"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_file_is_embedded_once(project, name, content, kind, element):
    page = project.build(
        {
            name: content,
            "start.md": f"![Owl](<{name}>) ![Owl](<./{name}>)",
            "barn/loft.md": f"![Owl](<../{name}>)",
        }
    )
    assert page.count(";base64,") == page.count(f"data:{kind};base64,") == 1
    assert page.count(element) == 3


def test_cover_shares_its_bytes_and_unused_files_stay_out(project):
    assert DRAWING not in project.build({"owl.svg": picture(), "start.md": "Hoot."})
    assert project.build({"story.yaml": "cover: owl.svg"}).count(DRAWING) == 1
    assert project.build("![Owl](owl.svg)").count(DRAWING) == 1


@pytest.mark.parametrize(
    ("target", "severity", "code"),
    [
        ("gone.png", "error", "missing-file"),
        ("Owl.png", "error", "missing-file"),
        ("../private.png", "error", "outside-story"),
        ("%2E%2E/private.png", "error", "outside-story"),
        ("shortcut.png", "error", "outside-story"),
        ("plan.pdf", "error", "media-type"),
        ("folder.png", "error", "unreadable-file"),
        ("https://example.org/owl.png", "warning", "remote-media"),
        ("//example.org/owl.mp3", "warning", "remote-media"),
    ],
)
def test_faulty_media(project, target, severity, code):
    project.write(dict.fromkeys(["owl.png", "../private.png", "plan.pdf", "folder.png/x"], PNG))
    (project.content / "shortcut.png").symlink_to(project.folder / "private.png")
    [found] = project.diagnostics(f"Look.\n\n![Owl]({target})")
    assert (found["severity"], found["code"], found["line"], found["column"]) == (severity, code, 3, 8)


def test_names_that_differ_only_in_capitals(project):
    files = {"Map.svg": picture(), "map.svg": picture(9), "start.md": "Look.\n\n![Map](map.svg)"}
    assert project.problems(files) == [("same-name", "start.md", 3, 8)]


def test_only_a_sound_file_counts_as_a_sound(project):
    assert project.problems("---\nsound: loud\npictures: [a, b]\n---\nHush.") == []
    assert project.problems("---\nsound: rain.mp3\n---\nHush.") == [("missing-file", "start.md", 2, 8)]


def test_captions_must_be_webvtt(project):
    files = {
        "a.webm": FILM,
        "a.vtt": "1\n00:00:01,000 --> 00:00:02,000\nHello",
        "start.md": "![A](a.webm)",
    }
    assert project.problems(files) == [("bad-media", "a.vtt", 1, 1)]


def test_media_follow_all_the_text_in_reading_order(project):
    files = {
        "start.md": "---\nsound: loop.wav\n---\n![](bell.wav) ![](1.svg) [On](z.md)",
        "z.md": "![](2.svg) [On](a.md)",
        "a.md": "![](3.svg) The last words.",
        **{f"{number}.svg": picture(number) for number in (1, 2, 3)},
        **{"bell.wav": silence(1), "loop.wav": silence(2)},
    }
    page = project.build(files)
    order = [
        base64.b64encode(files[name]).decode() for name in ("1.svg", "bell.wav", "2.svg", "3.svg", "loop.wav")
    ]
    positions = [page.index(text) for text in ("The last words.", *order)]
    assert positions == sorted(positions)


@pytest.mark.parametrize("folder", ["", "one/"])
def test_a_media_folder_holds_files_named_by_content_and_loses_only_ours(project, folder):
    def build(files, *options):
        assert (
            project.write({folder + name: text for name, text in files.items()}).ssg("build", *options).status
            == 0
        )
        return {file.name: file.read_bytes() for file in media.glob("*")}

    project.write({"one/story.yaml": "title: One"} if folder else {})
    media = project.page.parent / folder / "media"
    first = build(
        {"start.md": "![A](a.svg) ![B](b.wav)", "a.svg": picture(), "b.wav": silence()}, "--media-folder"
    )
    assert sorted(first.values()) == sorted([picture(), silence()])
    page = (media.parent / "index.html").read_text("utf-8")
    assert ";base64," not in page
    assert all(f"media/{name}" in page for name in first)
    theirs = {"0123456789abcdef.svg": picture(7), "notes.txt": b"Mine."}
    for name, content in theirs.items():
        (media / name).write_bytes(content)
    second = build({"a.svg": picture(9)}, "--media-folder")
    assert [content for name, content in first.items() if name in second] == [silence()]
    assert len(second) == 4
    assert build({}) == theirs
