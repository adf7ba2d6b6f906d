"""Opens a story's SCORM package in a frame of a stand-in for a learning platform."""

import json
import zipfile
from pathlib import Path

STRICT = Path(__file__).with_suffix(".js").read_text("utf-8").strip().removesuffix(";")


def unpack_package(project, source="content"):
    """Into the folder `package` of the build."""
    run = project.ssg("build", source, "--scorm")
    assert run.status == 0, run.stderr
    with zipfile.ZipFile(project.page.with_name("scorm.zip")) as package:
        package.extractall(project.page.with_name("package"))


def launch(project, page, site, script):
    """`script` sets up the platform's side. Gives the story's frame."""
    frame = '<iframe src="package/index.html" width="900" height="500"></iframe>'
    project.page.with_name("course.html").write_text(f"<script>{script}</script>{frame}", "utf-8")
    page.goto(f"{site}course.html")
    page.frames[1].locator("[data-chapter]").wait_for()
    return page.frames[1]


def launch_strictly(project, page, site, stored):
    return launch(project, page, site, f"({STRICT})({json.dumps(stored)})")


def stored_on_leaving(page):
    """Takes the frame away, and gives what the platform has. A story packs its state in the background."""
    page.wait_for_timeout(500)
    page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    page.wait_for_function("platform.phase === 'finished'")
    assert page.evaluate("platform.faults") == []
    return page.evaluate("platform.stored")
