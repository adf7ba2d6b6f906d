import pytest
from playwright.sync_api import expect
from support.game import assert_accessible_now, assert_at, back, follow, game_button, pick, stage
from support.reader import button, link
from support.rooms import FILES, room
from support.samples import picture

PLAIN = """{scene "study.svg" "A cell"}
{spot "The wall" at 0 0 50 100}
It keeps the shape.
{spot "The nucleus" at 30 30 30 30}
It gives the orders.
{endscene}"""


def press_at(page, x, y):
    box = page.get_by_role("img", name="A ").first.bounding_box()
    page.mouse.click(box["x"] + box["width"] * x / 100, box["y"] + box["height"] * y / 100)


@pytest.mark.parametrize(("width", "language"), [(320, "en"), (1920, "he")])
def test_spots_lie_where_they_are_written_even_below_an_open_passage(read, page, width, language):
    page.set_viewport_size({"width": width, "height": 900})
    pick(read(room(extra=f"language: {language}")), "The jar")
    drawing, desk = (
        page.get_by_role("img", name="A study").bounding_box(),
        link(page, "The desk").bounding_box(),
    )
    left, top = (desk["x"] - drawing["x"]) / drawing["width"], (desk["y"] - drawing["y"]) / drawing["height"]
    shares = [left, top, desk["width"] / drawing["width"], desk["height"] / drawing["height"]]
    assert shares == pytest.approx([0.05, 0.58, 0.31, 0.33], abs=0.005)
    pin = button(page, "A pin").bounding_box()
    assert min(pin["width"], pin["height"]) >= 24
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_passage_stays_until_another_opens_or_the_reader_leaves(read):
    page = read(room())
    pick(page, "The curtain")
    expect(button(page, "The curtain")).to_have_count(0)
    expect(page.get_by_text("A key drops")).to_be_in_viewport()
    page.reload()
    expect(page.get_by_text("A key drops")).to_be_visible()
    pick(page, "The jar")
    expect(page.get_by_text("A key drops")).to_be_hidden()
    follow(page, "The desk", "Step back")
    expect(page.get_by_text("You count")).to_be_hidden()


def test_a_spot_gives_once_and_back_takes_it_away(read):
    page = read(room())
    pick(page, "The jar", "The jar", "A pin", "The jar")
    assert_at(page, "start", coins=1)
    for _ in range(3):
        back(page)
    assert_at(page, "start", coins=0)
    expect(page.get_by_text("You count")).to_be_hidden()


def test_the_first_press_starts_the_game(read):
    page = read(room(autostart=False))
    pick(page, "The jar")
    expect(page.get_by_text("You count 1 coins")).to_be_visible()


def test_the_keyboard_goes_on_from_a_passage_to_the_next_spot(read):
    page = read(room())
    button(page, "The curtain").focus()
    expect(page.locator("[data-spot-name]")).to_have_text("The curtain")
    page.keyboard.press("Enter")
    expect(page.locator("[data-revealed]:visible")).to_be_focused()
    page.keyboard.press("Tab")
    expect(button(page, "The jar")).to_be_focused()
    assert_accessible_now(page)


def test_show_places_outlines_them_in_every_chapter(read):
    def outline():
        return link(page, "The desk").locator("..").evaluate("area => getComputedStyle(area).outlineStyle")

    page = read(room())
    assert outline() == "none"
    pick(page, "Show places")
    follow(page, "The desk", "Step back")
    expect(button(page, "Show places")).to_have_attribute("aria-pressed", "true")
    assert outline() == "dashed"


def test_a_scene_that_changes_nothing_leaves_a_book_a_book(read):
    page = read({"1.md": PLAIN, "2.md": "Done.", "study.svg": FILES["study.svg"]})
    press_at(page, 10, 50)
    expect(page.get_by_text("It keeps the shape.")).to_be_visible()
    press_at(page, 40, 50)
    expect(page.get_by_text("It gives the orders.")).to_be_visible()
    expect(page.get_by_text("It keeps the shape.")).to_be_hidden()
    expect(game_button(page, "Back")).to_have_count(0)
    follow(page, "Next", "Previous")
    expect(page.get_by_text("It gives the orders.")).to_be_hidden()


