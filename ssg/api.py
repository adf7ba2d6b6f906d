"""Build, check and print a story from Python. These write nothing and print nothing.

    result = build({"start.md": "Hello."})
    result.ok, result.files["index.html"], result.diagnostics

The keyword arguments are internal. The commands use them.
"""

import os
import sys
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ssg.pipeline import build_site
from ssg.render.page import Publishing
from ssg.results import Result
from ssg.runner import Runner
from ssg.source.volumes import Location
from ssg.stamps import self_named

if TYPE_CHECKING:
    from ssg.check.site import CheckResult

__all__ = ["build", "check", "paper"]

Source = str | os.PathLike[str] | Mapping[str, str | bytes] | Location
"""The path of a story or a shelf, or its files by their paths."""


def build(
    source: Source,
    *,
    strict: bool = False,
    media_folder: bool = False,
    scorm: bool = False,
    runner: Runner | None = None,
) -> Result:
    """The pages of `ssg build`."""
    result = Result(_located(source), "build", strict)
    name_file = partial(self_named, command="build") if media_folder else None
    publishing = Publishing(name_file=name_file, packs_for_platforms=scorm)
    with result.gathering():
        result.pages = build_site(result.source, result.report, runner or _own_runner(), publishing).pages
    return result


def check(
    source: Source, *, strict: bool = False, seconds: float = 30, runner: Runner | None = None
) -> "CheckResult":
    """The findings and the verdict of `ssg check`."""
    from ssg.check.site import CheckResult  # A build loads only what it needs.

    result, runner = CheckResult(_located(source), strict), runner or _own_runner()
    with result.gathering():
        result.play(build_site(result.source, result.report, runner, Publishing()), seconds, runner.host)
    return result


def paper(
    source: Source,
    *,
    players: Location | None = None,
    worksheet: bool = False,
    in_one_file: bool = False,
    runner: Runner | None = None,
) -> Result:
    """The pages of `ssg print`."""
    from ssg.paper.editions import Printing, paper_pages

    result = Result(_located(source), "print", strict=False)
    with result.gathering():
        printing = Printing(players, worksheet, in_one_file)
        pages = paper_pages(result.source, printing, runner or _own_runner(), result.report)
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
