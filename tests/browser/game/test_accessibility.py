import pytest
from support.game import assert_accessible_now, assert_fits, follow, game, game_button, save_as, unlock
from support.reader import button, order_puzzle

LONG = "Marrow" * 10
EVERYTHING = f"""# The fair

{{set game:vigour += 5}}
You are {{game:name}}{{if game:coins > 5}}, and well off{{endif}}.

{{ask "Who are you?" into game:name}}
{{ask "Which pie?" into game:pie}}
{{chat me "Kit"}}
Baker: {LONG}
Kit: Quite.
{{endchat}}
{{draw}}
{{option}}
A drum.
{{option weight 2}}
A fiddle.
{{enddraw}}
{{reveal "Take the {LONG}" set game:basket = true}}
Heavy.
{{endreveal}}
{{lock "The till" code "72"}}
{order_puzzle(options="set game:coins += 1")}{{endlock}}
{{choice "Buy the {LONG}" to end.md if game:coins > 99 else "Too dear"}}
{{choice "Go home" to end.md}}
"""
STORY = game(
    {"start.md": EVERYTHING, "end.md": "---\nending: lose\n---\n# Home\n\nSupper is cold."},
    "coins: 10",
    f"name: {LONG}",
    "vigour: {type: percent, start: 30}",
    f"pie: {{type: dropdown, options: [leek, {LONG}], start: leek}}",
    f"basket: {{type: yesno, start: false, inventory: true, label: {LONG}}}",
    autostart=False,
)


def tour(page, check):
    """Runs a check before the game, with everything open, on each dialog and on the ending."""
    check(page)
    game_button(page, "Start game").click()
    button(page, f"Take the {LONG}").click()
    unlock(page, "72")
    check(page)
    dialog = save_as(page, LONG)
    check(page)
    button(dialog, f"Delete {LONG}").click()
    check(page)
    button(page, "Cancel").click()
    button(dialog, "Close").click()
    follow(page, "Go home")
    check(page)


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.sweep
def test_axe_finds_nothing(read, page, scheme):
    page.emulate_media(color_scheme=scheme)
    tour(read(STORY), assert_accessible_now)


def test_everything_fits_a_narrow_phone(read, page):
    page.set_viewport_size({"width": 320, "height": 640})
    read(STORY).locator("summary", has_text="Game state").click()
    tour(page, assert_fits)
