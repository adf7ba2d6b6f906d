"""One sample of every kind of puzzle, and how a reader plays it. `puzzle` is its locator."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from urllib.parse import quote

from support.game import game
from support.reader import STEPS, arrange, button, labels, part
from support.samples import picture

# The variables that the sample of `use` needs.
ITEMS = tuple(f"{item}: {{start: true, inventory: true}}" for item in ("spoon", "crowbar"))


@dataclass(frozen=True)
class Sample:
    """Each way of answering works from the puzzle's start, and stops short of checking."""

    kind: str
    body: str
    by_pointer: Callable
    by_keyboard: Callable
    # None for a kind that has no wrong answer.
    wrongly: Callable | None
    # None for a kind whose every answer is complete.
    incompletely: Callable | None
    work: Callable
    own_options: str = ""
    check_label: str = "Check answer"
    unlocks_puzzles: bool = True
    # Its name, if it is not the plain form of its kind.
    variant: str = ""
    variables: tuple[str, ...] = ()

    @property
    def not_rightly(self):
        return self.wrongly or self.incompletely

    @property
    def refusal(self):
        """The reply to that."""
        return "Try again" if self.wrongly else re.compile(r"^Finish your answer first\.")

    def story(self, text):
        """With no game, unless the kind cannot do without one."""
        return self.game(text) if self.variables else text

    def game(self, text):
        return game(text, "coins: 10", *self.variables)

    def source(self, options="", extra="", prompt="The trial"):
        """`extra` follows the body."""
        tag = " ".join(filter(None, [self.kind, f'"{prompt}"', self.own_options, options]))
        return "\n".join(filter(None, [f"{{{tag}}}", self.body, extra, f"{{end{self.kind}}}"])) + "\n"

    def check(self, puzzle):
        button(puzzle, self.check_label).first.click()


def puzzle_named(page, prompt="The trial"):
    return page.get_by_role("group", name=prompt, exact=True)


def tab_to(control):
    for _ in range(60):
        if control.evaluate("control => control === document.activeElement"):
            return
        control.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def fields(puzzle):
    return puzzle.locator("[data-board]").first.get_by_role("textbox")


def typed(puzzle):
    return fields(puzzle).evaluate_all("fields => fields.map(field => field.value)")


def click_and_type(text):
    def answer(puzzle):
        fields(puzzle).first.click()
        puzzle.page.keyboard.type(text)

    return answer


def tab_and_type(text):
    def answer(puzzle):
        tab_to(fields(puzzle).first)
        puzzle.page.keyboard.type(text)

    return answer


def _order_by_pointer(puzzle):
    for position, text in enumerate(STEPS):
        for _ in range(labels(puzzle).index(text) - position):
            button(puzzle, f"Move up {text}").click()


def _order_by_keyboard(puzzle):
    for position, text in enumerate(STEPS):
        for _ in range(labels(puzzle).index(text) - position):
            tab_to(button(puzzle, f"Move up {text}"))
            press(puzzle.page, "Enter")


def _order_wrongly(puzzle):
    shown = labels(puzzle)
    orders = (STEPS[::-1], [*STEPS[1:], STEPS[0]])
    arrange(puzzle, next(order for order in orders if order != shown))


def pick(puzzle, text):
    part(puzzle, "option").get_by_text(text, exact=True).click()


def _pick_by_keyboard(puzzle):
    tab_to(puzzle.get_by_role("radio").first)
    press(puzzle.page, "ArrowDown")


def _picked(puzzle):
    return [radio.is_checked() for radio in puzzle.get_by_role("radio").all()]


GRID = """\
{category "Stall" ordered "1" "2" "3"}
{category "Baker" "Olga" "Piet" "Runa"}
{category "Loaf" "rye" "spelt" "oat"}
{clue Olga = 2 "Olga has the middle stall."}
{clue Piet > Olga "Piet stands further along than Olga."}
{clue Runa = rye "Runa bakes the rye."}
{clue Piet = oat "Piet swears by oats."}"""
BAKERS = ("1 Runa", "2 Olga", "3 Piet")
LOAVES = ("1 rye", "2 spelt", "3 oat")


def cell(puzzle, terms):
    """The grid's cell where two terms meet, given as "1 Runa"."""
    one, other = terms.split()
    return puzzle.get_by_role("button", name=re.compile(f"^({one}, {other}|{other}, {one}):"))


def mark_no(puzzle, *cells):
    for terms in cells:
        cell(puzzle, terms).click()


def mark_yes(puzzle, *cells):
    for terms in cells:
        cell(puzzle, terms).click(click_count=2)


def marks(puzzle):
    """What each marked cell announces, by its terms in alphabetical order."""
    names = puzzle.locator("[data-cell]").evaluate_all("cells => cells.map(cell => cell.ariaLabel)")
    pairs = (name.split(": ") for name in names)
    return {" ".join(sorted(terms.split(", "))): mark for terms, mark in pairs if mark != "Not marked"}


