"""From nothing to a published escape room, without typing a brace."""

import pytest
from playwright.sync_api import expect
from support.author import PATIENCE
from support.photos import saved, scenery
from support.reader import assert_chapter, button, link, solve, violations

STEPS = ["Fill the lamp", "Trim the wick", "Strike a match"]


def draw_spot(author, number):
    if not author.has_pointer:
        if number > 1:
            author.press("Add spot")
        else:
            for side, value in {"Left": "5", "Top": "50", "Width": "18", "Height": "30"}.items():
                author.fill(side, value)
        return
    expect(author.dialog.locator(".picture img[src]")).to_be_visible()
    box, mouse = author.dialog.locator(".picture").bounding_box(), author.page.mouse
    mouse.move(box["x"] + box["width"] * (0.3 * number - 0.25), box["y"] + box["height"] * 0.2)
    mouse.down()
    mouse.move(box["x"] + box["width"] * (0.3 * number - 0.05), box["y"] + box["height"] * 0.7, steps=3)
    mouse.up()


def make_variable(author, within, name):
    author.press("Add a change", within)
    author.opens("New variable…", "New variable", within)
    author.fill("Name", name)
    author.confirm("Create")
    expect(author.field("What happens to it", within)).to_have_value("true")


def lead_on(author, within, title, needed, ending=None):
    author.opens("New chapter…", "New chapter", within)
    author.fill("Title", title)
    if ending:
        author.choose("Is it an ending?", ending)
    author.confirm("Create")
    author.press("Add a condition", within)
    author.choose("What to test", needed, within)


def make_study(author, look):
    with author.page.expect_file_chooser() as chooser:
        author.press("Picture")
    chooser.value.set_files(
        {"name": "IMG 0417.JPG", "mimeType": "image/jpeg", "buffer": saved(scenery((900, 600)))}
    )
    expect(author.dialog).to_have_accessible_name("Picture", timeout=PATIENCE)
    author.fill("Description", "A study with a curtain, a note and a door")
    author.tick("Make it a room to explore")
    look()
    author.opens("Insert", "Room to explore")
    texts = {"The curtain": "A key drops out.", "The note": "It says 417.", "The door": ""}
    for number, (label, text) in enumerate(texts.items(), 1):
        draw_spot(author, number)
        spot = author.group(f"Spot {number}")
        author.fill("Label", label, spot)
        if text:
            author.fill("Text", text, spot)
    make_variable(author, author.group("Spot 1", author.page), "Brass key")
    lead_on(author, author.group("Spot 3", author.page), "The hall", "Brass key")
    look()
    author.confirm("Insert")


def make_hall(author, look):
    author.press("The hall")
    author.insert("Ordering puzzle")
    author.fill("Prompt", "Light the lamp")
    author.fill("Items", "\n".join(STEPS))
    make_variable(author, author.group("Change", author.page), "Lit lamp")
    look()
    author.confirm("Insert")
    author.insert("Lock")
    author.fill("Prompt", 'The "front" door')
    author.fill("Code", "417")
    author.fill("Text once it opens", "It swings open.")
    author.insert("Choice", "Insert into this text…")
    author.fill("Label", "Go out")
    lead_on(
        author, author.page.get_by_role("dialog", name="Choice"), "Free", "Lit lamp", "Yes, the reader wins"
    )
    author.confirm("Insert")
    author.confirm("Insert")


def break_and_mend(author, look):
    author.go_to("The curtain")
    author.opens("Edit block", "Room to explore")
    author.press("Remove", author.group("Change", author.group("Spot 1")))
    author.confirm("Done")
    author.expect_verdict("It cannot be won")
    expect(author.problems).to_contain_text("nothing sets game:brass_key")
    look()
    author.opens("Publish", "Publish")
    author.opens("Download the page", "It cannot be won")
    author.confirm("Cancel")
    look()
    author.confirm("Close")
    author.opens("Edit block", "Room to explore")
    author.press("Add a change", author.group("Spot 1"))
    author.choose("Variable", "Brass key")
    author.confirm("Done")
    author.expect_verdict("It can be won")


def win(page):
    button(page, "The curtain").click()
    link(page, "The door").or_(button(page, "The door")).click()
    solve(page.get_by_role("group", name="Light the lamp"), STEPS)
    page.get_by_role("group", name='The "front" door').get_by_role("textbox").fill("417")
    page.keyboard.press("Enter")
    page.get_by_text("Go out").click()
    assert_chapter(page, "free")
    expect(page.get_by_text("You won.")).to_be_visible()


@pytest.mark.parametrize("way", ["pointer", pytest.param("keyboard", marks=pytest.mark.sweep)])
def test_make_break_mend_publish_and_win(newcomer, way, project, site):
    author, page = newcomer, newcomer.page
    author.has_pointer = way == "pointer"

    def look():
        assert author.has_pointer or not violations(page)

    author.fill("Title", "The Study")
    look()
    author.press("Blank page")
    author.type("The door clicks shut.")
    make_study(author, look)
    make_hall(author, look)
    author.expect_verdict("It can be won")
    expect(author.preview.get_by_role("group", name="Light the lamp")).to_be_visible()
    break_and_mend(author, look)
    author.opens("Publish", "Publish")
    project.page.parent.mkdir()
    project.page.write_bytes(author.download("Download the page"))
    reader = page.context.new_page()
    reader.goto(site)
    assert "The Study" in reader.title()
    win(reader)
