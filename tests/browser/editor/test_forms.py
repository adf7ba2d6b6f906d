"""A form is made from the table, and changes only what the author changes."""

import pytest
from playwright.sync_api import expect
from support.project import ROOT
from support.samples import picture

from ssg.api import build
from ssg.language import LANGUAGE

pytestmark = pytest.mark.sweep

STORIES = [*sorted((ROOT / "content").iterdir()), *sorted((ROOT / "ssg/starters").glob("[a-z]*"))]
# Opens the real form of each block in each chapter, and confirms it.
CONFIRM_EVERY_FORM = """async () => {
  const [{paths, isMarkdown, textOf}, {tagsIn, hasOwnForm}, {openFile}, {editBlock}] = await Promise.all(
    ["files/project", "language/blocks", "text/view", "forms/insert"].map(name => import(`./${name}.js`)));
  let count = 0;
  for (const path of paths().filter(isMarkdown)) {
    openFile(path);
    for (const {from} of tagsIn(textOf(path)).filter(hasOwnForm)) {
      const closed = editBlock(from + 1);
      const dialog = document.querySelector("dialog[open]");
      dialog.querySelector(".dialog-foot .main").click();
      await closed;
      count += dialog.returnValue === "confirmed";
    }
  }
  return count;
}"""
# Writes every tag anew from the values that a form would get, and gives those that it cannot take apart.
REWRITE_EVERY_TAG = """async texts => {
  const [{tagsIn}, {readTag, writeTag}] = await Promise.all(
    ["blocks", "tags"].map(name => import(`./language/${name}.js`)));
  const unreadable = [];
  const rewritten = texts.map(text => tagsIn(text).reduceRight((rest, {entry, from, to}) => {
    const tag = readTag(rest.slice(from, to), entry);
    if (tag.isUnreadable) unreadable.push(tag.source);
    return rest.slice(0, from) + writeTag({...tag, source: undefined}) + rest.slice(to);
  }, text));
  return [rewritten, unreadable];
}"""
LOCK = """\
# Hall

{LOCK   “Open  it”  code "0451"   set game:coins += 2 * game:coins}
<!-- The code is on the wall. -->
{hint   "Look up."}

It opens.
{endlock}

After.
"""


def files_in(story):
    root, paths = (story, story.rglob("*.*")) if story.is_dir() else (story.parent, [story])
    files = {file.relative_to(root).as_posix(): file.read_bytes() for file in paths}
    return {
        name: content.replace(b"{id}", b"a").replace(b"{title}", b"A") if name == "story.yaml" else content
        for name, content in files.items()
    }


def game(text):
    return {"story.yaml": "id: a\nvariables: {coins: 1, lamp: false}", "start.md": text}


def open_form(author, words, title):
    author.go_to(words)
    author.opens("Edit block", title)


@pytest.mark.parametrize("story", STORIES, ids=lambda path: path.name)
def test_a_form_that_is_confirmed_unchanged_changes_no_byte(edit, project, story):
    author = edit(files_in(story))
    before = author.files()
    author.expect_verdict("It can be won")
    assert author.page.evaluate(CONFIRM_EVERY_FORM) > 0
    assert author.files() == before
    assert files_in(project.content) == files_in(story)


def test_forms_read_every_tag_as_the_build_does(edit):
    page = edit("Hay.").page
    for story in [*STORIES, ROOT / "tests/fixtures/release-1/content/every-tag"]:
        files = files_in(story)
        files |= {"story.yaml": files["story.yaml"].replace(b"theme: copied", b"")} if story.is_dir() else {}
        names = [name for name in files if name.endswith(".md")]
        rewritten, unreadable = page.evaluate(REWRITE_EVERY_TAG, [files[name].decode() for name in names])
        assert unreadable == []
        assert build(files | dict(zip(names, rewritten, strict=True))).files == build(files).files != {}
    examples = [entry.example for entry in LANGUAGE.entries]
    assert page.evaluate(REWRITE_EVERY_TAG, examples) == [examples, []]


def test_a_change_leaves_comments_and_other_lines_as_they_are(edit):
    author = edit(game(LOCK))
    open_form(author, "It opens", "Lock")
    author.fill("Hint", 'Look "down".', author.group("Hint"))
    author.press("Add reply to a wrong answer")
    author.fill("Wrong answer 1", "0007")
    author.fill("Reply", "No.")
    author.confirm("Done")
    changed = LOCK.replace('{hint   "Look up."}', '{hint "Look \\"down\\"."}')
    assert author.files()["start.md"] == changed.replace("{endlock}", '{wrong "0007" "No."}\n{endlock}')
    author.expect_verdict("It can be won")
    author.press("Undo")
    assert author.files()["start.md"] == LOCK


@pytest.mark.parametrize(
    "tag", ['{lock "Open it" cdoe "1"}', '{lock "Open it" code "1" set game:none = }', '{lock "Open it"}']
)
def test_a_form_opens_on_a_block_with_an_error(edit, tag):
    text = f"{tag}\n<!-- Mine. -->\nIt opens.\n{{endlock}}\n"
    author = edit(game(text))
    open_form(author, "It opens", "Lock")
    author.confirm("Done")
    assert author.files()["start.md"] == text