def _grid_by_keyboard(puzzle):
    yes = ("Space", "Enter")
    right, left, down = "ArrowRight", "ArrowLeft", "ArrowDown"
    tab_to(cell(puzzle, "1 Olga"))
    press(puzzle.page, right, right, *yes, down, left, left, *yes, down, right, *yes)
    press(puzzle.page, "Tab", *yes, down, right, *yes, down, right, *yes)


def symbol(puzzle, row, name):
    """A crossing's button, in the "Top" or "Bottom" row."""
    return button(puzzle.get_by_role("group", name=f"{row} row"), name)


def listed_pairs(puzzle):
    names = "pairs => pairs.map(pair => [...pair.children].map(symbol => symbol.ariaLabel))"
    return puzzle.locator("[data-pair-of-symbols]").evaluate_all(names)


def join(puzzle, top, bottom):
    symbol(puzzle, "Top", top).click()
    symbol(puzzle, "Bottom", bottom).click()


def _rule_and_type(text):
    def answer(puzzle):
        join(puzzle, *listed_pairs(puzzle)[0])
        click_and_type(text)(puzzle)

    return answer


def _crossing_by_keyboard(puzzle):
    for row, name in zip(("Top", "Bottom"), listed_pairs(puzzle)[0], strict=True):
        symbols = puzzle.get_by_role("group", name=f"{row} row").get_by_role("button")
        names = [one.get_attribute("aria-label") for one in symbols.get_by_role("img").all()]
        tab_to(symbols.first)
        press(puzzle.page, *["ArrowRight"] * names.index(name), "Space")
    tab_and_type("208")(puzzle)


def _ruling(puzzle):
    return typed(puzzle), puzzle.locator("[data-lines]").get_attribute("d")


def sheet_offset(puzzle):
    """How many nudges the tracing sheet lies right of and below its place."""
    transform = puzzle.locator("[data-sheet][transform]").get_attribute("transform")
    return tuple(int(units) / 11 for units in re.findall(r"-?\d+", transform))


def ways_to(puzzle, x=0, y=0):
    """The nudges that take the sheet to this offset."""
    now_x, now_y = map(int, sheet_offset(puzzle))
    counts = {"left": now_x - x, "right": x - now_x, "up": now_y - y, "down": y - now_y}
    return [way for way, count in counts.items() for _ in range(count)]


def nudge_to(puzzle, x=0, y=0):
    for way in ways_to(puzzle, x, y):
        button(puzzle, f"Nudge {way}").click()


def _overlay_by_keyboard(puzzle):
    tab_to(button(puzzle, "Nudge left"))
    press(puzzle.page, *(f"Arrow{way.title()}" for way in ways_to(puzzle)))


def _choose(role, *names):
    def answer(puzzle):
        for name in names:
            puzzle.get_by_role(role, name=name, exact=True).click()

    return answer


def _tab_and_press(role, *names):
    def answer(puzzle):
        for name in names:
            tab_to(puzzle.get_by_role(role, name=name, exact=True))
            press(puzzle.page, "Space")

    return answer


def ticked(puzzle):
    return [box.is_checked() for box in puzzle.get_by_role("checkbox").all()]


def chosen_item(puzzle):
    return part(puzzle, "option").filter(has=puzzle.page.locator(":checked")).all_text_contents()


def pressed_keys(puzzle):
    return puzzle.get_by_role("status", name="Keys pressed").text_content()


DIETS = {"Heron": "fish", "Vole": "grass", "Owl": "mice"}


def card(puzzle, name):
    """A match's button, on either side."""
    return puzzle.get_by_role("button", name=re.compile(f"^{re.escape(name)}(:|$)"))


def pair_up(puzzle, pairs):
    for pair in pairs.items():
        for name in pair:
            card(puzzle, name).click()


def partners_given(puzzle):
    """What each thing that has a partner announces as its own."""
    things = puzzle.get_by_role("list", name="To match").get_by_role("button")
    pairs = (name.split(": ") for name in things.evaluate_all("all => all.map(one => one.ariaLabel)"))
    return {thing: partner for thing, partner in pairs if partner != "No partner yet"}


def _match_by_keyboard(puzzle):
    """The focus crosses to the other side by itself, so only the arrows are needed to get about."""
    tab_to(puzzle.get_by_role("list", name="To match").get_by_role("button").first)
    for name in (name for pair in DIETS.items() for name in pair):
        row = "button => [...button.closest('ul').children].indexOf(button.parentElement)"
        rows = card(puzzle, name).evaluate(row) - puzzle.locator(":focus").evaluate(row)
        press(puzzle.page, *["ArrowDown" if rows > 0 else "ArrowUp"] * abs(rows), "Enter")


