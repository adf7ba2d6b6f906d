"""Which files make a story, in what order, and how they link."""

import re

import pytest
from unit.pages import chapters, text


@pytest.mark.parametrize(
    ("names", "yaml", "expected"),
    [
        ("a.md index.md start.md", "", "start a index"),
        ("a.md index.md", "", "index a"),
        ("a.md start.MD", "", "start a"),
        ("start.md barn/loft.md", "start: barn/loft.md", "barn/loft start"),
        ("10.md 2.md 1.md", "", "1 2 10"),
        ("p10/a.md p2/B.md p2/a.md", "", "p2/a p2/B p10/a"),
        ("a.md _b.md .c.md _old/d.md e.txt", "", "a"),
        ("山.md 川.md", "", "山 川"),
    ],
)
def test_chapters_and_their_order(project, names, yaml, expected):
    page = project.build({**dict.fromkeys(names.split(), "Words."), "story.yaml": yaml})
    assert list(chapters(page)) == expected.split()


def test_single_file_leaves_its_neighbours_out(project):
    project.write({"one.md": "Alone.", "two.md": "{endorder}"})
    assert project.ssg("build", "content/one.md").status == 0
    assert list(chapters(project.page.read_text("utf-8"))) == ["one"]


def test_no_chapters(project):
    assert [code for code, *_ in project.problems({"_draft.md": "Words."})] == ["no-chapters"]


def test_two_files_for_one_chapter(project):
    assert project.problems({"a.markdown": "", "a.md": ""}) == [("duplicate-chapter", "a.md", 1, 1)]


@pytest.mark.parametrize(
    ("source", "title", "rest"),
    [
        ("Hay.", "loft", "Hay."),
        ("# The *Loft*\nHay.", "The Loft", "Hay."),
        ("<!-- draft -->\n\nAttic\n=====\nHay.", "Attic", "Hay."),
        ("Hay.\n\n# Later", "loft", "Hay. Later"),
        ("---\ntitle: Attic\n---\n# Attic\nHay.", "Attic", "Hay."),
        ("---\ntitle: Attic\n---\n# Rafters\nHay.", "Attic", "Rafters Hay."),
    ],
)
def test_title_shows_once(project, source, title, rest):
    body = chapters(project.build({"barn/loft.md": source}))["barn/loft"]
    assert [text(heading) for heading in re.findall("<h1[^>]*>.*?</h1>", body)] == [title]
    assert text(body) == f"{title} {rest}"


def linking(target):
    others = {"start.md": "[In](barn/door.md)", "barn/hay loft.md": "Hay.\n\n## Owl's Nest\n\n## Owl's Nest"}
    return {**others, "barn/door.md": f"[Go]({target})\n\n## Latch", "story.yaml": "linear: false"}


@pytest.mark.parametrize(
    ("target", "element"),
    [
        ("../start.md", "start"),
        ("<hay loft.md>", "barn/hay loft"),
        ("./hay%20loft.md#owls-nest", "barn/hay loft:owls-nest"),
        ("hay%20loft.md#owls-nest-1", "barn/hay loft:owls-nest-1"),
        ("#latch", "barn/door:latch"),
    ],
)
def test_link_leads_to_an_element_of_the_page(project, target, element):
    page = project.build(linking(target))
    assert f'href="#{element.replace(" ", "%20")}"' in chapters(page)["barn/door"]
    assert page.count(f' id="{element}"') == 1


def test_link_to_a_title_heading_has_somewhere_to_land(project):
    page = project.build({"start.md": "[Up](loft.md#the-loft)", "loft.md": "# The Loft"})
    [address] = re.findall('href="#([^"]*)"', chapters(page)["start"])
    assert f' id="{address}"' in page


@pytest.mark.parametrize(
    ("target", "code", "cure"),
    [
        ("start.md", "broken-link", "../start.md"),
        ("../Start.md", "broken-link", "../start.md"),
        ("../start", "broken-link", "../start.md"),
        ("hay%20loft.md#owl-nest", "broken-link", "owls-nest"),
        ("#lach", "broken-link", "latch"),
        ("javascript:void", "broken-link", "chapter"),
        ("plan.pdf", "outside-link", ".md"),
    ],
)
def test_faulty_link(project, target, code, cure):
    assert project.problems(linking(target)) == [(code, "barn/door.md", 1, 6)]
    assert cure in project.diagnostics()[0]["cure"]


def test_each_repeat_of_a_broken_link_has_its_own_place(project):
    found = project.problems("`[a](x.md)` [b](x.md)\n\n[c](x.md)")
    assert found == [("broken-link", "start.md", 1, 17), ("broken-link", "start.md", 3, 5)]


def turns(page):
    return [re.findall('rel="(prev|next)" href="#([^"]*)"', body) for body in chapters(page).values()]


def test_story_without_chapter_links_is_linear(project):
    page = project.build({"1.md": "[Web](https://example.org) [Here](#x)\n\n## X", "2.md": "", "10.md": ""})
    assert turns(page) == [[("next", "2")], [("prev", "1"), ("next", "10")], [("prev", "2")]]
    assert re.findall('<li><a href="#([^"]*)"', page) == ["1", "2", "10"]
    assert ["The End" in body for body in chapters(page).values()] == [False, False, True]


def test_a_link_that_strands_chapters_suggests_linear(project):
    assert project.problems({"1.md": "[On](2.md)", "2.md": "", "3.md": ""}) == [
        ("stranded-chapters", "1.md", 1, 6)
    ]
    assert "linear: true" in project.diagnostics()[0]["cure"]
    assert turns(project.build()) == [[], [], []]
    assert project.problems({"story.yaml": "linear: true"}) == []
    assert turns(project.build())[1] == [("prev", "1"), ("next", "3")]


SHELF = {
    "a b/story.yaml": "title: Frost",
    "a b/start.md": "Cold.",
    "c/story.yaml": "title: Thaw",
    "c/start.md": "Wet.",
}


def test_shelf(project):
    links = re.findall('<a href="([^"]*)">([^<]*)', project.build(SHELF))
    assert links == [("a%20b/index.html", "Frost"), ("c/index.html", "Thaw")]
    assert "<p>Wet.</p>" in (project.folder / "build/c/index.html").read_text("utf-8")


def test_own_settings_make_a_folder_one_story(project):
    assert list(chapters(project.build({**SHELF, "story.yaml": ""}))) == ["a b/start", "c/start"]


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        ({"a b/story.yaml": "id: x", "c/story.yaml": "id: x"}, ("duplicate-id", "c/story.yaml", 1, 5)),
        ({"stray.md": ""}, ("not-on-shelf", "stray.md", 1, 1)),
        ({"a b/start.md": "[Go](../c/start.md)"}, ("broken-link", "a b/start.md", 1, 6)),
    ],
)
def test_faulty_shelf(project, files, problem):
    assert project.problems({**SHELF, **files}) == [problem]


def test_headings_are_markup(project):
    assert '<h2 id="start:old-hay">Old <em>hay</em></h2>' in project.build("## Old *hay*")
