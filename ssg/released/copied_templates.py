"""A theme may hold a copy of any template of any release, and nothing but its text says which."""

from collections.abc import Callable

from ssg.render.theme import Theme


def has_own_header(theme: Theme, render_page: Callable[[], bytes]) -> bool:
    """Whether the theme's header lacks the bar, so that the game's controls need one of their own."""
    return (
        theme.replaces("page.html") or theme.replaces("header.html")
    ) and b" data-bar>" not in render_page()


def counts_its_chapters(theme: Theme) -> bool:
    """Whether the theme's own book numbers the chapters as it lists them, so that they cannot be mixed."""
    return any(b"in book.sections" in (folder / "paper/book.html").content() for folder in theme.folders[:-1])
