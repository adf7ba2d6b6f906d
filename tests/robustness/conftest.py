import os

import pytest

from ssg import runner
from ssg.assemble import all_chapters


@pytest.fixture
def as_if_large(monkeypatch):
    """A story of a few chapters is cached on disk, and gives the names of those that are read afresh."""
    made, parse = [], all_chapters.ParsedChapter
    monkeypatch.setattr(runner, "FEWEST_TO_STORE", 1)
    monkeypatch.setattr(
        all_chapters, "ParsedChapter", lambda source, *rest: made.append(source.id) or parse(source, *rest)
    )
    return made


@pytest.fixture
def two_cores(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _process: {0, 1}, raising=False)
