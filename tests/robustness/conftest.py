import os

import pytest

from ssg.assemble import batch, cache


@pytest.fixture
def as_if_large(monkeypatch):
    """A story of a few chapters is cached on disk, and gives the names of those that are made afresh."""
    made, make_chapter = [], batch.make_chapter
    monkeypatch.setattr(cache, "FEWEST_ON_DISK", 1)
    monkeypatch.setattr(
        batch, "make_chapter", lambda name, *rest: made.append(name) or make_chapter(name, *rest)
    )
    return made


@pytest.fixture
def two_cores(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _process: {0, 1}, raising=False)