def gaps(puzzle):
    return puzzle.locator("[data-board]").first.get_by_label(re.compile(r"^Gap \d+$"))


def fill_gaps(puzzle, *texts):
    for gap, text in zip(gaps(puzzle).all(), texts, strict=False):
        (gap.select_option if gap.evaluate("gap => gap.matches('select')") else gap.fill)(text)


def gap_texts(puzzle):
    return gaps(puzzle).evaluate_all("gaps => gaps.map(gap => gap.value)")


def _gaps_by_keyboard(puzzle):
    for gap, text in zip(gaps(puzzle).all(), ("dawn", "12"), strict=True):
        tab_to(gap)
        puzzle.page.keyboard.type(text)


LOG = "We sailed at [[dawn|sunrise]] with [[12]] aboard."
_FILLING = {
    "by_pointer": lambda puzzle: fill_gaps(puzzle, "dawn", "12"),
    "by_keyboard": _gaps_by_keyboard,
    "wrongly": lambda puzzle: fill_gaps(puzzle, "dusk", "12"),
    "incompletely": lambda puzzle: fill_gaps(puzzle, "dawn"),
    "work": gap_texts,
}
_MAP = f"data:image/svg+xml,{quote(picture(300, 150))}"


WEATHER = {"cloud": "It floats.", "dew": "It wets the grass."}


def clue(puzzle, text):
    return puzzle.get_by_role("button", name=re.compile(re.escape(text)))


def write_in(puzzle, *words):
    """Under the clues of `WEATHER`, in their order."""
    for text, word in zip(WEATHER.values(), words, strict=False):
        clue(puzzle, text).click()
        press(puzzle.page, "Home")
        puzzle.page.keyboard.type(word)


def _crossword_by_keyboard(puzzle):
    """Tab goes on to the other word."""
    tab_to(puzzle.locator('[data-square][tabindex="0"]'))
    for _ in WEATHER:
        said = puzzle.locator("[data-current] [data-linked]").text_content()
        press(puzzle.page, "Home")
        puzzle.page.keyboard.type(next(word for word, text in WEATHER.items() if text in said))
        press(puzzle.page, "Tab")


BIRDS = ("heron", "wren")


def letter_at(puzzle, row, column):
    return puzzle.get_by_role("button", name=re.compile(f", row {row}, column {column}$"))


def ends_of(puzzle, word):
    """The row and the column of its first letter and of its last, found by reading the grid."""
    names = puzzle.locator("[data-letter]").evaluate_all("all => all.map(one => one.ariaLabel)")
    grid = {tuple(map(int, re.findall(r"\d+", name[1:]))): name[0] for name in names}
    [ends] = [
        (line[0], line[-1])
        for (row, column), (down, across) in product(grid, product((-1, 0, 1), repeat=2))
        for line in [[(row + down * step, column + across * step) for step in range(len(word))]]
        if "".join(grid.get(square, " ") for square in line) == word.upper()
    ]
    return ends


def find_words(puzzle, *words):
    for end in (end for word in words for end in ends_of(puzzle, word)):
        letter_at(puzzle, *end).click()


def found_words(puzzle):
    return puzzle.locator("[data-sought][data-found] > span").all_text_contents()


def _wordsearch_by_keyboard(puzzle):
    tab_to(letter_at(puzzle, 1, 1))
    row = column = 1
    for to_row, to_column in [end for word in BIRDS for end in ends_of(puzzle, word)]:
        ways = {
            "Down": to_row - row,
            "Up": row - to_row,
            "Right": to_column - column,
            "Left": column - to_column,
        }
        press(puzzle.page, *(f"Arrow{way}" for way, count in ways.items() for _ in range(count)), "Space")
        row, column = to_row, to_column


def _typing(right, wrong, incomplete):
    return {
        "by_pointer": click_and_type(right),
        "by_keyboard": tab_and_type(right),
        "wrongly": click_and_type(wrong),
        "incompletely": click_and_type(incomplete),
        "work": typed,
    }


