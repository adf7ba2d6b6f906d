"""The preview follows the typing, keeps the game, and lets a story reach nothing of the editor's."""

import pytest
from playwright.sync_api import expect
from support.servers import static_host

pytestmark = pytest.mark.sweep

STORY = {
    "story.yaml": "id: a\nautostart: true\nvariables: {coins: 2}\ntimer: {minutes: 0.01, to: late.md}",
    "start.md": '# Quay\n\n{reveal "Buy a pie" set game:coins -= 2}\nYum.\n{endreveal}\n\n'
    '{choice "Sail" to home.md if game:coins > 0}\n\nYou have {game:coins}.',
    "home.md": "---\nending: win\n---\n# Home",
    "late.md": "---\nending: lose\n---\n# Late",
}


def test_it_follows_the_typing_and_keeps_the_game(edit):
    author = edit(STORY)
    entries = author.page.evaluate("history.length")
    author.preview.get_by_role("button", name="Buy a pie").click()
    author.type(" Gulls cry.")
    expect(author.preview.get_by_text("You have 0. Gulls cry.")).to_be_visible()
    author.type('\n\n{riddle "Who')
    expect(author.page.get_by_text("This is the last version that worked.")).to_be_visible()
    expect(author.preview.get_by_text("Gulls cry.")).to_be_visible()
    author.type('?"}\n{answer "me"}\n{endriddle}')
    expect(author.preview.get_by_role("group", name="Who?")).to_be_visible()
    # The timer would have run out long ago.
    expect(author.preview.get_by_text("You have 0.")).to_be_visible()
    author.press("Home")
    expect(author.preview.get_by_role("heading", name="Home")).to_be_visible()
    expect(author.text).to_be_focused()
    assert author.page.evaluate("history.length") == entries


def test_a_finding_leads_to_its_line_and_its_route_plays(edit):
    author = edit(STORY)
    author.press("Home")
    author.expect_verdict("A reader can get stuck")
    author.verdict.get_by_role("button").click()
    expect(author.text).to_be_focused()
    expect(author.page.locator("#tag-help")).to_contain_text("Reveal:")
    author.press("Play the route", author.problems)
    expect(author.preview.get_by_text("You have 0.")).to_be_visible()


def test_a_storys_script_reaches_nothing(edit, page, tmp_path):
    asked = []
    page.context.on("requestfinished", lambda request: asked.append(request.url))
    with static_host(tmp_path) as elsewhere:
        script = f"""<script>
          const tries = [() => parent.document.title, () => parent.localStorage.length,
            () => indexedDB.open("ssg-editor")];
          const reached = tries.filter(attempt => {{ try {{ attempt(); return true }} catch {{}} }});
          new Image().src = "{elsewhere}picture";
          const known = location.href + document.referrer + document.baseURI;
          document.querySelector("h1").append(` reached ${{reached.length}}`,
            known.includes("127.0.0.1") ? " and knows" : ".");
        </script>"""
        author = edit({"story.yaml": "html: true", "start.md": f"# It\n\n{script}"})
        expect(author.preview.get_by_role("heading", name="It reached 0.")).to_be_visible()
        assert [url for url in asked if url.startswith(elsewhere)] == []
