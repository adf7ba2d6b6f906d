"""The runtime's ES modules, read so that they can share one scope.

So they use plain named imports, without `as`, and no two declare the same top-level name.
The package's build uses this too, before any dependency is installed.
"""

import hashlib
import posixpath
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

RUNTIME = Path(__file__).resolve().parent.parent / "runtime"
SHORTENED = RUNTIME.parent / "_generated/runtime.json"
BUILD_HOOK = RUNTIME.parent.parent / "hatch_build.py"
"""Writes `SHORTENED`. Only a checkout has it."""

_IMPORT = re.compile(r'^import\s+(?:\{[\w\s,]*\}\s+from\s+)?"(\.[^"]+)\.js";$', re.M)
_EXPORT = re.compile(r"^export\s+", re.M)
_DECLARED = re.compile(r"^(?:async )?(?:const|let|class|function\*?) (\w+)", re.M)
_LABEL = re.compile(r"""\b_?label\(\s*(?:"([^"\n]+)"|'([^'\n]+)')""")


class Module(NamedTuple):
    code: str
    """Without `import` and `export`."""
    imports: list[str]
    labels: list[str]


def read_module(name: str) -> Module:
    """Its name is its path from the runtime's folder, such as `kinds/order`."""
    source = (RUNTIME / f"{name}.js").read_text("utf-8")
    if re.search(r"^import [^;]*\bas\b", source, re.M):
        raise ValueError(f"{name}.js renames an import")
    paths = (posixpath.join("runtime", name, "..", path) for path in _IMPORT.findall(source))
    imports = [posixpath.relpath(f"/{path}", "/runtime") for path in paths]
    return Module(_EXPORT.sub("", _IMPORT.sub("", source)), imports, sorted(labels_in(source)))


def with_imports(entries: Iterable[str], read: Callable[[str], Module]) -> dict[str, Module]:
    """Each module comes after those that it imports."""
    modules: dict[str, Module] = {}

    def add(name: str, importers: tuple[str, ...]) -> None:
        if name in importers:
            raise ValueError(f"{name}.js imports itself through other modules")
        if name not in modules:
            module = read(name)
            for imported in module.imports:
                add(imported, (*importers, name))
            modules[name] = module

    for entry in entries:
        add(entry, ())
    return modules


def read_for_one_scope(entries: Iterable[str]) -> dict[str, Module]:
    modules = with_imports(entries, read_module)
    owners: dict[str, str] = {}
    for name, module in modules.items():
        for declared in _DECLARED.findall(module.code):
            if owners.setdefault(declared, name) != name:
                raise ValueError(f"{name}.js and {owners[declared]}.js both declare {declared}")
    return modules


def labels_in(source: str) -> set[str]:
    """The labels that a script or template asks for."""
    return {double or single for double, single in _LABEL.findall(source)}


def sources_digest() -> str:
    """Changes with anything in a checkout that `SHORTENED` is made from."""
    digest = hashlib.sha256()
    for file in (BUILD_HOOK, Path(__file__), *sorted(RUNTIME.rglob("*.js"))):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()
