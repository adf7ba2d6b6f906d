"""Tells when two builds of a page differ only in the prose of some chapters.

The preview then swaps those in place, which is far quicker than loading a long story again.
"""

_HOLDER = b'<noscript id="/chapter/'
_END = b"</noscript>"
# Past this many, as after a change to the theme, a reload is as quick.
_MOST_CHAPTERS = 10


def reworded_chapters(before: bytes, after: bytes) -> list[tuple[int, str]] | None:
    """Each changed chapter's position in the page and its new markup. None if anything else changed."""
    old, new = before.split(_HOLDER), after.split(_HOLDER)
    if len(old) != len(new) or old[0] != new[0]:
        return None
    changes: list[tuple[int, str]] = []
    for position, (was, now) in enumerate(zip(old[1:], new[1:], strict=True)):
        if was == now:
            continue
        (old_rules, _, old_rest), (rules, markup, rest) = _split(was), _split(now)
        if (old_rules, old_rest) != (rules, rest) or len(changes) == _MOST_CHAPTERS:
            return None
        changes.append((position, markup.decode()))
    return changes


def _split(holder: bytes) -> tuple[bytes, bytes, bytes]:
    """Its id and rules, its markup, and whatever follows it. Neither attribute can hold a '."""
    rules, _, inside = holder.partition(b"'>")
    markup, _, rest = inside.partition(_END)
    return rules, markup, rest
