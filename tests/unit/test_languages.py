"""The interface follows the story's language."""

import re

import pytest
from support.labels import labels_in_use
from support.reader import order_puzzle

from ssg.render.labels import translated_labels


def blanks(text):
    return sorted(re.findall(r"\{\w+\}", text))


@pytest.mark.parametrize("language", ["de", "es", "fr", "pt"])
def test_every_label_is_translated_with_its_blanks(language):
    translated = {english: blanks(text) for english, text in translated_labels(language).items()}
    assert translated == {english: blanks(english) for english in labels_in_use()}


@pytest.mark.parametrize(
    ("settings", "button", "feedback"),
    [
        ("language: de", "Reihenfolge prüfen", "Versuch es noch einmal"),
        ("language: pt-BR", "Verificar ordem", "Tente de novo"),
        ("language: es\nlabels: {Check order: Dale}", "Dale", "Inténtalo de nuevo"),
        ("language: fi", "Check order", "Try again"),
    ],
)
def test_markup_and_script_get_the_language_unless_the_author_overrules_it(
    project, settings, button, feedback
):
    page = project.build({"story.yaml": settings, "start.md": order_puzzle()})
    assert f">{button}</button>" in page
    assert f'"{feedback}"' in page


def test_paper_gets_it_too(project):
    project.write({"story.yaml": "language: fr", "start.md": "[Sortir](rue.md)", "rue.md": "Il pleut."})
    assert project.ssg("print").status == 0
    assert "allez au 2" in (project.page.parent / "book.html").read_text("utf-8")
