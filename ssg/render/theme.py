"""Finding a theme and the themes that it extends. A file in a nearer one wins."""

import filecmp
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ssg.diagnostics import Place, Problem, Report, suggest
from ssg.source.decoding import read_text
from ssg.source.yaml_values import parse_yaml

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the themes inside the package; a checkout keeps them beside it.
BUILT_IN = _PACKAGE / "_themes" if (_PACKAGE / "_themes").is_dir() else _PACKAGE.parent / "themes"
# These have to match the runtime, so a copy that came along with the rest of a theme is passed over.
_NEVER_REPLACED = ("story.html", "stored-chapter.html", "stored-media.html")


@dataclass(frozen=True)
class Theme:
    folders: tuple[Path, ...]
    """The chosen theme, then what it extends, down to the built-in base."""

    def find(self, name: str) -> Path | None:
        folders = self.folders[-1:] if name in _NEVER_REPLACED else self.folders
        return next((folder / name for folder in folders if (folder / name).is_file()), None)

    def find_inherited(self, name: str) -> Path | None:
        """`base/page.html` is that theme's own version, so that an override can build on it."""
        owner, _, rest = name.partition("/")
        depths = [depth for depth, folder in enumerate(self.folders) if folder.name == owner]
        return Theme(self.folders[depths[-1] :]).find(rest) if depths else None


BASE = Theme((BUILT_IN / "base",))


def theme_homes(source: Path) -> list[Path]:
    """The `themes` folders that are searched for a source, nearest first. They need not exist."""
    folder = source.parent if source.is_file() else source
    # Two levels up is the project, for one story of a shelf in content/.
    beside = [folder / ".." / "themes", folder / ".." / ".." / "themes"]
    homes = [folder / "themes", *beside, Path("themes"), BUILT_IN]
    return list(dict.fromkeys(home.resolve() for home in homes))


def find_theme(name: str, place: Place, homes: Sequence[Path], report: Report) -> Theme:
    available = [
        folder for home in homes if home.is_dir() for folder in sorted(home.iterdir()) if folder.is_dir()
    ]
    folders: list[Path] = []
    while BUILT_IN.resolve() / "base" not in folders:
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


def _is_our_own(folder: Path) -> bool:
    """Whether it is built in, or is the source of one: an installed ssg may be run in its own repository."""
    is_in_a_checkout = (folder.parent.parent / "ssg/render/theme.py").is_file()
    return folder.is_relative_to(BUILT_IN.resolve()) or (
        is_in_a_checkout and (BUILT_IN / folder.name).is_dir()
    )


def _check_files(folder: Path, report: Report) -> None:
    for file in (folder / name for name in _NEVER_REPLACED if (folder / name).is_file()):
        # An unchanged copy has nothing that its owner could miss.
        if not filecmp.cmp(file, BUILT_IN / "base" / file.name):
            message = "This template is internal, so a copy is not used."
            report.note("theme", Place(str(file)), message, "Delete it.")
    for file in sorted(folder.rglob("*.css")):
        name = file.relative_to(folder).as_posix()
        if name != "theme.css" and not BASE.find(name):
            message = "This stylesheet replaces none of the base theme's, so it is not used."
            report.warning("theme", Place(str(file)), message, "Put its rules in theme.css.")


def _declared_parent(file: Path, report: Report) -> tuple[str, Place] | None:
    if not file.is_file():
        return None
    document = parse_yaml(read_text(str(file), report), file.name, Place(str(file)), report)
    return next(((value.text(), value.place) for value in list(document.entries(report, ["extends"]))), None)
