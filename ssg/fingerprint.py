"""Repeatable stand-ins for names and chance.

Readers' saves hold these values, so the recipes must never change. That is also why Python's
`random`, whose shuffles may differ between versions, is not used.
"""

import hashlib
import json
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


def fingerprint(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:12]


def shuffled(items: Sequence[Item], *seed: object) -> list[Item]:
    order = sorted(range(len(items)), key=lambda index: fingerprint(index, *seed))
    return [items[index] for index in order]


def digest(content: bytes) -> bytes:
    """For telling whether a file has changed. No save holds one."""
    return hashlib.sha1(content, usedforsecurity=False).digest()
