"""The pages that the preview shows, rebuilt in memory."""

import secrets
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from ssg.diagnostics import Place, Report, WrongCall
from ssg.pipeline import Site, build_site
from ssg.render.author_tools import TOOL_PARTS, author_tools
from ssg.render.linker import link
from ssg.render.page import PAGE, Publishing
from ssg.render.styles import stylesheet
from ssg.render.templates import BUILT_IN_TEMPLATES
from ssg.reporting import Shown, show, tally
from ssg.runner import Runner
from ssg.serve.author import AuthorPages
from ssg.serve.swapping import changed_chapters
from ssg.source.volumes import Location

_AUTHOR = "_author/"
_ROUTES = "routes.json"
_WITH_TOOLS = Publishing(TOOL_PARTS)


class Answer(NamedTuple):
    status: int
    body: str | bytes
    type: str = "text/html"


def _path_of(folder: str) -> str:
    return f"{folder}/".lstrip("/")


class Preview:
    """One build. A page carries its `id`, so that it can tell when it has fallen behind."""

    def __init__(self, source: Location, runner: Runner) -> None:
        self._volume = source.volume
        self.id = secrets.token_hex(8)
        self.report = Report()
        self._site = Site({}, {}, {})
        try:
            self._site = build_site(source, self.report, runner, _WITH_TOOLS)
        except WrongCall as wrong:
            self.report.error("no-chapters", Place(str(source)), str(wrong), "Put it back to carry on.")
        self._stories = {_path_of(folder): story for folder, story in self._site.stories.items()}
        self._reports = {_path_of(folder): report for folder, report in self._site.reports.items()}
        self._author = {
            path: AuthorPages(story, f"/{quote(path)}", self._reports[path], runner.host)
            for path, story in self._stories.items()
        }

    def changed_since(self, earlier: "Preview", path: str) -> list[str] | None:
        """None unless the story at this path needs no more than some chapters swapped."""
        path = path.removesuffix(PAGE)
        if any(path not in build._stories or build._reports[path].fails() for build in (self, earlier)):
            return None
        return changed_chapters(earlier._site.pages[path + PAGE], self._site.pages[path + PAGE])

    def is_folder(self, path: str) -> bool:
        return f"{path}/".removeprefix(_AUTHOR) in self._reports or f"{path}/" == _AUTHOR

    def answer(self, path: str) -> Answer:
        """For a path below the site's root. The author's pages can take seconds."""
        path = path.removesuffix(PAGE)
        if (problems := self._problems_at(path)).fails():
            return self._notice(200, f"The story has {tally(problems)}", list(show(problems, self._volume)))
        if path.startswith(_AUTHOR):
            return self._author_answer(path.removeprefix(_AUTHOR))
        if path + PAGE not in self._site.pages:
            return self._notice(404, "There is no such page", [])
        pieces: list[str | bytes] = [*self._site.pages[path + PAGE]]
        if story := self._stories.get(path):
            pieces.append(author_tools(story, f"/{_AUTHOR}{quote(path)}"))
        return self._page(200, *pieces)

    def _problems_at(self, path: str) -> Report:
        """On a shelf, a story's problems keep only its own pages from showing."""
        if own := self._reports.get(path.removeprefix(_AUTHOR).removesuffix(_ROUTES)):
            return own
        if "" in self._reports or PAGE not in self._site.pages:
            return self.report
        of_stories = {found for report in self._reports.values() for found in report}
        of_shelf = Report()
        of_shelf.extend(found for found in self.report if found not in of_stories)
        return of_shelf

    def _author_answer(self, path: str) -> Answer:
        if path in self._author:
            return self._page(200, self._author[path].report())
        if path.removesuffix(_ROUTES) in self._author:
            return Answer(200, self._author[path.removesuffix(_ROUTES)].routes(), "application/json")
        if path:
            return self._notice(404, "There is no such page", [])
        links = [(story.title, quote(folder)) for folder, story in self._stories.items()]
        return self._notice(200, "Reports", [], links)

    def _notice(
        self, status: int, title: str, problems: list[Shown], links: list[tuple[str, str]] | None = None
    ) -> Answer:
        style = Markup(stylesheet(BUILT_IN_TEMPLATES, ["preview/problems"], Report()))
        links = links or ([] if problems else [("Go to the story", "/")])
        return self._page(
            status,
            BUILT_IN_TEMPLATES("preview/problems", title=title, problems=problems, links=links, style=style),
        )

    def _page(self, status: int, *pieces: str | bytes) -> Answer:
        reloader = BUILT_IN_TEMPLATES(
            "preview/reloader", build=self.id, script=Markup(link(("preview/reloader",)))
        )
        return Answer(
            status, b"".join(one.encode() if isinstance(one, str) else one for one in (*pieces, reloader))
        )
