"""How much of a file an import has carried over."""

from typing import NamedTuple


class Share(NamedTuple):
    carried: int
    changed: int
    """Of those that were carried over."""
    total: int
    things: str
    """What they are called."""
