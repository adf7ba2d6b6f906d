"""What the front end can ask about a story. Arguments and answers are JSON, with bytes as base64."""

import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any
from uuid import uuid4

from ssg import api
from ssg.check.report import replayable
from ssg.diagnostics import Place, Problem, Report, WrongCall
from ssg.editor import yaml_edits
from ssg.editor.archive import Refusal, pack, unpack
from ssg.editor.outline import map_of, outline_of
from ssg.editor.problems import problems_in
from ssg.editor.story_files import is_story_file
from ssg.host import Host
from ssg.media.library import Wanted
from ssg.model import Story
from ssg.pipeline import build_site
from ssg.render.author_tools import TOOL_PARTS, author_tools
from ssg.render.page import PAGE, Publishing
from ssg.render.theme import find_theme, theme_homes
from ssg.results import Result
from ssg.runner import Runner
from ssg.source.decoding import as_text
from ssg.source.story_files import Folder
from ssg.source.tables import as_field
from ssg.source.volumes import Location

# Shorter than `ssg check` allows, since someone is waiting.
_SECONDS_TO_CHECK = 8
_ABOUT_ONE_BLOCK = re.compile(
    r"bad-tag|bad-area|empty-text|(order|riddle|pick|keypad|match|gaps|crossing|chat|scene|draw|fork)-\w+"
    r"|(pool|word|crossword|wordsearch)-\w+"
)
_NAMES = "Names"
_IN_THE_EDITOR = Publishing([*TOOL_PARTS, "preview/in-editor"])


