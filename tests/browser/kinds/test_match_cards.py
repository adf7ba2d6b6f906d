"""Dragging, pressing and hearing the cards of a match."""

import re

import pytest
from playwright.sync_api import expect
from support.game import announcement
from support.kinds import SAMPLES, card, pair_up, partners_given, press
from support.pointers import Finger
from support.reader import assert_state, button, centre, paragraphs, part, scroll_position, settle
from support.samples import picture

MATCH = SAMPLES["match"]
PHONE = {"has_touch": True, "viewport": {"width": 360, "height": 640}}


def match(*lines, options=""):
    return "\n".join([f'{{match "Pair them" {options}}}', *lines, "{endmatch}\n"])


def carry(pointer, source, target):
    pointer.move(*centre(source))
    pointer.down()
    pointer.move(*centre(target), steps=4)


def rows(page):
    names = "lists => lists.map(list => [...list.children].map(card => card.dataset.name))"
    return page.locator("[data-side]").evaluate_all(names)


def test_a_mouse_carries_either_side_and_escape_or_a_miss_cancels(read):
    page = read(MATCH.source())
    carry(page.mouse, card(page, "Heron"), card(page, "fish"))
    expect(page.locator("[data-target]")).to_have_attribute("data-name", "fish")
    page.mouse.up()
    carry(page.mouse, card(page, "grass"), card(page, "Vole"))
    page.mouse.up()
    carry(page.mouse, card(page, "mice"), card(page, "Owl"))
    press(page, "Escape")
    page.mouse.up()
    carry(page.mouse, card(page, "mice"), card(page, "gravel"))
    page.mouse.up()
    assert partners_given(page) == {"Heron": "fish", "Vole": "grass"}
    expect(page.locator("[aria-pressed=true], [data-dragging], [data-target]")).to_have_count(0)

    pair_up(page, {"mice": "Owl"})
    MATCH.check(page)
    assert_state(page, "solved")
    carry(page.mouse, card(page, "gravel"), card(page, "Owl"))
    expect(page.locator("[data-dragging]")).to_have_count(0)


@pytest.mark.parametrize("partners", [20, 2], ids=["pairs", "categories"])
@pytest.mark.sweep
def test_a_finger_scrolls_the_page_taps_and_carries_past_the_windows_edge(
    project, site, new_context, partners
):
    project.build(match(*(f"Thing {n} -> Partner {n % partners}" for n in range(20))) + paragraphs())
    page = new_context(**PHONE).new_page()
    page.goto(site)
    finger, (things, offered) = Finger(page), rows(page)
    for name in (things[0], offered[1]):
        card(page, name).tap()

    x, y = centre(part(card(page, offered[0]), "grip"))
    finger.move(x, y)
    finger.down()
    finger.move(90, 635, steps=4)
    expect(card(page, things[-1])).to_be_in_viewport(ratio=1)
    finger.move(90, 400)
    settle(page)
    assert centre(part(card(page, offered[0]), "grip"))[1] == pytest.approx(400, abs=2)
    finger.move(*centre(card(page, things[-1])))
    settle(page)
    finger.move(*centre(card(page, things[-1])))
    finger.up()
    expect(card(page, things[-1])).to_have_accessible_name(f"{things[-1]}: {offered[0]}")

    before = scroll_position(page)
    finger.move(*centre(part(card(page, things[-4]), "label")))
    finger.down()
    finger.move(finger.x, finger.y + 150, steps=5)
    finger.up()
    page.wait_for_function("before => scrollY < before - 50", arg=before)
    assert partners_given(page) == {things[0]: offered[1], things[-1]: offered[0]}


def test_a_partner_moves_unless_it_is_a_category_and_every_change_is_announced(read):
    categories = match("Pike -> wet", "Eel -> wet", "![A vole](vole.svg) -> dry")
    page = read({"start.md": MATCH.source() + categories, "vole.svg": picture()})
    pairs, sorting = page.locator("[data-puzzle]").all()
    pair_up(pairs, {"Heron": "fish", "Owl": "fish"})
    assert partners_given(pairs) == {"Owl": "fish"}
    assert set(announcement(page).text_content().split(". ")) == {"Heron: No partner yet", "Owl: fish"}
    expect(card(pairs, "fish")).to_have_accessible_description("Owl")
    pair_up(pairs, {"fish": "Owl"})
    assert partners_given(pairs) == {}

    card(pairs, "Owl").press("Space")
    expect(card(pairs, "Owl")).to_have_attribute("aria-pressed", "true")
    press(page, "Escape")
    expect(card(pairs, "Owl")).to_have_attribute("aria-pressed", "false")

    pair_up(sorting, {"Pike": "wet", "Eel": "wet", "A vole": "dry"})
    button(sorting, "Check answer").click()
    assert_state(sorting, "solved")


def test_neither_the_source_nor_a_shuffle_lines_the_pairs_up(project, read):
    page = read("".join(match(f"A{n} -> a{n}", f"B{n} -> b{n}") for n in range(12)))
    in_source = re.findall(r'<li data-name="(\w+)"', project.page.read_text("utf-8"))
    for names in (in_source, [name for side in rows(page) for name in side]):
        assert [name.lower() for name in names[::4]] == names[3::4]
    assert {name[0] for name in in_source[::4]} == {"A", "B"}


@pytest.mark.parametrize("count", [12, 20])
@pytest.mark.sweep
def test_partners_stay_in_reach_of_a_long_column_of_pictures_and_an_unpaired_one_is_shown(read, page, count):
    page.set_viewport_size({"width": 390, "height": 844})
    pairs = "".join(f"![Bird {number}]({number}.svg) -> nest {number}\n" for number in range(count))
    pictures = {f"{number}.svg": picture(120, 100 + number) for number in range(count)}
    read({"start.md": f'{{match "Whose?"}}\n{pairs}{{endmatch}}', **pictures})
    things, partners = (side.get_by_role("button") for side in page.locator("[data-side]").all())
    things.last.click()
    expect(partners.last).to_be_in_viewport(ratio=1)
    # Twenty do not fit the window, but the first is a short scroll away, and not back at the top.
    if count == 20:
        page.mouse.wheel(0, -600)
    expect(partners.first).to_be_in_viewport(ratio=1)
    for row in range(1, count):
        things.nth(row).press("Enter")
        partners.nth(row).press("Enter")
    button(page, "Check answer").click()
    name = things.first.get_attribute("aria-label")
    expect(part(page, "feedback")).to_have_text(f"Finish your answer first. {name}")
    expect(things.first).to_be_in_viewport(ratio=1)
