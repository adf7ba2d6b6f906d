"""Chapters, variables and settings: a change to a name mends every use, and keeps every comment."""

import pytest
from playwright.sync_api import expect
from support.photos import saved, scenery

pytestmark = pytest.mark.sweep

SETTINGS = """\
# My story.
title: The Well  # Short.
id: well
variables:
  # Money.
  coins: 2
  rope: {start: false, inventory: true}
whenever:
  - {if: "game:coins > 5 and VISITED(\\"rooms/yard\\")", to: rooms/yard.md}
"""
STORY = {
    "story.yaml": SETTINGS,
    "start.md": "# Start\n\n[Out](rooms/yard.md#yard) `game:coins rooms/yard.md`\n\n"
    '{choice "Go to rooms/yard.md" to rooms/yard.md set game:coins += 1}\n\n'
    '{if VISITS("rooms/yard") > 9}{game:coins}{endif}\n',
    "rooms/yard.md": "# Yard\n\n[Down](well.md) [Stay](yard.md)\n",
    "rooms/well.md": "---\nending: win\n---\n# Well\n",
}
ONE_FILE = '---\nstory:\n  id: a\n---\n\n{chapter "start"}\n# One\n\n'
ONE_FILE += '{chapter "two"}\n# Two\n\n{chapter "three"}\n# Three\n'


def on_disk(project):
    return {
        file.relative_to(project.content).as_posix(): file.read_text("utf-8")
        for file in project.content.rglob("*.*")
    }


def act_on(author, title, action):
    author.press(title, author.page.locator("nav"))
    author.opens("This chapter…", title)
    author.press(action)


def test_renaming_a_chapter(edit, project):
    author = edit(STORY)
    act_on(author, "Yard", "Rename")
    expect(author.dialog).to_contain_text("may lose some progress")
    author.fill("Name of its file", "Back garden")
    author.confirm("Rename")
    author.expect_saved()
    start = (
        STORY["start.md"]
        .replace("(rooms/yard", "(rooms/back-garden")
        .replace('("rooms/yard', '("rooms/back-garden')
    )
    assert on_disk(project) == {
        "story.yaml": SETTINGS.replace("yard", "back-garden"),
        "start.md": start.replace('" to rooms/yard', '" to rooms/back-garden'),
        "rooms/back-garden.md": STORY["rooms/yard.md"].replace("(yard", "(back-garden"),
        "rooms/well.md": STORY["rooms/well.md"],
    }
    expect(author.text).to_contain_text("Yard")


def test_renaming_and_changing_a_variable(edit):
    author = edit(STORY)
    author.opens("Variables", "Variables")
    author.opens("Edit coins", "coins")
    author.fill("Name", "pence")
    author.fill("Most", "9")
    author.confirm("Done")
    files = author.files()
    assert files["story.yaml"] == SETTINGS.replace("coins: 2", "coins: {start: 2, max: 9}").replace(
        "coins", "pence"
    )
    assert files["start.md"] == STORY["start.md"].replace("game:coins +", "game:pence +").replace(
        "{game:coins", "{game:pence"
    )
    author.press("Delete rope")
    expect(author.dialog.get_by_role("listitem")).to_have_count(1)
    author.press("Undo")
    expect(author.dialog.get_by_role("listitem")).to_have_count(2)
    assert author.files() == files


def test_undoing_a_change_that_is_just_being_written(edit, project):
    author, held = edit(STORY), []
    author.opens("Variables", "Variables")
    author.page.route("**/ask/write", lambda route: held.append((route, route.fetch())), times=1)
    author.press("Delete rope")
    expect(author.dialog.get_by_role("listitem")).to_have_count(1)
    for _ in range(300):
        if not held:
            author.page.wait_for_timeout(50)
    assert "rope" not in (project.content / "story.yaml").read_text()
    author.press("Undo")
    expect(author.dialog.get_by_role("listitem")).to_have_count(2)
    [(route, response)] = held
    route.fulfill(response=response)
    author.expect_saved()
    assert (project.content / "story.yaml").read_text() == SETTINGS


def test_settings_keep_their_comments_and_order(edit):
    author = edit(STORY)
    author.opens("Settings", "Settings")
    author.confirm("Done")
    assert author.files() == STORY
    author.opens("Settings", "Settings")
    author.fill("Title", "The Well: a tale")
    author.fill("Minutes", "20")
    author.choose("Leads to", "Well", author.group("Timer"))
    author.confirm("Done")
    expected = (
        SETTINGS.replace("The Well", '"The Well: a tale"') + "timer: {minutes: 20, to: rooms/well.md}\n"
    )
    assert author.files()["story.yaml"] == expected
    expect(author.page).to_have_title("The Well: a tale · ssg")


def test_moving_a_chapter_numbers_the_files(edit):
    author = edit({"start.md": "# One", "b.md": "# Two", "c.md": "# Three"})
    act_on(author, "Three", "Move up")
    author.confirm("Move")
    expect(author.chapters).to_have_text(["One", "Three", "Two"])
    assert sorted(author.files()) == ["1-c.md", "2-b.md", "start.md"]
    author.opens("New chapter", "New chapter")
    author.fill("Title", "Four")
    author.confirm("Create")
    expect(author.chapters).to_have_text(["One", "Three", "Two", "Four"])


