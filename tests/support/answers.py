"""How a reader enters a walkthrough's written answer, or gets it wrong. `lines` is that answer."""

import re
from collections.abc import Callable
from typing import NamedTuple

from support.kinds import letter_at, pair_up
from support.reader import arrange, button, part


class Entry(NamedTuple):
    """Both take (board, lines), start from an untouched board, and stop short of checking."""

    rightly: Callable
    wrongly: Callable | None


def _type(board, text):
    board.get_by_role("textbox").fill(text)


def _type_wrongly(board, lines):
    _type(board, "0" * len(lines[0]) if lines[0].strip("0") else "1" * len(lines[0]))


def _unlock(board, lines):
    if board.get_by_role("textbox").count():
        _type(board, lines[0])
    else:
        for key in lines[0].split():
            button(board, key).click()


def _unlock_wrongly(board, lines):
    if board.get_by_role("textbox").count():
        _type_wrongly(board, lines)
    else:
        _unlock(board, lines)
        board.locator("[data-key]").first.click()


def _pick(board, lines):
    for name in lines:
        box, radio = (board.get_by_role(role, name=name, exact=True) for role in ("checkbox", "radio"))
        box.or_(radio).check()


def _pick_wrongly(board, lines):
    """With several right options, or all, one fewer is wrong too."""
    _pick(board, lines[1:] or lines)
    if not lines[1:]:
        part(board, "option").locator("input:not(:checked):visible").first.check()


def _pairs(lines):
    return dict(line.split(" → ") for line in lines)


def _match_wrongly(board, lines):
    partners = board.locator("[data-side]").last.locator("[data-name]")
    names = partners.evaluate_all("cards => cards.map(card => card.dataset.name)")
    pair_up(board, {thing: names[names.index(partner) - 1] for thing, partner in _pairs(lines).items()})


def _fill(board, lines):
    for gap, line in zip(board.locator("[data-gap]").all(), lines, strict=True):
        (gap.select_option if gap.locator("option").count() else gap.fill)(line.split(" / ")[0])


def _fill_wrongly(board, lines):
    wrong = [*board.locator("[data-word]").all_text_contents(), "no such word"]
    _fill(board, [next(word for word in wrong if word not in lines[0].split(" / ")), *lines[1:]])


def _letters(lines):
    """The last line describes the key."""
    return [letter for letter in "".join(lines[:-1]) if letter.isalpha()]


def _decipher(board, letters):
    for cell, letter in zip(board.get_by_role("textbox").all(), letters, strict=True):
        if not cell.input_value():
            cell.fill(letter)


def _decipher_wrongly(board, lines):
    letters = [letter.lower() for letter in _letters(lines)]
    distinct = sorted(set(letters))
    _decipher(board, [distinct[distinct.index(letter) - 1] for letter in letters])


def _rows(lines):
    return [line.split(", ") for line in lines]


def _mark(board, rows):
    chooser = board.locator("[data-pair]")
    for first, *others in rows:
        for position, other in enumerate(others):
            if chooser.is_visible():  # A phone shows one pair of categories at a time.
                chooser.select_option(index=position)
            pair = "|".join(map(re.escape, (f"{first}, {other}", f"{other}, {first}"))).replace("/", r"\/")
            board.get_by_role("button", name=re.compile(f"^({pair}):")).click(click_count=2)


def _mark_wrongly(board, lines):
    rows = _rows(lines)
    _mark(board, [[rows[index - 1][0], *row[1:]] for index, row in enumerate(rows)])


def _lay_sheet(board, off_by):
    """The walkthrough says to line up the marks, so this goes by where they are drawn."""
    cross, ring = (mark.bounding_box() for mark in board.locator("[data-register]").all()[::2])
    for axis, size, less, more in (("x", "width", "left", "right"), ("y", "height", "up", "down")):
        while abs(gap := ring[axis] + ring[size] / 2 - cross[axis] - cross[size] / 2) > 1.5:
            board.get_by_role("button", name=f"Nudge {less if gap > 0 else more}").click()
            cross, ring = (mark.bounding_box() for mark in board.locator("[data-register]").all()[::2])
    for _ in range(off_by):
        board.get_by_role("button", name="Nudge left").click()


def _write_in(board, lines):
    for line in lines:
        number, arrow, word = line.split(" ", 2)
        board.locator(f'[data-name="{number} {"across" if arrow == "→" else "down"}"] button').click()
        board.page.keyboard.press("Home")
        board.page.keyboard.type(word)


def _write_in_wrongly(board, lines):
    _write_in(board, [*lines, lines[0][:-1] + ("z" if lines[0][-1] == "q" else "q")])


def _find(board, lines):
    for end in re.findall(r"\((\d+), (\d+)\)", " ".join(lines)):
        letter_at(board, *end).click()


ENTRIES = {
    "crossword": Entry(_write_in, _write_in_wrongly),
    "wordsearch": Entry(_find, None),
    "crossing": Entry(lambda board, lines: _type(board, lines[0]), _type_wrongly),
    "overlay": Entry(lambda board, _: _lay_sheet(board, 0), lambda board, _: _lay_sheet(board, 1)),
    "order": Entry(arrange, lambda board, lines: arrange(board, lines[::-1])),
    "lock": Entry(_unlock, _unlock_wrongly),
    "riddle": Entry(lambda board, lines: _type(board, lines[0].split(" / ")[0]), _type_wrongly),
    "pick": Entry(_pick, _pick_wrongly),
    "use": Entry(_pick, _pick_wrongly),
    "match": Entry(lambda board, lines: pair_up(board, _pairs(lines)), _match_wrongly),
    "gaps": Entry(_fill, _fill_wrongly),
    "cryptogram": Entry(lambda board, lines: _decipher(board, _letters(lines)), _decipher_wrongly),
    "grid": Entry(lambda board, lines: _mark(board, _rows(lines)), _mark_wrongly),
}
