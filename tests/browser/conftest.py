import contextlib

import pytest
from playwright.sync_api import expect
from support.servers import preview, static_host

# Only a failing test waits this long; a busy machine must not fail a sound one.
expect.set_options(timeout=15_000)


@pytest.fixture
def new_context(new_context):
    """Every page comes from here, so an uncaught error in any of them fails the test."""
    errors = []

    def watched(**options):
        context = new_context(**options)
        context.set_default_timeout(15_000)
        context.on("weberror", lambda event: errors.append(event.error.stack or event.error.message))
        return context

    yield watched
    assert not errors, "\n".join(errors)


@pytest.fixture
def site(project):
    """The address of a static host for the project's build folder."""
    with static_host(project.page.parent) as address:
        yield address


@pytest.fixture
def read(project, site, page):
    """Builds a story and opens it in `page`. `hash` includes its `#`."""

    def read(files, hash=""):
        project.build(files)
        page.goto(site + hash)
        return page

    return read


@pytest.fixture
def serve(project):
    """Writes a story, starts `ssg serve` on a free port, and returns its address."""
    with contextlib.ExitStack() as running:
        yield lambda files: running.enter_context(preview(project.write(files), "--port", 0))
