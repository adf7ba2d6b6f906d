from playwright.sync_api import expect
from support.game import assert_value, back, game, row
from support.reader import button


def reveal(*assignments):
    return (
        '{reveal "Rummage" ' + " ".join(f"set game:{one}" for one in assignments) + "}\nThere.\n{endreveal}"
    )


def test_every_type_is_listed_within_its_limits_and_hidden_ones_are_not(read, page):
    page.set_viewport_size({"width": 600, "height": 800})
    variables = [
        "fed: false",
        "coins: {type: number, start: 1, max: 5}",
        "vigour: {type: percent, start: 30, label: Spring in the step}",
        "mule: {type: age, start: 3}",
        "name: Kit",
        "pie: {type: dropdown, options: [leek, plum], start: leek}",
        "luck: {type: number, start: 1, hidden: true}",
    ]
    changes = ["fed = yes", "coins += 9", "vigour += 90", "mule += 1.9", 'name = "Ines"', 'pie = "plum"']
    read(game(reveal(*changes, "luck = 2"), *variables))
    button(page, "Rummage").click()
    expect(row(page, "coins")).to_be_hidden()
    for name, held in {
        "fed": True,
        "coins": 5,
        "vigour": 100,
        "mule": 4,
        "name": "Ines",
        "pie": "plum",
    }.items():
        assert_value(page, name, held)
    page.get_by_text("Game state").click()
    expect(page.get_by_role("definition")).to_have_text(["Yes", "5", "100%", "4", "Ines", "plum"])
    expect(row(page, "vigour")).to_contain_text("Spring in the step")
    expect(row(page, "vigour").locator("meter")).to_have_js_property("value", 100)
    expect(page.get_by_role("complementary")).not_to_contain_text("luck")


def test_the_inventory_holds_what_is_true_or_above_zero_and_changes_are_announced(read):
    variables = [
        "basket: {type: yesno, start: false, inventory: true, label: Basket}",
        "eggs: {type: number, start: 2, inventory: true, label: Eggs}",
    ]
    page = read(game(reveal("basket = true", "eggs = 0"), *variables))
    carried = page.get_by_role("region", name="Inventory").get_by_role("term")
    status = page.get_by_role("complementary").get_by_role("status")
    expect(carried).to_have_text(["Eggs"])
    expect(status).to_be_empty()
    button(page, "Rummage").click()
    expect(carried).to_have_text(["Basket"])
    expect(status).to_have_text("Gained: Basket · Lost: Eggs")
    back(page)
    expect(carried).to_have_text(["Eggs"])
    expect(status).to_have_text("Lost: Basket · Eggs: 2")