SAMPLES = {
    sample.variant or sample.kind: sample
    for sample in (
        Sample(
            "order",
            "\n".join(STEPS),
            by_pointer=_order_by_pointer,
            by_keyboard=_order_by_keyboard,
            wrongly=_order_wrongly,
            incompletely=None,
            work=labels,
            check_label="Check order",
            unlocks_puzzles=False,
        ),
        Sample(
            "lock",
            "Four brass wheels.",
            **_typing("2958", "2959", " "),
            own_options='code "2958"',
            check_label="Unlock",
        ),
        Sample(
            "riddle",
            'I shrink while I give light.\n{answer "candle"}',
            **_typing("candle", "lamp", " "),
        ),
        Sample(
            "pick",
            "One of these cannot fly.\n{option}\nHeron\n{option correct}\nKiwi\n{option}\nSwift",
            by_pointer=lambda puzzle: pick(puzzle, "Kiwi"),
            by_keyboard=_pick_by_keyboard,
            wrongly=lambda puzzle: pick(puzzle, "Swift"),
            incompletely=lambda puzzle: None,
            work=_picked,
        ),
        Sample("cryptogram", "Feed the hens.", **_typing("feed the hens", "feed the henx", "feed")),
        Sample(
            "grid",
            GRID,
            by_pointer=lambda puzzle: mark_yes(puzzle, *BAKERS, *LOAVES),
            by_keyboard=_grid_by_keyboard,
            wrongly=lambda puzzle: mark_yes(puzzle, *BAKERS, "1 oat", "2 spelt", "3 rye"),
            incompletely=lambda puzzle: mark_yes(puzzle, "2 Olga"),
            work=marks,
        ),
        Sample(
            "crossing",
            "The bookplate is covered in small figures.",
            by_pointer=_rule_and_type("208"),
            by_keyboard=_crossing_by_keyboard,
            wrongly=_rule_and_type("280"),
            incompletely=_rule_and_type("20"),
            work=_ruling,
            own_options='number "208"',
        ),
        Sample(
            "overlay",
            "The harbour master keeps the tide tables in a drawer.",
            by_pointer=nudge_to,
            by_keyboard=_overlay_by_keyboard,
            wrongly=lambda puzzle: nudge_to(puzzle, 1, 0),
            incompletely=lambda puzzle: None,
            work=sheet_offset,
            own_options='chain "HEART"',
        ),
        Sample(
            "use",
            "The grate is rusted in.",
            by_pointer=_choose("radio", "crowbar"),
            by_keyboard=_pick_by_keyboard,
            wrongly=_choose("radio", "spoon"),
            incompletely=lambda puzzle: None,
            work=chosen_item,
            own_options="item game:crowbar",
            variables=ITEMS,
        ),
        Sample(
            "lock",
            "Four worn buttons.",
            by_pointer=_choose("button", *"↑↑→"),
            by_keyboard=_tab_and_press("button", *"↑↑→"),
            wrongly=_choose("button", *"↑→↑"),
            incompletely=_choose("button", "↑"),
            work=pressed_keys,
            own_options='code "↑↑→" keypad "↑ ↓ ← →"',
            variant="keypad",
            check_label="Unlock",
        ),
        Sample(
            "match",
            "\n".join(f"{thing} -> {partner}" for thing, partner in DIETS.items()) + "\n-> gravel",
            by_pointer=lambda puzzle: pair_up(puzzle, DIETS),
            by_keyboard=_match_by_keyboard,
            wrongly=lambda puzzle: pair_up(puzzle, DIETS | {"Owl": "gravel"}),
            incompletely=lambda puzzle: pair_up(puzzle, {"Heron": "fish"}),
            work=partners_given,
        ),
        Sample(
            "crossword",
            "\n".join(f"{word} -> {text}" for word, text in WEATHER.items()),
            by_pointer=lambda puzzle: write_in(puzzle, *WEATHER),
            by_keyboard=_crossword_by_keyboard,
            wrongly=lambda puzzle: write_in(puzzle, "cloud", "dry"),
            incompletely=lambda puzzle: write_in(puzzle, "cloud"),
            work=typed,
        ),
        Sample(
            "wordsearch",
            "\n".join(BIRDS),
            by_pointer=lambda puzzle: find_words(puzzle, *BIRDS),
            by_keyboard=_wordsearch_by_keyboard,
            wrongly=None,
            incompletely=lambda puzzle: find_words(puzzle, "wren"),
            work=found_words,
        ),
        Sample("gaps", LOG, **_FILLING),
        Sample("gaps", f'{LOG}\n{{decoy "dusk"}}', **_FILLING, own_options="bank", variant="bank"),
        Sample(
            "pick",
            "{option correct}\nHeron\n{option}\nEmu\n{option correct}\nSwift",
            by_pointer=_choose("checkbox", "Swift", "Heron"),
            by_keyboard=_tab_and_press("checkbox", "Heron", "Swift"),
            wrongly=_choose("checkbox", "Heron"),
            incompletely=lambda puzzle: None,
            work=ticked,
            own_options="several",
            variant="several",
        ),
        Sample(
            "pick",
            "{option at 5 10 30 50}\nThe reef\n{option correct at 50 40 40 50}\nThe cove",
            by_pointer=_choose("radio", "The cove"),
            by_keyboard=_pick_by_keyboard,
            wrongly=_choose("radio", "The reef"),
            incompletely=lambda puzzle: None,
            work=_picked,
            own_options=f'on "{_MAP}" "A chart of the bay"',
            variant="on",
        ),
    )
}
