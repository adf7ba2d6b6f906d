import pytest
from support.reader import (
    STEPS,
    assert_chapter,
    assert_state,
    button,
    labels,
    link,
    order_puzzle,
    rearrange,
    solve,
)

STORY = {"start.md": order_puzzle() + "\n[Go out](porch.md)", "porch.md": "[Go in](start.md)"}


def leave_and_return(page):
    link(page, "Go out").click()
    assert_chapter(page, "porch")
    link(page, "Go in").click()


@pytest.mark.parametrize("interrupt", [lambda page: page.reload(), leave_and_return], ids=["reload", "leave"])
@pytest.mark.sweep
def test_arrangement_and_result_last_for_the_session(read, page, interrupt):
    order = rearrange(read(STORY))
    interrupt(page)
    assert labels(page) == order
    solve(page)
    interrupt(page)
    assert_state(page, "solved")
    assert labels(page) == STEPS


def test_a_new_browser_session_starts_afresh(read, page, new_context):
    button(read(order_puzzle(options="once")), "Check order").click()
    assert_state(page, "failed")
    # Cookies and localStorage outlive a session, so they come along.
    later = new_context(storage_state=page.context.storage_state()).new_page()
    later.goto(page.url)
    assert_state(later, "open")
    solve(later)


@pytest.mark.parametrize(
    "damage",
    [
        "text.slice(0, -3)",
        "'7'",
        "JSON.stringify({...JSON.parse(text), work: [0, 0, 9, 1]})",
        "JSON.stringify({...JSON.parse(text), hints: undefined})",
    ],
    ids=["truncated", "not-a-record", "unknown-items", "no-hint-count"],
)
def test_damaged_storage_leaves_a_playable_unspoilt_puzzle(read, page, damage):
    rearrange(read(order_puzzle(extra='{hint "Beans first."}')))
    assert page.evaluate("sessionStorage.length")
    page.evaluate(f"""for (const [key, text] of Object.entries(sessionStorage))
        sessionStorage.setItem(key, {damage})""")
    page.reload()
    assert_state(page, "open")
    assert sorted(labels(page)) == sorted(STEPS)
    assert not page.get_by_text("Beans first.").is_visible()
    solve(page)


@pytest.mark.parametrize(
    "script",
    [
        """for (const area of ["sessionStorage", "localStorage"])
            Object.defineProperty(window, area, {get() { throw new DOMException("", "SecurityError") }})""",
        """Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError") }""",
    ],
    ids=["blocked", "full"],
)
def test_play_goes_on_in_memory_without_storage(read, page, script):
    page.add_init_script(script)
    order = rearrange(read(STORY))
    leave_and_return(page)
    assert labels(page) == order
    solve(page)


def test_a_result_follows_its_puzzle_through_edits(read, page, project):
    solve(read(order_puzzle()))
    project.build(order_puzzle(["A", "B", "C"], prompt="Spell") + order_puzzle())
    page.goto(page.url + "?edited")
    assert_state(page.get_by_role("group", name="Spell"), "open")
    assert_state(page.get_by_role("group", name="Make coffee"), "solved")
    project.build(order_puzzle(STEPS[::-1]))
    page.goto(page.url + "-again")
    assert_state(page, "open")
