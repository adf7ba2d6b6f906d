"""Tells when two builds of a page differ only within a few chapters.

The preview then swaps those in place, which is far quicker than loading a long story again.
"""

from collections.abc import Sequence

# Past this many, as after a change to the theme, a reload is as quick.
_MOST_CHAPTERS = 10
_CHAPTER = b'<noscript id="/chapter/'


def changed_chapters(before: Sequence[bytes], after: Sequence[bytes]) -> list[str] | None:
    """The new markup of each, from the pieces of two pages. None if anything else changed."""
    if len(before) != len(after):
        return None
    changed = [(was, now) for was, now in zip(before, after, strict=True) if was != now]
    is_swappable = all(was.startswith(_CHAPTER) and _id_of(was) == _id_of(now) for was, now in changed)
    return [now.decode() for _, now in changed] if is_swappable and len(changed) <= _MOST_CHAPTERS else None


def _id_of(stored: bytes) -> list[bytes]:
    return stored.split(b'"', 2)[:2]
