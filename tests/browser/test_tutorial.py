"""The tutorial's steps in the preview, for a reader who does more than it asks."""

import pytest
from playwright.sync_api import expect
from support.game import assert_at, follow, notices, reset
from support.manual import blocks_of, prose_of
from support.reader import assert_chapter, button, link, solve
from support.servers import preview

TUTORIAL = "docs/guide/terminal.md"
FILES = {block.file: block.text for block in blocks_of(TUTORIAL) if block.file}
RECIPE = ["Mix flour, water and yeast.", "Let the dough rise.", "Shape the loaves.", "Bake until golden."]


@pytest.mark.parametrize("is_curious", [False, True], ids=["obedient", "curious"])
def test_steps_2_and_3(project, page, is_curious):
    project.ssg("new", ".")
    [id_line] = [
        line for line in (project.content / "story.yaml").read_text().split("\n") if line[:3] == "id:"
    ]
    with preview(project, "--port", 0) as address:
        page.goto(address)
        solve(page, RECIPE)
        if is_curious:
            follow(page, "Open the shop")
            page.reload()
        project.write({"story.yaml": f"{id_line}\n{FILES['story.yaml']}"})
        expect(page.get_by_role("banner")).to_contain_text("The Bakery", use_inner_text=True)
        assert_at(page, "shop" if is_curious else "start", key=False)
        project.write({"start.md": FILES["start.md"]})
        expect(page.locator("[data-problems]")).to_contain_text("There is no chapter bed.md")
        project.write({"bed.md": FILES["bed.md"]})
        assert_chapter(page, "shop" if is_curious else "start")
        if is_curious:
            expect(notices(page).filter(has_text="began before the story had game:key")).to_be_visible()

        assert "Press **Reset game**" in prose_of(TUTORIAL).replace("\n", " ")
        reset(page)
        expect(button(page, "Restart")).to_have_count(0)
        expect(page.get_by_text("The door is locked.")).to_be_visible()
        solve(page, [step for step in RECIPE if step in FILES["start.md"]])
        follow(page, "Open the shop")
        page.reload()
        assert_at(page, "shop", key=True)
        reset(page)
        link(page, "Go back to bed").click()
        assert_at(page, "bed", key=False)
