"""A save that a page once exported must open in every later version. Never edit the fixture to pass."""

import json
import shutil

import pytest
from playwright.sync_api import expect
from support.engine import Engine
from support.project import ROOT
from support.reader import assert_chapter, assert_state, button, labels, link

FROZEN = ROOT / "tests/fixtures/saves/format-1"
SAVE = json.loads((FROZEN / "save.json").read_text("utf-8"))
VALUES = {"sacks": 3.5, "water": 55, "age": 31, "lamp": True, "name": "Zoë", "grain": "oats"}


def test_the_engine_opens_it_whole():
    engine = Engine(FROZEN / "story")
    assert engine.fault(SAVE) is None
    game = engine.load(SAVE)
    assert game["state"] == {"chapter": "mill", "facts": SAVE["facts"]}
    assert len(engine.moves(game)) == 1, "Only the choice is left: the reveal and both puzzles are done."
    for _ in range(5):
        game = engine.back(game)
    assert game == engine.begin()


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"story": "another"}, "foreign"),
        ({"format": 999}, "newer"),
        *(({key: None}, "damaged") for key in ("format", "story", "round", "types", "chapter", "facts")),
        ({"past": [None]}, "damaged"),
    ],
)
def test_an_altered_copy_is_refused(change, fault):
    assert Engine(FROZEN / "story").fault(SAVE | change) == fault


def test_import_save_opens_it_whole(project, page):
    shutil.copytree(FROZEN / "story", project.content)
    project.build()
    page.goto(project.page.as_uri())
    button(page, "Saves").click()
    with page.expect_file_chooser() as chooser:
        button(page, "Import save").click()
    chooser.value.set_files(FROZEN / "save.json")

    assert_chapter(page, "mill")
    for name, value in VALUES.items():
        assert json.loads(page.locator(f'[data-variable="{name}"]').get_attribute("data-value")) == value
    for text in ("The yard is behind you.", "A mouse watches.", "It holds a lamp."):
        expect(page.get_by_text(text)).to_be_visible()
    expect(link(page, "Give up")).to_be_visible()
    assert_state(page.locator('[data-puzzle="lock"]'), "failed")
    assert_state(page.locator('[data-puzzle="order"]'), "solved")
    assert labels(page) == ["Reap", "Thresh", "Grind"]

    for _ in range(5):
        button(page, "Back").click()
    assert_chapter(page, "start")
    expect(button(page, "Back")).to_be_disabled()
