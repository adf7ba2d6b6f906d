"""A stage never imports a later one, no imports run in a circle, and the engine runs without a browser."""

import ast
import re
from graphlib import TopologicalSorter
from importlib.util import resolve_name

from support.project import ROOT

STAGES = [
    "__init__ limits fingerprint diagnostics content model prepared host",
    "source stamps",
    "media cache runner",
    "syntax",
    "chapter",
    "mistakes elements",
    "puzzles",
    "kinds",
    "language assemble",
    "render released",
    "pipeline reporting results",
    "check paper classwork importing",
    "native browser",
    "api starters",
    "serve editor cli __main__",
]
RANK = {name: rank for rank, names in enumerate(STAGES) for name in names.split()}
RUNTIME = ROOT / "ssg/runtime"
DOM = re.compile(
    r"(?<![\w.])(?:window|document|globalThis|self|navigator|location|localStorage|sessionStorage|fetch"
    r"|matchMedia|requestAnimationFrame|setTimeout|addEventListener|\w*Element|history(?=\.\w+State))\b"
)


def module_of(file):
    return ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


MODULES = {module_of(file): file for file in ROOT.glob("ssg/**/*.py")}


def imports_of(file):
    """Our modules that it imports anywhere, be it inside a function or only for the type checker."""
    package = ".".join(file.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in MODULES)
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), package)
            names = (f"{origin}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else origin for name in names if origin in MODULES)


IMPORTS = {name: set(imports_of(file)) for name, file in MODULES.items()}


def rank_of(module):
    return RANK[f"{module}.__init__".split(".")[1]]


def test_no_stage_imports_a_later_one():
    assert "ssg.api" in IMPORTS["ssg.cli"]
    assert [(one, other) for one in IMPORTS for other in IMPORTS[one] if rank_of(other) > rank_of(one)] == []


def test_no_files_import_each_other_in_a_circle():
    assert len(list(TopologicalSorter(IMPORTS).static_order())) == len(MODULES)


def test_engine_stands_alone():
    files = [*RUNTIME.glob("engine/**/*.js"), *RUNTIME.glob("text/*.js")]
    assert len(files) > 1
    for file in files:
        code = re.sub(r"/\*.*?\*/|//[^\n]*", "", file.read_text("utf-8"), flags=re.S)
        for path in re.findall(r'\b(?:from|import)\s*\(?"([^"]+)"', code):
            assert (file.parent / path).resolve() in files, f"{file.name} imports {path}"
        assert DOM.findall(re.sub(r'"[^"\n]*"', "", code)) == [], file.name
