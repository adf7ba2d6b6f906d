import pytest
from playwright.sync_api import expect
from support.pointers import carry
from support.reader import assert_accessible, button, centre, labels, order_puzzle, settle, solve
from support.samples import picture, silence

PROSE = f"""# The kitchen

Some *stress*, `code`, a [link](2.md) and a {"very" * 25} long word.

> A saying.

| {" | ".join(["Ingredient"] * 8)} |
|{"---|" * 8}
| {" | ".join(["Cardamom"] * 8)} |

```
{"a wide line " * 20}
```

![A pond](pond.svg) ![Frogs](frogs.wav)

"""
STORY = {
    "story.yaml": "title: A morning at home\nauthor: A. Cook\nlinear: true",
    "1.md": PROSE
    + order_puzzle(extra='{hint "Beans first."}\n{success}\nIt smells good.')
    + order_puzzle(["A" * 60, "B", "C"], "once", prompt="Spell")
    + order_puzzle(["One", "Two", "Three"], prompt="Count"),
    "2.md": "Done.",
    "pond.svg": picture(width=2000),
    "frogs.wav": silence(),
}


def is_dark(page):
    colour = page.evaluate(r"getComputedStyle(document.body).backgroundColor.match(/\d+/g).map(Number)")
    return max(colour[:3]) < 128


def text_size(page):
    return page.get_by_text("Rain.").evaluate("prose => parseFloat(getComputedStyle(prose).fontSize)")


@pytest.mark.parametrize("system", ["light", "dark"])
def test_colours_follow_the_system_until_the_reader_switches(read, page, system):
    page.emulate_media(color_scheme=system)
    assert is_dark(read("Rain.")) == (system == "dark")
    button(page, "Dark mode").click()
    assert is_dark(page) == (system == "light")
    page.reload()
    assert is_dark(page) == (system == "light")
    expect(button(page, "Dark mode")).to_have_attribute("aria-pressed", str(system == "light").lower())


def test_text_size_changes_and_is_remembered(read, page):
    usual = text_size(read("Rain."))
    button(page, "Larger text").click()
    larger = text_size(page)
    page.reload()
    assert text_size(page) == larger > usual
    button(page, "Smaller text").click(click_count=2)
    assert text_size(page) < usual


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
@pytest.mark.sweep
def test_nothing_animates_for_a_reader_who_wants_less_motion(read, page, motion):
    page.emulate_media(reduced_motion=motion)
    first = labels(read(order_puzzle(extra="{success}\nIt smells good.")))[0]
    page.evaluate("""() => {
        window.seen = new Set();
        for (const type of ["transitionrun", "animationstart"]) addEventListener(type, () => seen.add(type));
        addEventListener("click", () => document.getAnimations().length && seen.add("glide"));
    }""")
    button(page, f"Move down {first}").click()
    settle(page)
    carry(page, page.mouse, 0, 2)
    settle(page)
    page.mouse.up()
    solve(page)
    settle(page)
    expected = set() if motion == "reduce" else {"glide", "transitionrun", "animationstart"}
    assert set(page.evaluate("[...seen]")) == expected


def test_a_narrow_phone_has_large_targets_and_no_sideways_scroll(read, page):
    page.set_viewport_size({"width": 320, "height": 640})
    read(STORY)
    targets = page.locator('button, nav a, [data-part="grip"]').filter(visible=True)
    for resize, times in [("Smaller text", 1), ("Larger text", 1), ("Larger text", 4)]:
        button(page, resize).click(click_count=times)
        sizes = targets.evaluate_all(
            "all => all.map(e => [Math.min(e.offsetWidth, e.offsetHeight), e.outerHTML])"
        )
        assert min(sizes)[0] >= 44, min(sizes)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.sweep
def test_axe_finds_nothing_in_any_state(read, page, scheme):
    page.emulate_media(color_scheme=scheme)
    solved, failed, retried = read(STORY).locator("[data-puzzle]").all()
    button(solved, "Hint").click()
    solve(solved)
    button(failed, "Check order").click()
    button(retried, "Check order").click()
    assert_accessible(page)
    button(page, "Contents").click()
    assert_accessible(page)


def test_two_tabs_agree_on_dark_mode_and_size(read, context, site):
    page = read("Hello.")
    other = context.new_page()
    other.goto(site)
    button(page, "Dark mode").click()
    expect(other.locator("html")).to_have_attribute("data-scheme", "dark")
    button(other, "Larger text").click()
    expect(page.locator("html")).to_have_css("--text-scale", "1.15")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-scheme", "dark")


@pytest.mark.parametrize("width", [360, 1280])
@pytest.mark.sweep
def test_changing_the_size_of_text_keeps_the_readers_place(read, page, width):
    page.set_viewport_size({"width": width, "height": 700})
    prose = "".join(f"Mile {mile}. {'The road went on. ' * 12}\n\n" for mile in range(60))
    read({"1.md": prose, "2.md": "Home."})
    place = page.get_by_text("Mile 30.")
    place.evaluate("place => place.scrollIntoView()")
    for name in ["Larger text"] * 4 + ["Smaller text"] * 5:
        page.mouse.click(*centre(button(page, name)))
        assert 20 < place.bounding_box()["y"] < 120
