"""Joins the runtime's modules into one script, taking only those that a story needs."""

import json
from functools import cache
from typing import NamedTuple

from ssg.render.script_modules import (
    BUILD_HOOK,
    RUNTIME,
    SHORTENED,
    Module,
    read_for_one_scope,
    sources_digest,
    with_imports,
)

WAITING_PART = "platform/store"
"""The one module that makes the rest wait, with a top-level `await`."""


class Script(NamedTuple):
    code: str
    labels: set[str]


@cache
def link(entries: tuple[str, ...], result: str = "") -> str:
    """An expression that runs these modules and gives `result`, written in their names."""
    import rjsmin  # Most builds never need it.

    body = "\n".join(module.code for module in read_for_one_scope(entries).values())
    return _in_one_scope(rjsmin.jsmin(body + (f"\nreturn {result};" if result else "")), entries)


@cache
def link_small(entries: tuple[str, ...]) -> Script:
    """The same for readers. It has short names, unless the package was built without them."""
    if shortened := shortened_modules():
        modules = with_imports(entries, shortened.__getitem__).values()
        code = _in_one_scope("".join(module.code for module in modules), entries)
    else:
        modules, code = read_for_one_scope(entries).values(), link(entries)
    return Script(code, {label for module in modules for label in module.labels})


@cache
def shortened_modules() -> dict[str, Module]:
    """Empty if there are none, or if the runtime has been edited since they were made."""
    try:
        stored = json.loads(SHORTENED.read_bytes())
    except (OSError, ValueError):
        return {}
    if BUILD_HOOK.exists() and stored["sources"] != sources_digest():
        return {}
    return {name: Module(*fields) for name, fields in stored["modules"].items()}


def has_script(part: str) -> bool:
    return (RUNTIME / f"{part}.js").is_file()


def _in_one_scope(body: str, entries: tuple[str, ...]) -> str:
    return f'({"async" * (WAITING_PART in entries)}()=>{{"use strict";{body}}})()'
