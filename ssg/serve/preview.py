"""The pages that the preview shows, rebuilt in memory."""

import secrets
from pathlib import Path

from markupsafe import Markup

from ssg.diagnostics import Place, Report, WrongCall
from ssg.pipeline import build_site
from ssg.render.linker import link
from ssg.render.styles import stylesheet
from ssg.render.templates import ThemeTemplates
from ssg.render.theme import BASE
from ssg.reporting import show, tally

# Always the built-in theme: the author's own may be what is broken.
_TEMPLATES = ThemeTemplates(BASE, {})


class Preview:
    """One build. A page carries its `id`, so that it can tell when it has fallen behind."""

    def __init__(self, source: Path) -> None:
        self.id = secrets.token_hex(8)
        self.report = Report()
        self._pages: dict[str, str] = {}
        try:
            self._pages = build_site(source, self.report, ["preview/restart"]).pages
        except WrongCall as wrong:
            self.report.error("no-chapters", Place(str(source)), str(wrong), "Put it back to carry on.")

    def has(self, path: str) -> bool:
        return path in self._pages

    def page(self, path: str) -> tuple[int, str]:
        """The status and HTML for a path below the site's root."""
        if self.report.fails():
            status, html = 200, self._notice(f"The story has {tally(self.report)}", list(show(self.report)))
        elif path in self._pages:
            status, html = 200, self._pages[path]
        else:
            status, html = 404, self._notice("There is no such page", [])
        reloader = _TEMPLATES("preview/reloader", build=self.id, script=Markup(link(("preview/reloader",))))
        return status, str.__str__(html) + str.__str__(reloader)

    def _notice(self, title: str, problems: list[object]) -> str:
        style = Markup(stylesheet(BASE, ["preview/problems"], Report()))
        return _TEMPLATES("preview/problems", title=title, problems=problems, style=style)
