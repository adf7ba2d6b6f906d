"""Build, check and print a story from Python. These write nothing and print nothing.

    result = build({"start.md": "Hello."})
    result.ok, result.files["index.html"], result.diagnostics

The keyword arguments are internal. The commands use them.
"""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ssg.diagnostics import Place, WrongCall
from ssg.pipeline import build_site
from ssg.render.page import Publishing
from ssg.reporting import as_json
from ssg.results import Diagnostic, Result
from ssg.runner import Runner
from ssg.source.volumes import Location
from ssg.stamps import self_named

if TYPE_CHECKING:
    from ssg.check.site import CheckResult

__all__ = ["build", "check", "paper"]

Source = str | os.PathLike[str] | Mapping[str, str | bytes] | Location
"""The path of a story or a shelf, or its files by their paths."""


def build(
    source: Source, *, strict: bool = False, media_folder: bool = False, runner: Runner | None = None
) -> Result:
    """The pages of `ssg build`."""
    result = Result(_located(source), "build", strict)
    publishing = Publishing(name_file=partial(self_named, command="build") if media_folder else None)
    with _gathering(result):
        result.pages = build_site(result.source, result.report, runner or _own_runner(), publishing).pages
    return result


def check(
    source: Source, *, strict: bool = False, seconds: float = 30, runner: Runner | None = None
) -> "CheckResult":
    """The findings and the verdict of `ssg check`."""
    from ssg.check.site import CheckResult  # A build loads only what it needs.

    result, runner = CheckResult(_located(source), strict), runner or _own_runner()
    with _gathering(result):
        result.play(build_site(result.source, result.report, runner, Publishing()), seconds, runner.host)
    return result


def paper(source: Source, *, players: Location | None = None, runner: Runner | None = None) -> Result:
    """The pages of `ssg print`."""
    from ssg.paper.editions import paper_pages

    result = Result(_located(source), "print", strict=False)
    with _gathering(result):
        pages = paper_pages(result.source, players, runner or _own_runner(), result.report)
        result.pages = {path: [page] for path, page in pages.items()}
    return result


def _located(source: Source) -> Location:
    if isinstance(source, Location):
        return source
    return Location.holding(source) if isinstance(source, Mapping) else Location(Path(source))


def _own_runner() -> Runner:
    if sys.platform == "emscripten":
        from ssg.browser import BROWSER

        return Runner(BROWSER)
    from ssg.native.host import NATIVE

    return Runner(NATIVE)


@contextmanager
def _gathering(result: Result) -> Iterator[None]:
    """Whatever goes wrong within becomes a diagnostic."""
    try:
        with result.report.catching():
            yield
    except WrongCall as wrong:
        result.wrong_call = wrong
        cure = "Give the path of a story's folder or Markdown file."
        result.report.error("no-chapters", Place(str(result.source)), str(wrong), cure)
    result.diagnostics = [Diagnostic(**fields) for fields in as_json(result.report, result.source)]
