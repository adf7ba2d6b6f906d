"""The screens that layout is tried on, and ways to look at it."""

import itertools

from support.largest import GEOMETRY
from support.sweep import IS_SWEEP

WINDOWS = [(320, 568), (390, 844), (820, 1110), (1280, 720), (1920, 950)]
# German has the longest labels.
THEMES = {"base": "de", "paper": "en", "terminal": "fr", "noir": "en"}
# Every theme in every window. Each theme and each window also meets both sizes of text.
EVERY_PAIR = [
    (window, (100, 175)[(across + down) % 2], theme)
    for (across, window), (down, theme) in itertools.product(enumerate(WINDOWS), enumerate(THEMES))
]
# Every window and theme, and both sizes of text.
SOME_SCREENS = zip(
    WINDOWS, (175, 100, 100, 175, 100), ("base", "terminal", "noir", "paper", "terminal"), strict=True
)
SCREENS = EVERY_PAIR if IS_SWEEP else list(SOME_SCREENS)


def faults_in(locator):
    return locator.evaluate(GEOMETRY)


def is_in_view(locator):
    """Whether it can be seen, which it cannot behind the bar."""
    return locator.evaluate(
        """element => {
          const { left, top, width, height } = element.getBoundingClientRect();
          const ends = height < innerHeight * 0.7 ? [top + 4, top + height - 4] : [top + height / 2];
          return ends.every(y => element.contains(document.elementFromPoint(left + width / 2, y)));
        }"""
    )


def drawn(page):
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def press_at_the_bottom(page, control):
    """Presses a control that is the last thing in the window."""
    middle = control.evaluate(
        """control => {
          scrollBy(0, control.getBoundingClientRect().bottom - innerHeight + 2);
          const { left, top, width, height } = control.getBoundingClientRect();
          return [left + width / 2, top + height / 2];
        }"""
    )
    drawn(page)
    page.mouse.click(*middle)


def action(within, name):
    return within.locator(f'[data-action="{name}"]').first
