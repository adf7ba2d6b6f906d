"""Under Pyodide, with no native library, every example builds, checks and prints as it does here."""

import json
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest
from portable.outcomes import outcomes_in
from support.project import ROOT, Project

from ssg.editor.export import PURE_LIBRARIES

pytestmark = pytest.mark.engines

PYODIDE = ROOT / ".ci/node_modules/pyodide/pyodide.mjs"
FAULTY = {
    "story.yaml": "variables: {rope: true}",
    "start.md": '{choice "Drop it" to start.md set game:rope = false} {choice "Up" to top.md if game:rope}',
    "top.md": "---\nending: win\n---\nCaf\xe9 <b>.".encode("cp1252"),
}


def copy_of_pure_libraries(folder):
    folder.mkdir()
    for name in PURE_LIBRARIES:
        origin = Path(find_spec(name).origin)
        if origin.name == "__init__.py":
            shutil.copytree(origin.parent, folder / name, ignore=shutil.ignore_patterns("*.so", "*.pyc"))
        else:
            shutil.copy(origin, folder)
    return folder


def test_every_example_and_a_faulty_story(tmp_path):
    stories = shutil.copytree(ROOT / "content", tmp_path / "stories")
    Project(tmp_path).write(FAULTY).content.rename(stories / "faulty")
    path = [ROOT, Path(__file__).parent, copy_of_pure_libraries(tmp_path / "libraries")]
    command = ["node", Path(__file__).with_name("run.mjs"), PYODIDE, stories, *path]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr[-3000:]
    native = json.loads(outcomes_in(stories))
    assert json.loads(done.stdout) == native
    assert native.pop("faulty")["check"]["verdict"] == "failed"
    assert len(native) == len(list((ROOT / "content").iterdir()))
    for outcome in native.values():
        assert outcome["check"]["verdict"] == "proved"
        assert {"index.html", "book.html", "answers.html"} == set(outcome["files"])
