"""Several chapters in one file, and a whole story in one."""

import pytest
from unit.marked import assert_error
from unit.pages import chapters, order, puzzle_keys, text

PARTS = {
    "start": '{choice "Down" to house/cellar.md once}\n\n{reveal "Look"}\nDust.\n{endreveal}\n',
    "house/cellar": f"---\ntitle: Cellar\n---\n{order()}\n[Up](attic.md)\n",
    "house/attic": '---\nending: win\n---\n{fork}\n{option "Sleep" once}\nGood night.\n{endfork}\n',
}
SETTINGS = "title: Tale\nvariables: {coins: 3}\n"
ONE_FILE = "---\nstory:\n  title: Tale\n  variables: {coins: 3}\n---\n"


def shared(*names):
    return "".join(f'{{chapter "{name.removeprefix("house/")}"}}\n{PARTS[name]}' for name in names)


def test_moving_chapters_into_one_file_changes_nothing_in_the_page(project):
    apart = project.build({f"{name}.md": body for name, body in PARTS.items()})
    assert len(puzzle_keys(apart)) == 4
    for name in ("cellar", "attic"):
        (project.content / f"house/{name}.md").unlink()
    assert project.build({"house/rooms.md": shared("house/attic", "house/cellar")}) == apart


def test_story_in_front_matter_gives_the_page_of_story_yaml(project):
    body = '{chapter "start"}\nYou have {game:coins}.\n{chapter "end"}\nDusk.'
    page = project.build({"tale.md": ONE_FILE + body})
    assert project.ssg("build", "content/tale.md", "-o", "alone").status == 0
    assert (project.folder / "alone/index.html").read_text("utf-8") == page
    assert project.build({"tale.md": body, "story.yaml": SETTINGS}) == page
    assert "You have 3." in text(chapters(page)["start"])


@pytest.mark.parametrize(
    ("above", "own"), [("", []), ("\n<!-- Draft -->\n", []), (ONE_FILE, []), ("Prologue.\n", ["tale"])]
)
def test_chapters_keep_their_written_order_below_the_files_own(project, above, own):
    page = project.build(
        {"a.md": "A.", "tale.md": above + '{chapter "z"}\nZ.\n{chapter “b”}\nB.', "u.md": "U."}
    )
    assert list(chapters(page)) == ["a", *own, "z", "b", "u"]


@pytest.mark.parametrize("around", ["```\n@\n```", "<!--\n@\n-->", "    @", "\\@"])
def test_a_chapter_tag_that_is_only_shown_begins_nothing(project, around):
    assert list(chapters(project.build("Dawn.\n\n" + around.replace("@", '{chapter "two"}')))) == ["start"]


@pytest.mark.parametrize(
    ("source", "code", "cure"),
    [
        ('Dawn.\n‸{chapter "start"}\nAgain.', "duplicate-chapter", "Rename"),
        ('{chapter "a"}\nA.\n‸{chapter "a.md"}\nB.', "duplicate-chapter", "Rename"),
        ('Dawn.\n‸{chapter "end"}\nDusk.', "duplicate-chapter", "Rename"),
        *(
            (f'Dawn.\n‸{{chapter "{name}"}}\nA.', "bad-tag", '"cellar"')
            for name in ("", ".md", "../a", "a#b")
        ),
        ('Dawn.\n‸{chapter "a"\nA.', "bad-tag", "Close"),
        ('Dawn.\n\n> ‸{chapter "a"}', "misplaced-tag", '"cellar"'),
        ('{chapter "a"}\nA.\n‸{endchapter}', "unknown-tag", "Remove"),
        ('Dawn.\n{chapter "a"}\nA.\n\n{chapter "b"}\n\nYou have ‸{game:cions}.', "unknown-variable", "coins"),
        ('Dawn.\n{chapter "a"}\n---\ntitle: A\nending: ‸draw\n---\nA.', "bad-setting", "win"),
        ('Dawn.\n{chapter "a"}\nA.\n\n[On](‸ennd.md)', "broken-link", "end.md"),
        ('Dawn.\n‸{if game:lamp}\nLit.\n{chapter "a"}\nA.', "unclosed-tag", "{endif}"),
    ],
)
def test_a_mistake_is_reported_at_its_own_line(project, source, code, cure):
    assert_error(project, source, code, cure)


def test_a_mistake_under_story_is_reported_at_its_own_line(project):
    source = ONE_FILE.replace("title: Tale", "undo: maybe") + "Dawn."
    assert project.problems(source) == [("bad-setting", "start.md", 3, 9)]


@pytest.mark.parametrize("other", [{"story.yaml": "title: Other"}, {"tail.md": "Dusk."}])
def test_story_is_ignored_with_a_warning_where_the_story_is_not_one_file(project, other):
    assert project.problems({"start.md": ONE_FILE + "Dawn.", **other}) == [("unknown-key", "start.md", 2, 1)]
    assert "Tale" not in project.page.read_text("utf-8")


@pytest.mark.parametrize("value", ["The Long Winter", "[one, two]", "3", ""])
def test_story_that_is_no_mapping_is_the_authors_own_note(project, value):
    plain = project.build("---\ntitle: Dawn\n---\nLight.")
    assert project.problems(f"---\ntitle: Dawn\nstory: {value}\n---\nLight.") == []
    assert project.page.read_text("utf-8") == plain


def test_a_one_file_story_stands_on_a_shelf(project):
    project.build(
        {"tale.md": ONE_FILE + "Dawn.", "other/story.yaml": "title: Other", "other/start.md": "Dusk."}
    )
    assert {page.parent.name for page in project.page.parent.glob("*/index.html")} == {"tale", "other"}