def test_a_story_that_is_one_file_stays_one(edit, project):
    author = edit({"game.md": ONE_FILE, "other.md": "Not ours."}, "content/game.md")
    act_on(author, "Three", "Move up")
    author.opens("New chapter", "New chapter")
    author.fill("Title", "Four")
    author.confirm("Create")
    expect(author.preview.get_by_role("heading", name="Four")).to_be_visible()
    act_on(author, "Two", "Delete")
    expect(author.chapters).to_have_text(["One", "Three", "Four"])
    author.press("Undo", author.page.locator("#notices"))
    expect(author.chapters).to_have_text(["One", "Three", "Two", "Four"])
    author.expect_saved()
    assert sorted(on_disk(project)) == ["game.md", "other.md"] and list(author.files()) == ["game.md"]


@pytest.mark.parametrize(
    ("text", "cure", "file", "holds"),
    [
        ("[On](cellar.md)", "Make the chapter cellar.md", "cellar.md", "# Cellar"),
        ("😀 [On](hal.md)", "Change it to hall.md", "start.md", "😀 [On](hall.md)"),
        ("{set game:score += 1}", "Declare the variable score", "story.yaml", "{coins: 1, score: 0}"),
        ("{if game:cions > 0}Rich.{endif}", "Change it to coins", "start.md", "{if game:coins > 0}"),
    ],
)
def test_one_press_applies_a_sure_cure(edit, text, cure, file, holds):
    author = edit({"story.yaml": "variables: {coins: 1}", "start.md": text, "hall.md": "Dark."})
    author.expect_verdict("One mistake to mend")
    expect(author.page.locator(".cm-lintRange-error").first).to_be_visible()
    author.press(cure, author.problems)
    author.expect_verdict("It can be won")
    assert holds in author.files()[file]


def test_the_map_opens_a_chapter_and_the_preview_follows(edit):
    author = edit(STORY)
    author.opens("Story map", "Story map")
    author.press("Well")
    expect(author.text).to_contain_text("# Well")
    expect(author.preview.get_by_role("heading", name="Well")).to_be_visible()


def test_tags_chapters_and_variables_are_completed(edit):
    author = edit(STORY)
    author.expect_verdict("It can be won")
    author.type("\n")
    for typed, offered in (
        ("{cho", "choice"),
        (' "On" to rooms/w', "rooms/well.md"),
        (" if game:ro", "game:rope"),
    ):
        author.page.keyboard.type(typed)
        author.page.get_by_role("option", name=offered).first.click()
    assert author.files()["start.md"].endswith('{choice "On" to rooms/well.md if game:rope')
    expect(author.text).to_have_attribute("spellcheck", "true")


def test_a_rename_harms_no_other_file_and_keeps_the_start(edit, project):
    story = {
        "attic.md": "# Attic",
        "cave.md": "# Cave",
        "rooms.md": '{chapter "hall"}\n# Hall',
        "_odd.md": "\0\0\0",
    }
    author = edit(story)
    act_on(author, "Attic", "Rename")
    author.fill("Name of its file", "Rooms")
    author.press("Rename")
    author.expect_notice("There is already a file called rooms.md")
    author.fill("Name of its file", "Zoo")
    author.confirm("Rename")
    author.expect_saved()
    assert on_disk(project) == {"zoo.md": story.pop("attic.md"), "story.yaml": "start: zoo.md\n", **story}


def test_a_setting_within_another_keeps_its_comments(edit):
    settings = "timer:\n  # Kind.\n  minutes: 5  # Short.\n  to: start.md\n"
    author = edit({"story.yaml": settings, "start.md": "Hay."})
    author.opens("Settings", "Settings")
    author.fill("Minutes", "20")
    author.confirm("Done")
    assert author.files()["story.yaml"] == settings.replace("5", "20")


def test_a_new_picture_leaves_a_stranger_of_its_name_alone(edit, project):
    author = edit({"game.md": ONE_FILE, "photo.jpg": "Not ours."}, "content/game.md")
    author.drop("photo.jpg", saved(scenery((90, 60))))
    author.fill("Description", "A view")
    author.confirm("Insert")
    author.expect_saved()
    assert "(photo-2.jpg)" in author.files()["game.md"]
    assert (project.content / "photo.jpg").read_text("utf-8") == "Not ours."


def test_renaming_changes_the_title_too(edit):
    author = edit({"start.md": "# Quay\n\nGulls.", "hall.md": "Dark."})
    for old, new in (("Quay", "Harbour"), ("hall", "Great hall")):
        act_on(author, old, "Rename")
        author.fill("Title", new)
        author.confirm("Rename")
    assert author.files() == {
        "start.md": "# Harbour\n\nGulls.",
        "hall.md": "---\ntitle: Great hall\n---\n\nDark.",
    }


def test_cures_speak_of_the_editors_own_buttons(edit):
    author = edit({"story.yaml": "variables: {key: {start: false, label: A key}}", "start.md": "{game:x}"})
    expect(author.problems).to_contain_text("Add it under Variables.")
    author.page.get_by_role("textbox", name="Chapter text").fill('{choice "Go" to start.md if game:key}')
    expect(author.problems).to_contain_text("game:key (“A key”)")
    expect(author.problems).to_contain_text("Add a change that sets")
    expect(author.problems).not_to_contain_text("front matter")
