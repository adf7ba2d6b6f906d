"""What a build asks of the place where it runs. `native/host.py` and `browser.py` each fill in this table."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from ssg.diagnostics import Place, Problem
from ssg.prepared import Prepared

Spread = Callable[[Callable[[Any], Any], Sequence[Any]], Iterator[Any]]
"""Does some work on each task, and gives the results in order."""
PrepareRaster = Callable[[bytes, bool], Prepared]
"""Takes a picture, and whether it must keep every pixel. Raises `Unusable`."""
ToMathML = Callable[[str, bool, Mapping[str, str]], str]
"""Takes TeX, whether it is displayed, and macros. Raises `BadTeX`."""
Call = Callable[[str], str]
"""A JavaScript function from text to text. Raises `ScriptError`."""
WithScript = Callable[[str, Callable[[Call], Any]], Any]
"""Takes a script that comes to such a function, and some work that calls it. Gives the work's result."""


class BadTeX(Exception):
    """Its arguments are an offset in the TeX, and what is wrong there."""


class ScriptError(Exception):
    pass


class Store(Protocol):
    """Keeps results from one run to the next. It may lose them, but never gives back damaged ones."""

    def load(self, name: str, recipe: str) -> Iterator[bytes]:
        """The first blocks, or all, that this very program saved with this recipe."""

    def save(self, name: str, recipe: str, blocks: Iterable[bytes]) -> None: ...


class Host(NamedTuple):
    """Without any of these, it can still build a story of text and drawings."""

    in_processes: Spread = map
    """For Python's own work. That is a module's function, and all else can be pickled."""
    on_threads: Spread = map
    """For work that is mostly in native code."""
    store: Store | None = None
    with_script: WithScript | None = None
    prepare_raster: PrepareRaster | None = None
    to_mathml: ToMathML | None = None
    trusts_themes: bool = True
    """If not, their templates run in a sandbox."""
    show_progress: Callable[[str], None] = lambda _: None


def unsupported(what: str, place: Place) -> Problem:
    """For a service that the host lacks."""
    cure = "Take it out, or use ssg where it is installed on a computer."
    return Problem("unsupported", place, f"This copy of ssg cannot {what}.", cure)
