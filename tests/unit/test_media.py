"""Pictures and sound."""

import base64

import pytest

DATA = b"stands in for a picture or a sound"
ENCODED = base64.b64encode(DATA).decode()


@pytest.mark.parametrize(
    ("name", "kind", "element"),
    [
        ("owl.png", "image/png", "<img"),
        ("old owl.JPG", "image/jpeg", "<img"),
        ("梟.svg", "image/svg+xml", "<img"),
        ("owl.mp3", "audio/mpeg", "<audio"),
    ],
)
def test_each_file_is_embedded_once(project, name, kind, element):
    page = project.build(
        {
            name: DATA,
            "start.md": f"![Owl](<{name}>) ![Owl](<./{name}>)",
            "barn/loft.md": f"![Owl](<../{name}>)",
        }
    )
    assert f"data:{kind};base64,{ENCODED}" in page
    assert page.count(ENCODED) == 1
    assert page.count(element) == 3


def test_cover_shares_its_bytes_and_unused_files_stay_out(project):
    assert ENCODED not in project.build({"owl.png": DATA, "start.md": "Hoot."})
    assert project.build({"story.yaml": "cover: owl.png"}).count(ENCODED) == 1
    assert project.build("![Owl](owl.png)").count(ENCODED) == 1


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
    project.write(dict.fromkeys(["owl.png", "../private.png", "plan.pdf", "folder.png/x"], DATA))
    (project.content / "shortcut.png").symlink_to(project.folder / "private.png")
    [found] = project.diagnostics(f"Look.\n\n![Owl]({target})")
    assert (found["severity"], found["code"], found["line"], found["column"]) == (severity, code, 3, 8)
