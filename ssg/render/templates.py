"""A theme's Jinja templates, with their failures turned into located errors."""

import traceback
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from ssg.diagnostics import Place, Problem, Report
from ssg.host import Host
from ssg.media.library import MediaLibrary, Wanted
from ssg.released.labels import under_every_name
from ssg.render.environment import Kind, new_environment
from ssg.render.labels import fill_label
from ssg.render.theme import BASE, Theme
from ssg.source.story_files import Folder
from ssg.syntax.addresses import page_address


class ThemeTemplates:
    def __init__(
        self, theme: Theme, labels: Mapping[str, str], library: MediaLibrary, is_trusted: bool = True
    ) -> None:
        self._stand_ins: Mapping[str, str] = {}
        self._is_trusted = is_trusted
        if not is_trusted:
            theme.refuse_links_out()
        self.theme = theme
        self.library = library
        self._embedded: dict[str, str] = {}
        self.labels = under_every_name(labels)
        self._files: set[str] = set()
        self._loaded: dict[str, jinja2.Template] = {}
        self._environment = new_environment(self._find, jinja2.Environment if is_trusted else _sandbox())
        self._environment.globals = {
            "label": self.label,
            "address": page_address,
            "embed": self._embed,
            "range": range if is_trusted else self._environment.globals["range"],
            "namespace": jinja2.utils.Namespace,
        }

    def __call__(self, name: str, /, **values: Any) -> Markup:
        try:
            return Markup(self._template(name).render(values))
        except Exception as error:  # An author's template can raise anything.
            raise self._problem(error) from None

    def page(self, name: str, /, **values: Any) -> bytes:
        return self(name, **values).encode("utf-8", "replace")

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker process makes its own."""
        return ThemeTemplates, (self.theme, self.labels, self.library, self._is_trusted)

    def with_stand_ins(self, stand_ins: Mapping[str, str]) -> "ThemeTemplates":
        """A copy in which these templates take the place of others, even where one extends those."""
        copy = ThemeTemplates(self.theme, self.labels, self.library, self._is_trusted)
        copy._stand_ins = stand_ins
        return copy

    def _template(self, name: str) -> jinja2.Template:
        if name not in self._loaded:
            self._loaded[name] = self._environment.get_template(f"{name}.html")
        return self._loaded[name]

    def label(self, text: str, /, **values: object) -> str:
        return fill_label(self.labels.get(text, text), values)

    def _embed(self, name: str) -> str:
        """A picture in the theme's folder, as a data URL."""
        if name not in self._embedded:
            folder = self.theme.holder_of(name) or self.theme.folders[0]
            wanted = Wanted(name, Place(str(folder)), ("image",))
            self._embedded[name] = self.library.get(Folder(folder), wanted).data_url
        return self._embedded[name]

    def _find(self, name: str) -> tuple[str, str] | None:
        name = self._stand_ins.get(name, name)
        file = self.theme.find(name) or self.theme.find_inherited(name)
        if not (file and (self._is_trusted or self.theme.holds(file))):
            return None
        self._files.add(str(file))
        return file.text(Report()), str(file)

    def _problem(self, error: Exception) -> Problem:
        if isinstance(error, Problem):
            return error
        frames = [
            frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in self._files
        ]
        place = (
            Place(frames[-1].filename, frames[-1].lineno or 1)
            if frames
            else Place(str(self.theme.folders[0]))
        )
        cure = "Correct the template, or delete it to use the base theme's."
        if isinstance(error, RecursionError):
            original = f'"base/{Path(place.file).name}"'
            return Problem(
                "theme", place, "This template extends or includes itself.", f"Extend {original} instead."
            )
        reason = (
            f"there is no template {error.name}" if isinstance(error, jinja2.TemplateNotFound) else str(error)
        )
        return Problem("theme", place, f"This template fails: {reason.rstrip('.')}.", cure)


def _sandbox() -> Kind:
    from ssg.render.sandbox import ThemeSandbox  # Only the editor needs it.

    return ThemeSandbox


# For the author's own pages: their theme may be the very thing that is broken.
BUILT_IN_TEMPLATES = ThemeTemplates(BASE, {}, MediaLibrary(Host()))