def test_a_gate_waits_for_a_puzzle_behind_a_spot(read):
    source = PLAIN.replace("It keeps the shape.", '{lock "A" code "1"}\n{endlock}')
    page = read(
        {"1.md": source, "2.md": "Done.", "study.svg": FILES["study.svg"], "story.yaml": "gated: true"}
    )
    expect(link(page, "Next")).to_be_disabled()
    button(page, "The wall").press("Enter")
    stage(page).get_by_role("textbox").fill("1")
    pick(page, "Unlock", "The nucleus")
    expect(link(page, "Next")).to_be_enabled()


def test_without_javascript_they_are_a_numbered_list(project, site, new_context):
    project.build(room())
    page = new_context(java_script_enabled=False).new_page()
    page.goto(site)
    items = page.locator("[data-scene] li:visible")
    assert [text.strip() for text in items.all_inner_texts()] == ["The desk", "The jar", "A pin"]
    assert items.first.bounding_box()["y"] > page.locator("img:visible").bounding_box()["y"] + 300
    items.first.locator("a").click()
    assert "The drawer" in page.locator("main").inner_text()


def test_a_tall_picture_fits_the_window(read, page):
    page.set_viewport_size({"width": 1920, "height": 950})
    read(room({"study.svg": picture(600, 900)}))
    box, desk = page.get_by_role("img", name="A study").bounding_box(), link(page, "The desk").bounding_box()
    assert box["height"] < 760
    assert desk["x"] == pytest.approx(box["x"] + box["width"] * 0.05, abs=1)


def test_a_passage_stays_open_when_the_picture_changes(read):
    spots = """{spot "The chest" at 0 0 50 50}
{pick "Which lever?" set game:key = true}
{option correct}
Left
{option}
Right
{success}
It opens.
{endpick}"""
    scene = '{{scene "study.svg" "A chest, {}"}}\n{{include _spots.md}}\n{{endscene}}'.format
    source = f"{{if not game:key}}\n{scene('shut')}\n{{else}}\n{scene('open')}\n{{endif}}"
    source += "\n\n[On](desk.md) [Out](out.md)"
    page = read(room({"start.md": source, "_spots.md": spots}))
    pick(page, "The chest")
    page.get_by_role("radio", name="Left").check()
    assert_accessible_now(page)
    pick(page, "Check answer")
    expect(page.get_by_role("img", name="A chest, open")).to_be_visible()
    expect(page.get_by_text("It opens.").filter(visible=True)).to_be_in_viewport()


@pytest.mark.browser_context_args(has_touch=True, viewport={"width": 320, "height": 640})
def test_a_tap_within_a_small_spots_own_box_opens_it_and_one_inside_a_larger_keeps_its_margin(read):
    spots = {
        "Wall": "0 0 40 60",
        "Nail": "20 30 1 1",
        "Red": "50 80 3 4",
        "Green": "54 80 3 4",
        "Blue": "58 80 3 4",
    }
    scene = "".join(f'{{spot "{name}" at {box}}}\nThe {name} one.\n' for name, box in spots.items())
    page = read({"start.md": f'{{scene "a.svg" "A panel"}}\n{scene}{{endscene}}', "a.svg": picture(800, 500)})
    for name, x, y in [
        ("Red", 52.5, 82),
        ("Green", 56.5, 82),
        ("Blue", 59.5, 82),
        ("Nail", 23, 33),
        ("Red", 48, 82),
    ]:
        box = page.get_by_role("img").bounding_box()
        page.mouse.click(box["x"] + box["width"] * x / 100, box["y"] + box["height"] * y / 100)
        expect(page.get_by_text(f"The {name} one.")).to_be_visible()
    page.touchscreen.tap(box["x"] + box["width"] * 0.555, box["y"] + box["height"] * 0.82)
    expect(page.get_by_text("The Green one.")).to_be_visible()
