"""An author's own theme."""

import shutil

import pytest
from support.project import ROOT
from unit.pages import order, parts

from ssg.render import environment


def themed(files):
    theme = {f"../themes/{name}": body for name, body in files.items()}
    return {"story.yaml": "theme: mine", "start.md": order(), **theme}


def test_one_template_is_a_whole_theme(project):
    page = project.build(themed({"mine/header.html": "<header>On {{ story.title }}</header>"}))
    assert "<header>On start</header>" in page
    assert "Dark mode" not in page
    assert parts(page, "prompt") == ["Farm"]


def test_theme_css_adds_and_other_sheets_replace(project):
    page = project.build(themed({"mine/theme.css": ":root { --accent: peru }"}))
    assert page.index("--accent:") < page.index("--accent:peru")
    assert project.build(themed({"mine/variables.css": ""})).count("--accent:") == 1


def test_template_extends_the_one_it_overrides(project):
    template = '{% extends "base/page.html" %}{% block footer %}<footer>Fin</footer>{% endblock %}'
    page = project.build(themed({"mine/page.html": template}))
    assert "<footer>Fin</footer>" in page
    assert parts(page, "prompt") == ["Farm"]


def test_theme_extends_another(project):
    files = {
        "mine/theme.yaml": "extends: old",
        "mine/theme.css": "a{color:peru}",
        "old/theme.css": "a{color:plum}",
    }
    page = project.build(themed({**files, "old/header.html": "<header>Old</header>"}))
    assert "a{color:plum}a{color:peru}" in page
    assert "<header>Old</header>" in page


def test_fonts_are_embedded(project):
    files = {"mine/theme.css": "@font-face { src: url(ink.woff2) }", "mine/ink.woff2": b"ink"}
    assert 'url("data:font/woff2;base64,aW5r")' in project.build(themed(files))


@pytest.mark.parametrize(
    ("name", "body", "code", "line"),
    [
        ("header.html", "<p>\n{% if %}", "theme", 2),
        ("header.html", "<p>\n{{ story.titel }}", "theme", 2),
        ("header.html", "<p>\n{{ 1 / 0 }}", "theme", 2),
        ("header.html", '<p>\n{% include "gone.html" %}', "theme", 2),
        ("kinds/order.html", "<p>\n{{ items | nofilter }}", "theme", 2),
        ("page.html", '{% extends "page.html" %}', "theme", 1),
        ("theme.yaml", "extends: gone", "theme", 1),
        ("theme.yaml", "extends: mine", "theme", 1),
        ("theme.yaml", "extend: base", "unknown-key", 1),
        ("theme.css", 'a {}\n@import "more.css";', "theme", 2),
        ("theme.css", "a {}\nb { background: url(gone.png) }", "missing-file", 2),
        ("theme.css", "b { background: url(https://example.org/a.png) }", "remote-media", 1),
    ],
)
def test_faulty_theme_is_a_located_problem(project, name, body, code, line):
    [found] = project.problems(themed({f"mine/{name}": body}))
    assert found[:3] == (code, f"../themes/mine/{name}", line)


def test_only_a_changed_copy_of_an_internal_template_gets_a_note(project):
    shutil.copytree(ROOT / "themes/base", project.folder / "themes/base")
    assert project.problems("Hello.") == []
    assert project.problems({"../themes/base/story.html": "Mine."}) == [
        ("theme", "../themes/base/story.html", 1, 1)
    ]


def test_the_themes_of_another_checkout_of_ssg_get_no_note(project):
    files = {
        "../themes/base/story.html": "Newer.",
        "../themes/base/new.css": "",
        "../ssg/render/theme.py": "",
    }
    assert project.problems({**files, "start.md": "Hello."}) == []


def test_templates_that_were_translated_beforehand_give_the_same_page(project, monkeypatch, tmp_path):
    assert list(environment.TRANSLATED.iterdir())
    page = project.build("Hay.")
    monkeypatch.setattr(environment, "TRANSLATED", tmp_path)
    environment._code_of.cache_clear()
    assert project.build() == page
