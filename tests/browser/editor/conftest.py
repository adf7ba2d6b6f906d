import contextlib

import pytest
from playwright.sync_api import expect
from support.author import Author
from support.project import Project
from support.servers import serving, static_host


@pytest.fixture
def browser_context_args(browser_context_args):
    return {**browser_context_args, "viewport": {"width": 1366, "height": 650}}


@pytest.fixture
def running():
    with contextlib.ExitStack() as stack:
        yield stack


@pytest.fixture
def edit(project, page, running):
    """Writes a story, starts `ssg edit` on it, and gives its author."""

    def edit(files, *source):
        address, process = running.enter_context(
            serving(project.write(files), "edit", *source, "--port", 0, "--no-open")
        )
        page.goto(address)
        author = Author(page)
        author.process = process
        if files:
            expect(author.text).to_be_visible()
        return author

    return edit


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("export"))
    run = project.ssg("edit", "--export", "site/editor")
    assert run.status == 0, run.stderr
    return project.folder / "site"


@pytest.fixture
def static_address(exported):
    with static_host(exported) as address:
        yield f"{address}editor/"


@pytest.fixture
def static(static_address, page):
    page.goto(static_address)
    return Author(page)


@pytest.fixture(params=["local", pytest.param("static", marks=pytest.mark.sweep)])
def newcomer(request):
    """An author with no story yet, in each form."""
    return (
        request.getfixturevalue("static")
        if request.param == "static"
        else request.getfixturevalue("edit")({})
    )
