"""Repeatable stand-ins for names and chance.

Readers' saves hold these values, so the recipes must never change. That is also why Python's
own shuffles, which may differ between versions, are not used.
"""

import hashlib
import json
from collections.abc import Callable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def fingerprint(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:12]


def shuffled(items: Sequence[Item], *seed: object) -> list[Item]:
    order = sorted(range(len(items)), key=lambda index: fingerprint(index, *seed))
    return [items[index] for index in order]


def steady_luck(*seed: object) -> Callable[[], float]:
    """For work that takes many random numbers. This one sequence is the same in every version of Python."""
    import random  # Most builds never need it.

    return random.Random(int(fingerprint(*seed), 16)).random


def digest(content: bytes) -> bytes:
    """For telling whether a file has changed. No save holds one."""
    return hashlib.sha1(content, usedforsecurity=False).digest()
