"""The Orchard Post is played over several days, so it must remember."""

import pytest
from support.game import follow
from support.project import ROOT
from support.reader import assert_chapter, assert_state, button


@pytest.mark.sweep
def test_a_solved_puzzle_and_the_furthest_chapter_outlast_the_tab(project, page):
    assert project.ssg("build", ROOT / "content" / "orchard-post").status == 0
    page.goto(project.page.as_uri())
    follow(page, "Next")
    page.locator("[data-puzzle=crossing]").get_by_role("textbox").fill("417")
    button(page, "Check answer").click()
    follow(page, "Next", "Next", "Next")
    for chapter in ("4-note", "3-daybook", "2-certificate"):
        page.go_back()
        assert_chapter(page, chapter)
    while page.url != "about:blank":
        page.go_back()

    later = page.context.new_page()
    page.close()
    later.goto(project.page.as_uri())
    assert_chapter(later, "5-record")
    for _ in range(3):
        follow(later, "Previous")
    assert_state(later, "solved")
