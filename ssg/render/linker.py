"""Joins the runtime's ES modules into one script, taking only those that a story needs.

The modules end up in one scope. So they use plain named imports, without `as`, and no two
declare the same top-level name; `link` refuses them otherwise.
"""

import re
from functools import cache
from pathlib import Path

import rjsmin

from ssg.render.script_minifier import minify_script

RUNTIME = Path(__file__).resolve().parent.parent / "runtime"

_IMPORT = re.compile(r'^import\s+(?:\{[\w\s,]*\}\s+from\s+)?"(\.[^"]+)";$', re.M)
_EXPORT = re.compile(r"^export\s+", re.M)
_DECLARED = re.compile(r"^(?:async )?(?:const|let|class|function\*?) (\w+)", re.M)


@cache
def link(entries: tuple[str, ...], result: str = "") -> str:
    """An expression that runs the modules at these paths and gives `result`, written in their names."""
    modules: dict[Path, str] = {}
    for entry in entries:
        _add((RUNTIME / f"{entry}.js").resolve(), modules, set())
    owners: dict[str, Path] = {}
    for path, source in modules.items():
        for name in _DECLARED.findall(source):
            if owners.setdefault(name, path) != path:
                raise ValueError(f"{path.name} and {owners[name].name} both declare {name}")
    body = "\n".join(modules.values()) + (f"\nreturn {result};" if result else "")
    return f'(()=>{{"use strict";{rjsmin.jsmin(body)}}})()'


@cache
def link_small(entries: tuple[str, ...]) -> str:
    """The same for readers, with short names."""
    return minify_script(link(entries))


def has_script(part: str) -> bool:
    return (RUNTIME / f"{part}.js").is_file()


def _add(path: Path, modules: dict[Path, str], importing: set[Path]) -> None:
    if path in importing:
        raise ValueError(f"{path.name} imports itself through other modules")
    if path in modules:
        return
    source = path.read_text("utf-8")
    for imported in _IMPORT.findall(source):
        _add((path.parent / imported).resolve(), modules, importing | {path})
    if re.search(r"^import [^;]*\bas\b", source, re.M):
        raise ValueError(f"{path.name} renames an import")
    modules[path] = _EXPORT.sub("", _IMPORT.sub("", source))
