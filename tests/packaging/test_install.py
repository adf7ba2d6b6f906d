"""The installed command needs nothing from the checkout."""

import os
import shutil
import subprocess
import sys

import pytest
from support.author import Author
from support.manual import blocks_of
from support.project import ROOT
from support.servers import serving, static_host

TUTORIAL = "docs/guide/terminal.md"
OUTSIDE = {k: v for k, v in os.environ.items() if k != "PYTHONPATH" and not k.startswith("GIT_")}
# Authors have no Node. Git and the system's own tools are all that an install may need.
SYSTEM_TOOLS = ("git", "sh", "uname")


def run(*command, cwd, status=0):
    done = subprocess.run(command, cwd=cwd, env=OUTSIDE, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def wheel(source):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", source.parent / "dist", cwd=source)
    return next((source.parent / "dist").glob("*.whl"))


def git_url(source):
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", *settings, "commit", "-m", "Snapshot", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.sweep
@pytest.mark.parametrize("package", [git_url, wheel])
def test_installed_command_builds_a_new_story(package, tmp_path, project, monkeypatch, page):
    (tools := tmp_path / "tools").mkdir()
    for name in SYSTEM_TOOLS:
        (tools / name).symlink_to(shutil.which(name))
    monkeypatch.setitem(OUTSIDE, "PATH", str(tools))
    # A copy, so that uncommitted work is tested too. It keeps .gitignore, which decides what is shipped.
    source = tmp_path / "source"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".git", ".venv", "node_modules", ".*cache", "_generated")
    )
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
    follow_the_tutorial(venv / "bin/ssg", tmp_path)

    with serving(project, "edit", "new", "--port", 0, "--no-open", ssg=[venv / "bin/ssg"]) as (address, _):
        begin_a_story(page, address)
    if package is wheel:
        run(venv / "bin/ssg", "edit", "--export", "editor", cwd=tmp_path)
        with static_host(tmp_path / "editor") as address:
            begin_a_story(page, address)


def begin_a_story(page, address):
    page.goto(address)
    author = Author(page)
    author.press("Escape room")
    author.expect_verdict("It can be won")


def follow_the_tutorial(ssg, folder):
    """Its commands and files, from an empty folder. This also runs the installed explorer."""
    story = folder / "bakery"
    commands = [
        line for block in blocks_of(TUTORIAL) for line in block.text.splitlines() if line[:4] == "ssg "
    ]
    assert commands == ["ssg new bakery", "ssg serve --open", "ssg check", "ssg build"]
    run(ssg, "new", "bakery", cwd=folder)
    settings = story / "content/story.yaml"
    id_line = next(line for line in settings.read_text("utf-8").splitlines() if line.startswith("id:"))
    for block in blocks_of(TUTORIAL):
        if block.file:
            kept = f"{id_line}\n" if block.file == settings.name else ""
            (story / "content" / block.file).write_text(block.text + kept, "utf-8")
    assert "proved" in run(ssg, "check", "--strict", cwd=story)
    run(ssg, "build", cwd=story)
    run(ssg, "print", cwd=story)
    assert "The shop key" in (story / "build/index.html").read_text("utf-8")

    start = story / "content/start.md"
    start.write_text(start.read_text("utf-8").replace("set game:key = true", ""), "utf-8")
    assert "unwinnable" in run(ssg, "check", cwd=story, status=1)
