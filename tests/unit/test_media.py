"""Where pictures, sound and video are found, and where they are written."""

import base64
import re

import pytest
from support.photos import saved, scenery
from support.project import ROOT
from support.samples import box, film, picture, silence

from ssg.source.volumes import Disk

PNG = saved(scenery((30, 20)), "PNG")
FILM = (ROOT / "tests/fixtures/media/clip.webm").read_bytes()
TIMES = "1\n00:00:01,000 --> 00:00:02,000\n"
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


def test_a_folder_is_not_listed_again_for_each_file_in_it(project, monkeypatch):
    listed, real = [], Disk.entries
    monkeypatch.setattr(
        Disk, "entries", lambda disk, folder: listed.append(folder.name) or real(disk, folder)
    )
    files = {f"art/{number}.svg": picture(number) for number in range(1, 60)}
    project.build({**files, "start.md": "\n".join(f"![A]({name})" for name in files)})
    assert 1 <= listed.count("art") <= 8  # Each thread may be the first to ask.
    assert project.problems({"art/new.svg": picture(), "start.md": "![A](art/new.svg)"}) == []


def test_only_a_sound_file_counts_as_a_sound(project):
    assert project.problems("---\nsound: loud\npictures: [a, b]\n---\nHush.") == []
    assert project.problems("---\nsound: rain.mp3\n---\nHush.") == [("missing-file", "start.md", 2, 8)]


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("a.vtt", "Hello", "bad-media"),
        ("a.srt", "", "bad-media"),
        ("a.ru.srt", f"{TIMES}Привет".encode()[:-1], "encoding"),
    ],
)
def test_captions_that_cannot_be_read_are_left_out_with_a_warning(project, name, content, code):
    [found] = project.diagnostics({"a.webm": FILM, name: content, "start.md": "![A](a.webm)"})
    assert (found["severity"], found["code"], found["file"]) == ("warning", code, name)
    assert "<track" not in project.page.read_text("utf-8")


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["a.SRT", "a.txt", "ab.srt"], ["a.SRT"]),
        (["a.srt", "a.vtt"], ["a.vtt"]),
        (["a.webm.srt"], ["a.webm.srt"]),
        (["a.de.srt", "a.en.vtt", "a.fr_CA.vtt"], ["a.fr_CA.vtt", "a.de.srt", "a.en.vtt"]),
        (["a.fr.srt", "a.srt"], ["a.srt", "a.fr.srt"]),
        (["a.2.mp4", "a.2.srt", "a.2.en.srt"], []),
    ],
)
def test_which_files_are_a_videos_captions(project, names, shown):
    files = {f"films/{name}": TIMES + name for name in names}
    page = project.build(
        {**files, "films/a.webm": FILM, "start.md": "![A](films/a.webm)", "story.yaml": "language: fr"}
    )
    tracks = re.findall(r'<track [^>]*data-media="([^"]+)"( default)?', page)
    texts = [re.search(f'id="/media/{key}".*?base64,([^"]+)', page)[1] for key, _ in tracks]
    assert [base64.b64decode(text).decode().split()[-1] for text in texts] == shown
    assert [bool(default) for _, default in tracks] == [name == shown[0] for name in shown]


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (film(b"hvc1"), "H.265"),
        (film(b"mp4a", b"hev1"), "H.265"),
        (film(b"dvh1"), "H.265"),
        (FILM.replace(b"V_VP", b"V_MPEGH/ISO/HEVC"), "H.265"),
        (film(b"mp4v"), "MPEG-4 Part 2"),
        (film(b"avc1", b"mp4a") + box("mdat", film(b"hvc1")), None),
        (FILM, None),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_video_that_many_browsers_cannot_play(project, content, named):
    found = project.diagnostics({"a.mp4": content, "start.md": "Look.\n\n![A](a.mp4)"})
    assert [(one["severity"], one["code"], one["line"], named in one["message"]) for one in found] == [
        ("warning", "video-format", 3, True)
    ] * bool(named)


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
