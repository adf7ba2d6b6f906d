"""The files below a story's or a theme's folder, on disk or in memory."""

import posixpath
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from ssg import limits
from ssg.diagnostics import Place, Problem, suggest
from ssg.source.volumes import Location


def normalized(name: str) -> str:
    """One spelling of a file name, whatever the system's locale or its way of storing accents."""
    if name.isascii():
        return name
    return unicodedata.normalize("NFC", name.encode("utf-8", "surrogateescape").decode("utf-8", "replace"))


def story_path(origin: str, written: str) -> str:
    """A path written in a chapter or a file, as a path from the story's folder."""
    joined = posixpath.join(posixpath.dirname(origin), written.replace("\\", "/"))
    return normalized(posixpath.normpath(joined.lstrip("/")))


@dataclass(frozen=True)
class Folder:
    location: Location
    _listings: dict[Path, dict[str, str]] = field(default_factory=dict, init=False, repr=False, compare=False)
    """Each folder is listed once. Every build makes its own Folder, and so sees what has changed."""

    @property
    def root(self) -> Path:
        return self.location.path

    def read(self, path: str, place: Place, limit: int = limits.MEDIA_FILE_BYTES) -> bytes:
        return self.location.volume.read(str(self._find(path, place)), limit, place)

    def names_beside(self, path: str) -> list[str]:
        """Those in the same folder as a file that has been read, its own included."""
        return list(self._entries_in(self._find(path, Place(path)).parent))

    def _entries_in(self, folder: Path) -> dict[str, str]:
        """Each name as the volume spells it, by its one spelling."""
        if folder not in self._listings:
            try:
                entries = self.location.volume.entries(folder)
            except OSError:
                return {}
            self._listings[folder] = {normalized(entry.name): entry.name for entry in entries}
        return self._listings[folder]

    def _find(self, path: str, place: Place) -> Path:
        """Letter case counts on every system, so that a story builds on all."""
        root, volume = self.location
        outside = Problem(
            "outside-story", place, f"{path} is outside the folder {root}.", "Copy the file into it."
        )
        file = root
        for name in path.split("/"):
            if name == "..":
                raise outside
            entries = self._entries_in(file)
            if name not in entries:
                cure = suggest(name, entries, "Check the name; it is relative to the file that mentions it.")
                raise Problem("missing-file", place, f"There is no file {path}.", cure)
            file /= entries[name]
        if not volume.real(file).is_relative_to(volume.real(root)):
            raise outside
        return file
