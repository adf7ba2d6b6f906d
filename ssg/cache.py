"""Chapters that were read and rendered earlier: in memory, and in the host's store for a large story.

A chapter depends on the files that it records, and on the recipe: the settings and the program.
What involves other chapters or media is worked out afresh on every build, so it cannot go stale.
"""

import pickle
from collections.abc import Iterator
from typing import NamedTuple

from ssg.diagnostics import Diagnostic
from ssg.host import Store
from ssg.model import Chapter

# Saving them all again costs more than reading a few chapters again.
_STALE_SHARE = 0.02
_ENTRIES_PER_BLOCK = 500


class ReadFile(NamedTuple):
    chapters: tuple[Chapter, ...]
    diagnostics: tuple[Diagnostic, ...]


class StoryCache:
    def __init__(self, name: str = "", recipe: str = "", store: Store | None = None) -> None:
        self.recipe = recipe
        self.files: dict[str, ReadFile] = {}
        self.rendered: dict[str, tuple[bytes, bytes]] = {}
        """By chapter, a digest of all that its markup was made from, and the markup."""
        self.changes = 0
        self._name = name
        self._store = store
        for table, entries in map(pickle.loads, store.load(name, recipe) if store else ()):
            getattr(self, table).update(entries)

    def save(self) -> None:
        if self._store and self.changes > 2 * len(self.files) * _STALE_SHARE:
            self._store.save(self._name, self.recipe, self._blocks())
        self.changes = 0

    def _blocks(self) -> Iterator[bytes]:
        """So that the whole is never in memory beside its contents."""
        for table in ("files", "rendered"):
            entries = list(getattr(self, table).items())
            for start in range(0, len(entries), _ENTRIES_PER_BLOCK):
                yield pickle.dumps((table, entries[start : start + _ENTRIES_PER_BLOCK]), -1)
