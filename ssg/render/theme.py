"""Finding a theme and the themes that it extends. A file in a nearer one wins."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ssg.diagnostics import Place, Problem, Report, suggest
from ssg.source.volumes import Location
from ssg.source.yaml_values import parse_yaml

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the themes inside the package; a checkout keeps them beside it.
BUILT_IN = Location(_PACKAGE / "_themes" if (_PACKAGE / "_themes").is_dir() else _PACKAGE.parent / "themes")
# These have to match the runtime, so a copy that came along with the rest of a theme is passed over.
_NEVER_REPLACED = ("story.html", "stored-chapter.html", "stored-media.html")


class Theme(NamedTuple):
    folders: tuple[Location, ...]
    """The chosen theme, then what it extends, down to the built-in base."""

    def holder_of(self, name: str) -> Location | None:
        folders = self.folders[-1:] if name in _NEVER_REPLACED else self.folders
        return next((folder for folder in folders if (folder / name).is_file()), None)

    def find(self, name: str) -> Location | None:
        return folder / name if (folder := self.holder_of(name)) else None

    def replaces(self, name: str) -> bool:
        """Whether it has its own version of one of the base theme's files."""
        return self.holder_of(name) != self.folders[-1]

    def holds(self, file: Location) -> bool:
        return any(file.real().path.is_relative_to(folder.real().path) for folder in self.folders)

    def refuse_links_out(self) -> None:
        for file in (one for one in self.own_files() if not self.holds(one)):
            message = f"{file.name} is a link to a file outside its theme, which the editor does not follow."
            raise Problem("theme", Place(str(file)), message, "Put a copy of the file there instead.")

    def find_inherited(self, name: str) -> Location | None:
        """`base/page.html` is that theme's own version, so that an override can build on it."""
        owner, _, rest = name.partition("/")
        depths = [depth for depth, folder in enumerate(self.folders) if folder.name == owner]
        return Theme(self.folders[depths[-1] :]).find(rest) if depths else None

    def own_files(self, suffix: str = "") -> list[Location]:
        """Those that are not built in."""
        return [file for folder in self.folders if not _is_built_in(folder) for file in folder.files(suffix)]


BASE = Theme((BUILT_IN / "base",))


def theme_homes(source: Location) -> list[Location]:
    """The `themes` folders that are searched for a source, nearest first. They need not exist."""
    folder = source.folder()
    # Two levels up is the project, for one story of a shelf in content/.
    homes = [
        folder / "themes",
        folder / "../themes",
        folder / "../../themes",
        source._replace(path=Path("themes")),
    ]
    return list(dict.fromkeys(home.real() for home in (*homes, BUILT_IN)))


def find_theme(name: str, place: Place, homes: Sequence[Location], report: Report) -> Theme:
    available = [folder for home in homes for folder in home.children() if folder.is_folder()]
    folders: list[Location] = []
    while BUILT_IN.real() / "base" not in folders:
        folder = next((one for one in available if one.name == name and one not in folders), None)
        if folder is None and any(one.name == name for one in folders):
            raise Problem("theme", place, f'The theme "{name}" extends itself.', "Extend base instead.")
        if folder is None:
            cure = suggest(name, dict.fromkeys(one.name for one in available))
            raise Problem("theme", place, f'There is no theme "{name}".', cure)
        folders.append(folder)
        # A theme that shares its name with one further off extends that one.
        if not any(one.name == name and one not in folders for one in available):
            name = "base"
        name, place = _declared_parent(folder / "theme.yaml", report) or (name, place)
    for folder in folders:
        if not _is_our_own(folder):
            _check_files(folder, report)
    return Theme(tuple(folders))


def _is_built_in(folder: Location) -> bool:
    return folder._replace(path=folder.path.parent) == BUILT_IN


def _is_our_own(folder: Location) -> bool:
    """Whether it is built in, or is the source of one: an installed ssg may be run in its own repository."""
    is_in_a_checkout = (folder / "../../ssg/render/theme.py").is_file()
    return _is_built_in(folder) or (is_in_a_checkout and (BUILT_IN / folder.name).is_folder())


def _check_files(folder: Location, report: Report) -> None:
    for file in (folder / name for name in _NEVER_REPLACED if (folder / name).is_file()):
        # An unchanged copy has nothing that its owner could miss.
        if file.content() != (BUILT_IN / "base" / file.name).content():
            message = "This template is internal, so a copy is not used."
            report.note("theme", Place(str(file)), message, "Delete it.")
    for file in folder.files(".css"):
        name = file.path.relative_to(folder.path).as_posix()
        if name != "theme.css" and not BASE.find(name):
            message = "This stylesheet replaces none of the base theme's, so it is not used."
            report.warning("theme", Place(str(file)), message, "Put its rules in theme.css.")


def _declared_parent(file: Location, report: Report) -> tuple[str, Place] | None:
    if not file.is_file():
        return None
    document = parse_yaml(file.text(report), file.name, Place(str(file)), report)
    return next(((value.text(), value.place) for value in list(document.entries(report, ["extends"]))), None)