def test_escape_does_not_throw_away_what_was_typed(edit):
    author = edit("Hay.")
    author.insert("Riddle")
    author.fill("Prompt", "A long question")
    author.page.keyboard.press("Escape")
    author.page.keyboard.press("Escape")
    expect(author.field("Prompt")).to_have_value("A long question")
    author.press("Throw it away")
    expect(author.dialog).to_have_count(0)


def test_a_condition_is_built_from_lists(edit):
    author = edit(game('{choice "On" to start.md if not game:lamp or game:coins > 2}\n'))
    author.expect_verdict("It cannot be won")
    open_form(author, '"On"', "Choice")
    expect(author.field("Test").first).to_have_value("not")
    author.choose("How many must hold", "All of these")
    author.fill("Value", "5")
    author.confirm("Done")
    assert "if not game:lamp and game:coins > 5}" in author.files()["start.md"]


def test_a_spot_is_moved_and_resized_by_pointer_and_keyboard(edit):
    room = '{scene "a.svg" "A room"}\n{spot "Door" at 10 10 20 20}\nShut.\n{endscene}\n'
    author = edit({"start.md": room, "a.svg": picture(600)})
    open_form(author, "Shut", "Room to explore")
    expect(author.dialog.locator(".picture img[src]")).to_be_visible()
    box, mouse = author.dialog.get_by_role("button", name="Box 1. Door"), author.page.mouse
    whole = author.dialog.locator(".picture").bounding_box()
    for handle, share in ((box, 0.3), (box.locator(".corner"), 0.1)):
        handle.hover()
        start = handle.bounding_box()
        mouse.down()
        mouse.move(start["x"] + start["width"] / 2 + share * whole["width"], start["y"] + start["height"] / 2)
        mouse.up()
    expect(author.field("Left")).to_have_value("40")
    for key in ("ArrowDown", "ArrowDown", "Shift+ArrowUp"):
        box.press(key)
    author.confirm("Done")
    assert author.files()["start.md"] == room.replace("10 10 20 20", "40 12 30 19")


def test_every_tag_has_a_form(edit):
    author = edit("Hay.")
    author.opens("Insert", "Insert")
    titles = [tile.get_attribute("aria-label") for tile in author.dialog.locator(".tile").all()]
    author.confirm("Close")
    assert len(titles) == len([one for one in LANGUAGE.entries if not one.inside and one.name != "chapter"])
    for title in titles:
        author.insert(title)
        expect(author.dialog.locator("input, select, textarea").first).to_be_visible()
        author.confirm("Cancel")


def test_a_form_names_a_mistake_before_it_closes_and_a_problem_opens_it_again(edit):
    author = edit("Hay.")
    author.expect_verdict("It can be won")
    author.insert("Choice")
    author.fill("Label", "On")
    author.press("Insert")
    author.expect_notice("Choose the chapter that this leads to.")
    assert author.files() == {"start.md": "Hay."}
    author.press("Keep it as it is")
    author.expect_verdict("One mistake to mend")
    author.opens("Open its form", "Choice", author.problems)
    author.choose("Leads to", "start")
    author.confirm("Done")
    assert author.files()["start.md"].endswith('{choice "On" to start.md}\n')


def test_a_block_within_a_form_has_its_own_form(edit):
    text = '{reveal "Look"}\nA door.\n\n{lock "Open it" code "1"}\nIt opens.\n{endlock}\n{endreveal}\n'
    author = edit(text)
    author.go_to("Look")
    author.opens("Edit block", "Reveal")
    author.opens("Edit “Lock”…", "Lock")
    author.fill("Prompt", "Try it")
    author.confirm("Done")
    author.confirm("Done")
    assert author.files()["start.md"] == text.replace("Open it", "Try it")


def test_a_choice_below_puzzles_can_be_made_to_wait_for_them(edit):
    riddles = '{riddle "Who?"}\n{answer "me"}\n{endriddle}\n\n{riddle "Where?"}\n{id "puzzle-1"}\n'
    author = edit({"start.md": riddles + '{answer "here"}\n{endriddle}', "end.md": "# Home"})
    author.expect_verdict("It can be won")
    author.insert("Choice")
    author.fill("Label", "Leave")
    author.choose("Leads to", "Home")
    author.confirm("Insert")
    expect(author.preview.get_by_text("Leave")).to_be_visible()
    author.press("Make it wait for them")
    for prompt, answer in (("Who?", "me"), ("Where?", "here")):
        expect(author.preview.get_by_text("Leave")).to_be_hidden()
        author.expect_verdict("It can be won")
        box = author.preview.get_by_role("group", name=prompt).get_by_role("textbox")
        box.fill(answer)
        box.press("Enter")
    expect(author.preview.get_by_text("Leave")).to_be_visible()
