"""What an SVG links to, and what it needs behind it."""

import base64
import re

import pytest
from support.photos import SECRET, opened, saved, scenery
from support.samples import drawing, picture

PHOTO = saved(scenery((30, 20)))
EMBLEM = '<circle cx="30" cy="50" r="25" fill="#d22"/>'
WORDS = '<text x="70" y="60" {}>Museum</text>'
LETTERS = "M70 40h9v20h-9zm20 0h9v20h-9zm20 0h9v20h-9z"


def held_in(content):
    return [base64.b64decode(data) for data in re.findall(rb"data:image/[\w+]+;base64,([\w+/=]+)", content)]


@pytest.mark.parametrize(
    "tag",
    [
        '<image href="old wall.jpg"/>',
        "<image\n  id='a>b' xlink:href = './old%20wall.jpg'/>",
        '<image href="..\\art\\old&#32;wall.jpg"/>',
        '<filter><feImage href="old wall.jpg"/><feImage href="#a"/></filter><!-- <image href="b.png"/> -->',
    ],
)
def test_a_linked_photograph_is_taken_in_without_its_notes(project, tag):
    files = {"start.md": "![A](art/a.svg)", "art/a.svg": drawing(tag), "art/old wall.jpg": PHOTO}
    assert project.problems(files) == []
    [vector] = held_in(project.page.read_bytes())
    [photo] = held_in(vector)
    assert opened(photo).size == (30, 20) and SECRET not in photo


def test_a_change_to_a_picture_two_links_away_is_seen(project):
    links = {"a.svg": drawing('<image href="in/b.svg"/>'), "in/b.svg": drawing('<image href="c.jpg"/>')}
    for width in (30, 40):
        page = project.build({"start.md": "![A](a.svg)", **links, "in/c.jpg": saved(scenery((width, 20)))})
        [photo] = held_in(held_in(held_in(page.encode())[0])[0])
        assert opened(photo).width == width and SECRET not in photo


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("gone.png", "There is no file gone.png"),
        ("../private.jpg", "outside the folder"),
        ("file:///C:/Users/Secret/wall.jpg", "Only a file in the story's folder"),
        ("https://example.org/wall.jpg", "Only a file in the story's folder"),
        ("start.md", "cannot be embedded"),
        ("a.svg", "in a circle"),
        ("empty.png", "is empty"),
        ("words.png", "is damaged"),
    ],
)
def test_a_link_that_cannot_be_followed_is_a_warning(project, link, words):
    files = {"a.svg": drawing(f'<image href="{link}"/>'), "../private.jpg": PHOTO, "empty.png": b""}
    [found] = project.diagnostics({**files, "words.png": SECRET, "start.md": "Look.\n\n![A](a.svg)"})
    assert (found["severity"], found["code"], found["line"]) == ("warning", "bad-media", 3)
    assert words in found["message"]
    [vector] = held_in(project.page.read_bytes())
    assert SECRET not in vector and b"image/webp" not in vector and b"image/jpeg" not in vector


@pytest.mark.parametrize(
    ("body", "ground"),
    [
        (EMBLEM + WORDS.format('fill="#fff"'), "dark"),
        ('<style>.a,.b{fill:#FFF}</style><circle r="25" fill="navy"/>' + WORDS.format('class="b"'), "dark"),
        (EMBLEM + '<text><tspan x="70" y="60" style="fill:rgb(100%,100%,100%)">A</tspan></text>', "dark"),
        (f'<circle cx="95" cy="50" r="9"/><g fill="white"><path d="{LETTERS}"/></g>', "dark"),
        (f'<defs><path id="a" d="{LETTERS}"/></defs>{EMBLEM}<use href="#a" fill="snow"/>', "dark"),
        (EMBLEM + WORDS.format(""), "light"),
        (EMBLEM + WORDS.format('fill="white" stroke="black"'), "light"),
        (EMBLEM + WORDS.format('fill="white" display="none"'), "light"),
        (EMBLEM + '<g transform="translate(-50)">' + WORDS.format('fill="white"') + "</g>", "light"),
        (
            '<path d="M60 50a40 40 0 1 0 80 0a40 40 0 1 0-80 0" fill="navy"/>' + WORDS.format('fill="#fff"'),
            "light",
        ),
        ('<rect x="60" width="99" height="99" fill="white"/>' + WORDS.format(""), "light"),
        (WORDS.format('style="fill: light-dark(#000, #fff)"'), "light"),
        ("<style>:root{color-scheme:light dark}</style>" + WORDS.format('fill="#000"'), "light"),
        ("<style>:root{color-scheme:light dark}</style>" + WORDS.format('fill="currentColor"'), None),
        (
            '<g id="a"><use href="#a"/><path d="M1e99 1e99 L" transform="rotate() scale(0)" fill="#f"/></g>',
            "light",
        ),
    ],
)
def test_the_ground_goes_by_the_ink_that_lies_on_the_page(project, body, ground):
    page = project.build({"start.md": "![A](a.svg)", "a.svg": drawing(body)})
    assert re.findall(r'<img [^>]*data-ground="(\w+)"', page) == [ground] * bool(ground)


@pytest.mark.parametrize(
    ("declared", "real"),
    [("x-sjis", "cp932"), ("utf-16", "utf-8"), ("utf-16", "utf-16-be"), ("utf-8", "utf-16")],
)
def test_its_words_survive_its_encoding(project, declared, real):
    source = drawing("<!-- Secret --><text>梟</text>", prolog=f'<?xml version="1.0" encoding="{declared}"?>')
    page = project.build({"start.md": "![A](a.svg)", "a.svg": source.decode().encode(real)})
    assert held_in(page.encode()) == [drawing("<text>梟</text>")]


def test_an_editors_drawing_goes_to_the_media_folder(project):
    body = (
        '<s:namedview xmlns:s="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"/><style>a{fill:red}</style>'
        '<use xlink:href="#a"><animate attributeName="opacity" to="0"/></use>'
        '<image href="a.jpg"/><image href="b.svg"/>'
    )
    prolog = (
        '<?xml version="1.0" encoding="UTF-8"?><!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">'
    )
    files = {"a.svg": drawing(body, prolog=prolog), "a.jpg": PHOTO, "b.svg": picture()}
    assert project.write({**files, "start.md": "![A](a.svg)"}).ssg("build", "--media-folder").status == 0
    [file] = project.page.parent.glob("media/*")
    assert len(held_in(file.read_bytes())) == 2
