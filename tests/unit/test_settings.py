"""story.yaml and front matter."""

import re
import uuid

import pytest
from unit.pages import chapters, order, text


def settings(yaml):
    return {"story.yaml": yaml, "start.md": order()}


def ifid(page):
    return re.search(r'ifiction:ifid" content="([^"]*)"', page)[1]


@pytest.mark.parametrize("title", ["2001", "No", "007", "1.50", "null", "12:30", "2020-01-02", "Salt & Co"])
def test_titles_stay_as_typed(project, title):
    page = project.build({"story.yaml": f"title: {title}", "start.md": f"---\ntitle: {title}\n---\n"})
    assert text(re.search("<title>.*</title>", page)[0]) == title
    assert text(chapters(page)["start"]) == title


@pytest.mark.parametrize(
    ("yaml", "code", "line", "column", "cure"),
    [
        ("title: Part 2: Frost", "yaml", 1, 14, 'title: "Part 2: Frost"'),
        ("labels:\n\tHint: Tipp", "yaml", 2, 1, "spaces"),
        ('author: Me\ntitle: "Frost', "yaml", 2, 8, "quote"),
        ("title: Fr\x07ost", "yaml", 1, 10, "Retype"),
        ("title: [Frost]", "bad-setting", 1, 8, "quotes"),
        ("title:Frost", "bad-setting", 1, 1, "space"),
        ("title: A\ntitle: B", "duplicate-key", 2, 1, "Remove"),
        ("title: A\nlangauge: de", "unknown-key", 2, 1, "language"),
        ("Title: A", "unknown-key", 1, 1, "title"),
        ("linear: perhaps", "bad-setting", 1, 9, "true"),
        ("language: German", "bad-setting", 1, 11, "de"),
        ("start: strat.md", "broken-link", 1, 8, "start.md"),
        ("theme: bsae", "theme", 1, 8, "base"),
        ("cover: gone.png", "missing-file", 1, 8, "name"),
        ("labels:\n  Chek order: Los", "unknown-label", 2, 3, "Check order"),
        ("labels:\n  Hint: Tipp {zahl}", "unknown-label", 2, 3, "braces"),
        ("labels:\n  Hint:", "bad-setting", 2, 8, "Fill"),
    ],
)
def test_faulty_setting(project, yaml, code, line, column, cure):
    assert project.problems(settings(yaml)) == [(code, "story.yaml", line, column)]
    assert cure in project.diagnostics()[0]["cure"]


@pytest.mark.parametrize("yaml", ["", "# Later\n", "---\n", "title:\nlabels:\n"])
def test_empty_settings_are_the_defaults(project, yaml):
    assert project.build(order()) == project.build(settings(yaml))


def test_misnamed_settings_are_not_ignored(project):
    assert project.problems({"start.md": "", "story.yml": "title: A"}) == [
        ("settings-name", "story.yml", 1, 1)
    ]


@pytest.mark.parametrize(
    ("matter", "expected"),
    [
        ("tags: [a, b]\ndate: 2020-01-02\n---", []),
        ("ending: true\n---", []),
        ("ending: lose\n---", []),
        ("endign: win\n---", [("warning", "unknown-key", 2, 1)]),
        ("ending: draw\n---", [("error", "bad-setting", 2, 9)]),
        ("date: 1\ntitle: Part 2: Frost\n---", [("error", "yaml", 3, 14)]),
        ("title: Frost", [("error", "yaml", 1, 1)]),
    ],
)
def test_front_matter(project, matter, expected):
    found = project.diagnostics(f"---\n{matter}\n\nSnow fell.")
    assert [(d["severity"], d["code"], d["line"], d["column"]) for d in found] == expected


def test_prose_between_rules_is_not_front_matter(project):
    assert "<p>Snow fell.</p>" in project.build("---\n\nSnow fell.\n\n---\n")


def test_labels_reach_templates_and_the_script(project):
    page = project.build(settings("labels:\n  Check order: Vérifier\n  Try again: Encore"))
    assert ">Vérifier</button>" in page
    assert '"Try again":"Encore"' in page


@pytest.mark.parametrize(
    ("language", "lang", "direction"),
    [
        ("", "en", "ltr"),
        ("no", "no", "ltr"),
        ("pt_BR", "pt-BR", "ltr"),
        ("he", "he", "rtl"),
        ("ar-EG", "ar-EG", "rtl"),
        ("az-Arab", "az-Arab", "rtl"),
        ("ks-Deva", "ks-Deva", "ltr"),
    ],
)
def test_language_and_direction(project, language, lang, direction):
    assert f'<html lang="{lang}" dir="{direction}">' in project.build(settings(f"language: {language}"))


def test_metadata(project):
    story_id = "0a1b2c3d-1111-4222-8333-abcdefabcdef"
    page = project.build(settings(f'title: Frost\nauthor: Me\ndescription: A <cold> year\nid: "{story_id}"'))
    assert '<meta property="og:title" content="Frost">' in page
    assert '<meta name="author" content="Me">' in page
    assert '<meta name="description" content="A &lt;cold&gt; year">' in page
    assert ifid(page) == story_id.upper()


def test_default_ifid_follows_title_and_author_but_not_prose(project):
    first = ifid(project.build(settings("title: Frost")))
    assert first == str(uuid.UUID(first)).upper()
    assert ifid(project.build("Other prose.")) == first
    assert ifid(project.build(settings("title: Thaw"))) != first
    assert ifid(project.build(settings("title: Frost\nauthor: Me"))) != first


@pytest.mark.parametrize(
    ("name", "body"),
    [("story.yaml", "title:{}Frost\nauthor: Me"), ("start.md", "---\ntitle:{}Frost\n---\n")],
)
def test_no_break_space_after_a_colon_is_a_space(project, name, body):
    expected = project.build({"start.md": "", name: body.format(" ")})
    assert project.build({name: body.format("\u00a0")}) == expected
