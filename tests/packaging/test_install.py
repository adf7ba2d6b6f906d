"""The installed command needs nothing from the checkout."""

import os
import shutil
import subprocess
import sys

import pytest
from support.project import ROOT

OUTSIDE = {k: v for k, v in os.environ.items() if k != "PYTHONPATH" and not k.startswith("GIT_")}


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=OUTSIDE, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr


def wheel(source):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", source.parent / "dist", cwd=source)
    return next((source.parent / "dist").glob("*.whl"))


def git_url(source):
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", *settings, "commit", "-m", "Snapshot", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_installed_command_builds_a_new_story(package, tmp_path, project):
    # A copy, so that uncommitted work is tested too. It keeps .gitignore, which decides what is shipped.
    source = tmp_path / "source"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".git", ".venv", "node_modules", ".*cache"))
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv, cwd=tmp_path)
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        venv,
        "install",
        "--no-compile",
        package(source),
        cwd=tmp_path,
    )
    shutil.rmtree(source)

    run(venv / "bin/ssg", "new", "demo", cwd=project.folder)
    run(venv / "bin/ssg", "build", "--strict", cwd=project.folder / "demo")
    run(venv / "bin/python", "-c", "import ssg.serve.server", cwd=project.folder)

    installed = (project.folder / "demo/build/index.html").read_text("utf-8")
    assert 'data-puzzle="order"' in installed
    assert project.ssg("build", "demo/content").status == 0
    assert installed == project.page.read_text("utf-8")
