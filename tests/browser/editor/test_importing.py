"""Dropping a Twine story on the editor."""

import pytest
from playwright.sync_api import expect
from support.author import PATIENCE
from support.twine import published

pytestmark = pytest.mark.sweep


def test_it_opens_with_its_map_its_verdict_and_what_to_mend(newcomer):
    author, passages = newcomer, {"Gate": "[[Yard]] [[Nowhere]]", "Yard": "Home."}
    author.drop("mill.html", published("Harlowe", passages).encode())
    expect(author.dialog).to_have_accessible_name("Story map", timeout=PATIENCE)
    expect(author.dialog.get_by_text("yard")).to_be_visible()
    author.dialog.get_by_role("button", name="It can be won · 2 to look at").click(timeout=PATIENCE)
    expect(author.dialog).to_be_hidden()
    author.expect_verdict("It can be won")
    expect(author.problems).to_contain_text('There is no passage "Nowhere".')
    expect(author.preview.get_by_role("link", name="Yard")).to_be_visible()
