import pytest
from playwright.sync_api import expect
from support.game import assert_fits
from support.kinds import pick
from support.reader import assert_accessible, assert_state, button, part
from support.samples import picture

CRATES = [f"Crate {number}" for number in range(1, 13)]
FLAGS = {
    "start.md": """
        {pick "Which flag is square?"}
        {option}
        ![Long flag](long.svg)
        {option correct}
        ![Even flag](even.svg)
        {endpick}
        """,
    "long.svg": picture(200, 80),
    "even.svg": picture(100, 100),
}


def crates(options=""):
    tags = ["{option correct}", *(f'{{option because "{crate} is sealed."}}' for crate in CRATES[1:])]
    body = "".join(f"{tag}\n{crate}\n" for tag, crate in zip(tags, CRATES, strict=True))
    return f'{{pick "Which was opened?" {options}}}\n{body}{{endpick}}'


def shown(page):
    assert_state(page, "open")
    return [text.strip() for text in part(page, "option").all_inner_texts()]


@pytest.mark.parametrize("options", ["", "shuffled"])
@pytest.mark.sweep
def test_a_wrong_pick_shows_its_own_disqualifier(read, options):
    page = read(crates(options))
    for crate in ("Crate 7", "Crate 2", "Crate 7"):
        pick(page, crate)
        expect(page.get_by_text("is sealed.").filter(visible=True)).to_have_count(0)
        button(page, "Check answer").click()
        expect(part(page, "feedback")).to_have_text(f"Try again {crate} is sealed.")
    pick(page, "Crate 1")
    button(page, "Check answer").click()
    assert_state(page, "solved")


def test_options_keep_their_written_order(read):
    assert shown(read(crates())) == CRATES


def test_a_shuffle_lasts_for_one_session(read, site, new_context):
    page = read(crates("shuffled"))
    order = shown(page)
    assert order != CRATES
    assert sorted(order) == sorted(CRATES)
    pick(page, "Crate 3")
    button(page, "Start over").click()
    page.reload()
    assert shown(page) == order

    later = new_context().new_page()
    later.goto(site)
    assert shown(later) != order


@pytest.mark.sweep
def test_enlarge_shows_one_picture_larger_without_picking_it(read, page):
    page.set_viewport_size({"width": 320, "height": 640})
    read(FLAGS)
    dialog = page.get_by_role("dialog", name="Enlarge")
    for name in ("Long flag", "Even flag"):
        small = part(page, "option").get_by_role("img", name=name).bounding_box()
        button(page, f"Enlarge {name}").click()
        large = dialog.get_by_role("img")
        expect(large).to_have_accessible_name(name)
        page.wait_for_function("picture => picture.naturalWidth > 0", arg=large.element_handle())
        assert large.bounding_box()["width"] > 2 * small["width"]
        assert_fits(page)
        page.keyboard.press("Escape")
        expect(button(page, f"Enlarge {name}")).to_be_focused()
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)

    page.get_by_role("img", name="Even flag").click()
    button(page, "Check answer").click()
    assert_state(page, "solved")
    button(page, "Enlarge Long flag").click()
    assert_accessible(page)
    button(dialog, "Close").click()
    expect(dialog).to_be_hidden()
