"""A page's one stylesheet, with the fonts and pictures that it names embedded."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from ssg.diagnostics import Report
from ssg.media.library import MediaLibrary, Wanted
from ssg.render.css_minifier import minify_css
from ssg.render.templates import ThemeTemplates
from ssg.source.decoding import place_at
from ssg.source.story_files import Folder, story_path
from ssg.source.volumes import Location
from ssg.syntax.addresses import is_remote

_ALWAYS = ("variables", "bar", "page", "prose")
_OUTSIDE = re.compile(
    r"""/\*.*?\*/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|(?P<import>@import\b[^;]*;?)"""
    r"""|url\(\s*(?:"(?P<double>[^"]*)"|'(?P<single>[^']*)'|(?P<bare>[^)\s]*))\s*\)""",
    re.S | re.I,
)


def stylesheet(
    templates: ThemeTemplates, parts: Iterable[str], report: Report, whole_page: bool = True
) -> str:
    """The nearest version of each file, then every theme's `theme.css`, the nearest last."""
    theme = templates.theme
    names = [f"{name}.css" for name in (*_ALWAYS * whole_page, *parts)]
    files = [(theme.holder_of(name), name) for name in names]
    files += [(folder, "theme.css") for folder in reversed(theme.folders) if whole_page]
    sheets = []
    for folder, name in files:
        with report.catching():
            if folder and (folder / name).is_file():
                sheets.append(_embedded(folder, name, templates.library, report))
    return minify_css("\n".join(sheets)).replace("</", "<\\/")


def _embedded(folder: Location, name: str, library: MediaLibrary, report: Report) -> str:
    file = folder / name
    css = file.text(report)

    def embed(match: re.Match[str]) -> str:
        url = match["double"] or match["single"] or match["bare"] or ""
        if not (url or match["import"]):
            return match[0]
        place = place_at(str(file), css, match.start())
        if match["import"]:
            report.error(
                "theme", place, "A page is one file, so it cannot @import.", "Paste those rules in here."
            )
        elif url.startswith(("data:", "#")):
            pass
        elif is_remote(url):
            cure = "Save the file in the theme's folder and use its name."
            report.warning("remote-media", place, "Readers will have to fetch this file from the web.", cure)
        else:
            path = story_path(name, unquote(re.split("[?#]", url)[0]))
            with report.catching():
                embedded = library.get(Folder(folder), Wanted(path, place, ("font", "image"))).data_url
                return f'url("{embedded}")'
        return match[0]

    return _OUTSIDE.sub(embed, css)
