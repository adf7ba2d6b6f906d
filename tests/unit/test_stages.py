"""A stage never imports a later one, and the engine runs without a browser."""

import ast
import re
from importlib.util import resolve_name

from support.project import ROOT

STAGES = [
    "__init__ limits interrupts fingerprint diagnostics model",
    "source",
    "syntax",
    "kinds elements",
    "assemble",
    "render",
    "pipeline output reporting terminal scaffold",
    "check paper",
    "serve",
    "cli __main__",
]
RANK = {name: rank for rank, names in enumerate(STAGES) for name in names.split()}
RUNTIME = ROOT / "ssg/runtime"
DOM = re.compile(
    r"(?<![\w.])(?:window|document|globalThis|self|navigator|location|localStorage|sessionStorage|fetch"
    r"|matchMedia|requestAnimationFrame|setTimeout|addEventListener|\w*Element|history(?=\.\w+State))\b"
)


def imported_stages(file):
    package = ".".join(file.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            origin = ""
            if isinstance(node, ast.ImportFrom):
                origin = resolve_name("." * node.level + (node.module or ""), package) + "."
            names = (origin + alias.name for alias in node.names)
            yield from (name.split(".")[1] for name in names if name.startswith("ssg."))


def test_no_stage_imports_a_later_one():
    imports = [
        (file.relative_to(ROOT / "ssg"), stage)
        for file in ROOT.glob("ssg/**/*.py")
        for stage in imported_stages(file)
    ]
    assert imports
    assert [
        (file, stage) for file, stage in imports if RANK[stage] > RANK[file.parts[0].removesuffix(".py")]
    ] == []


def test_engine_stands_alone():
    files = [*RUNTIME.glob("engine/**/*.js"), *RUNTIME.glob("text/*.js")]
    assert len(files) > 1
    for file in files:
        code = re.sub(r"/\*.*?\*/|//[^\n]*", "", file.read_text("utf-8"), flags=re.S)
        for path in re.findall(r'\b(?:from|import)\s*\(?"([^"]+)"', code):
            assert (file.parent / path).resolve() in files, f"{file.name} imports {path}"
        assert DOM.findall(re.sub(r'"[^"\n]*"', "", code)) == [], file.name