class Workbench:
    """It remembers its last build, and serves one request at a time."""

    def __init__(self, host: Host) -> None:
        self._host = host._replace(trusts_themes=False)
        self._runner = Runner(self._host)
        self._story: Story | None = None
        self._page: tuple[str, list[bytes]] = ("", [])

    def answer(self, request: str, source: Location, given: Mapping[str, Any]) -> dict[str, Any]:
        """Has a `result`, or else a `refusal` for the author."""
        work: Callable[..., Any] = getattr(self, f"_answer_{request}")
        try:
            return {"result": work(source, **given)}
        except Problem as problem:
            found = problem.diagnostic
            return {"refusal": f"{found.message} {found.cure}"}
        except (Refusal, WrongCall) as refusal:
            return {"refusal": str(refusal)}

    def _answer_preview(self, source: Location, since: str = "") -> dict[str, Any]:
        """A piece of the page that the build `since` had too is given as its position there."""
        report = Report()
        site = build_site(source, report, self._runner, _IN_THE_EDITOR)
        if set(site.stories) - {""}:
            raise Refusal("This folder holds several stories. Open the folder of just one.")
        story = self._story = site.stories.get("")
        answer = {"problems": problems_in(report, source), "outline": story and outline_of(story)}
        if report.fails() or not story:
            return answer
        earlier = {piece: at for at, piece in enumerate(self._page[1])} if since == self._page[0] else {}
        self._page = uuid4().hex, [*site.pages[PAGE], author_tools(story, None).encode()]
        pieces = [earlier[piece] if piece in earlier else piece.decode() for piece in self._page[1]]
        return {**answer, "page": {"id": self._page[0], "pieces": pieces}}

    def _answer_block(self, _source: Location, text: str) -> dict[str, str] | None:
        """The first mistake that a block has whatever story it stands in."""
        # A runner of its own, so that the story's last build is not forgotten.
        found = api.build({"start.md": text}, runner=Runner(self._host)).diagnostics
        own = (one for one in found if one.severity == "error" and _ABOUT_ONE_BLOCK.fullmatch(one.code))
        return next(({"message": one.message, "cure": one.cure} for one in own), None)

    def _answer_map(self, _source: Location) -> dict[str, Any] | None:
        return map_of(self._story) if self._story else None

    def _answer_verdict(self, source: Location) -> dict[str, Any]:
        result = api.check(source, seconds=_SECONDS_TO_CHECK, runner=self._runner)
        checked = result.checked.get("")
        return {
            "verdict": result.verdict,
            "isPlayed": bool(checked),
            "winnable": checked and checked.winnable,
            "problems": problems_in(result.report, source),
            "routes": [
                {"title": title, "route": route.raw}
                for title, route in (replayable(checked) if checked else ())
            ],
        }

    def _answer_publish(self, source: Location, form: str, names: Sequence[str] = ()) -> dict[str, str]:
        """`names` are those of the pupils who get worksheets of their own."""
        runner = self._runner
        if form in ("paper", "worksheet"):
            # A pasted column may come with its heading.
            names = [name for name in names if as_field(name) != "name"]
            cells = (name.replace('"', '""') for name in ("name", *names))
            roster = Location.holding({_NAMES: "\n".join(f'"{cell}"' for cell in cells)}) / _NAMES
            is_a_test = form == "worksheet"
            result = api.paper(
                source,
                players=roster if names else None,
                worksheet=is_a_test,
                in_one_file=True,
                runner=runner,
            )
        else:
            result = api.build(source, scorm=form == "scorm", runner=runner)
        _refuse_errors(result)
        return _as_base64(result.files)

    def _answer_results(self, source: Location, files: Sequence[tuple[str, str]]) -> dict[str, str]:
        """`files` has each one's name and content. They are the class's, and are kept nowhere."""
        from ssg.classwork.gathering import (
            ClassResult,  # Few stories need it, and Pyodide is slow to load it.
        )

        given = [Location.holding({name: b64decode(content)}) / name for name, content in files]
        result = ClassResult(source, given, self._runner)
        for found in (one for one in result.diagnostics if one.code == "no-results"):
            others = (one.message for one in result.diagnostics if one is not found)
            raise Refusal(" ".join([found.message, *islice(others, 3)]))
        _refuse_errors(result)
        return _as_base64({f"class{suffix}": result.file_of_type(suffix) for suffix in (".html", ".csv")})

    def _answer_import(self, _source: Location, name: str, content: str, title: str) -> dict[str, Any]:
        from ssg.importing.importer import ImportResult  # Likewise.

        file = Location.holding({name: b64decode(content)}) / name
        result = ImportResult(file, Path("content"), title, Runner(self._host))
        _refuse_errors(result)
        return {
            "files": _as_base64(result.story_files),
            "summary": result.summary,
            "branches": result.is_from_twine,
        }

    def _answer_pack(self, source: Location, paths: Sequence[str]) -> str:
        """With its theme, even if that lies beside the story's folder."""
        folder = source.folder()
        for path in (one for one in paths if not is_story_file(one)):
            raise Refusal(f"{path} cannot go into a zip under that name. Rename it first.")
        files = {path: (folder / path).content() for path in paths}
        with Report().catching():
            name = self._story.settings.theme if self._story else "base"
            theme = find_theme(name, Place(""), theme_homes(source), Report())
            for file in filter(theme.holds, reversed(theme.own_files())):
                home = next(one for one in theme.folders if file.path.is_relative_to(one.path))
                files[f"themes/{file.path.relative_to(home.path.parent).as_posix()}"] = file.content()
        return b64encode(pack(files)).decode()

    def _answer_unpack(self, _source: Location, content: str) -> dict[str, Any]:
        files, left_out = unpack(b64decode(content))
        return {"files": _as_base64(files), "leftOut": left_out}

    def _answer_decode(self, _source: Location, content: str) -> str:
        return as_text(b64decode(content), "", Report())

    def _answer_picture(self, _source: Location, name: str, content: str) -> str:
        """As readers would get it, for a picture that is about to be added or that browsers cannot show."""
        files = Folder(Location.holding({name: b64decode(content)}))
        return self._runner.library.get(files, Wanted(name, Place(name), ("image",))).data_url

    def _answer_settings(self, _source: Location, text: str, is_chapter: bool) -> Any:
        return yaml_edits.values_in(text, is_chapter)

    def _answer_set(
        self, _source: Location, text: str, is_chapter: bool, changes: Sequence[dict[str, Any]]
    ) -> str:
        for change in changes:
            text = yaml_edits.edited(text, is_chapter, **change)
        return text


def _refuse_errors(result: Result) -> None:
    for found in (one for one in result.diagnostics if one.severity == "error"):
        raise Refusal(f"{found.file}, line {found.line}: {found.message} {found.cure}")


def _as_base64(files: Mapping[str, bytes]) -> dict[str, str]:
    return {path: b64encode(content).decode() for path, content in files.items()}
