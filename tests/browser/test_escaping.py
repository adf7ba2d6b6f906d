import pytest
from playwright.sync_api import expect
from support.reader import assert_chapter, button, link, order_puzzle, part, solve


@pytest.mark.parametrize("text", ["</script>", "</noscript>", "<!--", "<!-- <script>"])
def test_markup_in_an_authors_text_is_shown_and_the_story_plays(read, page, text):
    extra = f'{{hint "Mind `{text}`"}}\n{{success}}\n[On](end.md)'
    read(
        {
            "story.yaml": f"title: 'Tale {text}'\nlabels:\n  That is right.: 'Yes {text}'",
            "start.md": order_puzzle([f"A `{text}`", "B", "C"], prompt=f"Sort `{text}`", extra=extra),
            "end.md": f"---\ntitle: 'End {text}'\n---\n```\n{text}\n```",
        }
    )
    assert f"Tale {text}" in page.title()
    expect(part(page, "prompt")).to_have_text(f"Sort {text}")
    button(page, "Hint").click()
    expect(part(page, "hint")).to_have_text(f"Mind {text}")
    solve(page, [f"A {text}", "B", "C"])
    expect(part(page, "feedback")).to_have_text(f"Yes {text}")
    link(page, "On").click()
    assert_chapter(page, "end")
    expect(page.get_by_role("heading", level=1)).to_have_text(f"End {text}")
    expect(page.locator("pre")).to_have_text(text)


@pytest.mark.parametrize("name", ["O'Brien", "R&amp;D", "<b>"])
def test_text_in_a_chapters_rules_arrives_as_it_was_written(read, page, name):
    start = f'{{choice "On" to end.md set game:name = "{name}"}}'
    read(
        {
            "story.yaml": "variables: {name: Nobody}\nautostart: true",
            "start.md": start,
            "end.md": "Hail, {game:name}.",
        }
    )
    page.get_by_text("On", exact=True).click()
    expect(page.locator("[data-chapter]")).to_contain_text(f"Hail, {name}.")
