"""Which note a mark finds, what stays a link, and where a book prints each note."""

import re

import pytest
from support.paper import printed
from unit.pages import chapters, order, text


def notes_in(project, files, chapter="start"):
    assert project.problems(files) == []
    body = chapters(project.page.read_text("utf-8"))[chapter]
    return [text(note).strip(" ↩\ufe0e") for note in re.findall(r'(?s)<li id="[^"]*:note.*?</li>', body)]


def test_notes_come_in_the_order_of_their_marks_wherever_they_are_written(project):
    source = "[^b]: Ibid.\n\nWow![^A] Two[^b][^a].\n[^a]: *One*\nlazy line.\n\n    More.\n\nThe end."
    assert notes_in(project, source) == ["One lazy line. More.", "Ibid."]
    assert "Wow!1 Two21. The end." in text(project.page.read_text("utf-8"))


def test_a_note_that_is_only_an_address_stays_a_link(project):
    source = 'Go[^1], [on][^2], [^3](end.md).\n\n[^1]: end.md\n[^2]: https://a.example "A"'
    assert notes_in(project, {"start.md": source, "end.md": "Dusk."}) == []
    page = project.page.read_text("utf-8")
    assert re.findall(r'<a href="([^"]*)"[^>]*>(\^\d|on)<', page) == [
        ("#end", "^1"),
        ("https://a.example", "on"),
        ("#end", "^3"),
    ]
    assert "footnote" not in page


def test_an_included_file_has_its_own_names_and_paths_and_can_lend_notes(project):
    files = {
        "start.md": "A[^1] B[^shared]\n\n{include a/_b.md}\n\n[^1]: Mine.",
        "a/_b.md": "C[^1]\n\n[^1]: [Theirs](end.md).\n[^shared]: Lent.\n[^spare]: For another chapter.",
        "a/end.md": "Dusk.",
    }
    assert notes_in(project, files) == ["Mine.", "Lent.", "Theirs."]


@pytest.mark.parametrize(
    ("source", "line", "column", "words"),
    [
        ("Hi.\n\nSee[^1].", 3, 4, "no note"),
        ("Hi.\n\n[^1]: Spare words.", 3, 1, "Nothing refers"),
        ("Hi[^1].\n\n[^1]: One.\n[^1]: Two.", 4, 1, "already has"),
        (order("Sow[^1]", "Water", "Reap") + "\n[^1]: First.", 2, 4, "cannot be marked"),
        ("[A[^1]](https://a.example)\n\n[^1]: One.", 1, 3, "cannot be marked"),
    ],
)
def test_a_note_or_mark_that_readers_cannot_use_is_a_warning(project, source, line, column, words):
    [found] = project.diagnostics(source)
    assert (found["code"], found["severity"]) == ("footnote", "warning")
    assert (found["line"], found["column"]) == (line, column)
    assert words in found["message"]


def test_a_note_that_marks_itself_ends(project):
    assert [code for code, *_ in project.problems("A[^1]\n\n[^1]: Again[^1].")] == ["footnote"]


def test_a_book_prints_a_note_in_the_section_that_marks_it(project):
    source = (
        '{riddle "Who?[^1]"}\n{answer "a"}\n{success}\nHe did.[^2]\n{endriddle}\n\n[^1]: Open.\n[^2]: Secret.'
    )
    book = next(page for name, page in printed(project, source).items() if name != "answers")
    holding = {
        note: section.text for section in book.all("section") for note in section.texts("[class=footnotes]")
    }
    assert list(holding) == ["Open.", "Secret."]
    assert "Who?1" in holding["Open."]
    assert "He did.2" in holding["Secret."]
