"""What only the static form has: workers, the browser's storage, a folder of its own, and no network."""

import re

import pytest
from playwright.sync_api import expect
from support.author import PATIENCE, Author
from support.photos import SECRET, saved, scenery
from support.project import ROOT
from support.servers import static_host

from ssg.api import build
from ssg.editor.archive import pack

pytestmark = pytest.mark.sweep

NOT_IN_A_FILE = "Not saved to a file since the last change"
# A test cannot work the system's chooser, so the folder is one in the browser's own file system.
CHOOSE_A_FOLDER = """window.showDirectoryPicker = async () =>
  (await navigator.storage.getDirectory()).getDirectoryHandle("mine", {create: true})"""
BREAK_WRITING = """() => {
  const { prototype } = FileSystemFileHandle, { createWritable } = prototype;
  prototype.createWritable = () => Promise.reject(new DOMException("It is full", "QuotaExceededError"));
  window.mendWriting = () => { prototype.createWritable = createWritable };
}"""
READ_FOLDER = (
    """async () => (await (await (await showDirectoryPicker()).getFileHandle("start.md")).getFile()).text()"""
)


def test_text_comes_first_and_survives_crashes_and_going_offline(exported, page):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    with static_host(exported) as address:
        page.goto(f"{address}editor/")
        author = Author(page)
        author.press("Blank page")
        author.type("At once.")
        expect(page.get_by_role("progressbar")).to_be_visible()
        author.expect_verdict("It can be won")
        author.expect_saved(NOT_IN_A_FILE)
        for worker, crash in zip(
            page.workers, ("self.close()", "setTimeout(() => { self.close(); })"), strict=True
        ):
            worker.evaluate(f"() => {{ setTimeout(() => {crash}, 100) }}")
        author.type(" After the crash.")
        expect(author.preview.get_by_text("After the crash.")).to_be_visible(timeout=PATIENCE)
        author.expect_verdict("It can be won")
        page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    page.reload()
    author.type(" Offline.")
    expect(author.preview.get_by_text("At once. After the crash. Offline.")).to_be_visible(timeout=PATIENCE)
    assert [url for url in asked if not url.startswith((address, "data:", "blob:"))] == []


def test_a_story_is_kept_in_a_folder_or_downloaded(static):
    author = static
    author.page.add_init_script(CHOOSE_A_FOLDER)
    author.page.reload()
    author.press("Blank page")
    author.opens("Save to a file", "Save to a file")
    author.download("Download a zip")
    author.expect_saved("Saved to a file")
    author.type("More.")
    author.expect_saved(NOT_IN_A_FILE)
    author.opens("Save to a file", "Save to a file")
    author.press("Keep it in a folder")
    expect(author.dialog).to_have_count(0)
    author.expect_saved()
    author.page.reload()
    author.type(" And more.")
    author.expect_saved()
    assert author.page.evaluate(READ_FOLDER).endswith("More. And more.")


def test_it_publishes_what_the_command_does_and_prepares_photographs_and_maths(static):
    author, story = static, ROOT / "content/brass-wren"
    files = {file.relative_to(story).as_posix(): file.read_bytes() for file in story.rglob("*.*")}
    author.drop("wren.zip", pack(files))
    author.expect_verdict("It can be won")
    author.opens("Publish", "Publish")
    assert author.download("Download the page") == build(files).files["index.html"]
    author.confirm("Close")
    author.opens("Another story", "Another story")
    author.download("Download it")
    expect(author.dialog).to_have_accessible_name("Has the zip arrived?")
    author.confirm("Yes, go on")
    expect(author.page.get_by_role("heading", name="Make a puzzle story")).to_be_visible()
    photograph = saved(scenery((2400, 1800)), orientation=6)
    assert SECRET in photograph
    author.drop(
        "b.zip",
        pack({"story.yaml": b"maths: true", "start.md": b"$x^2$\n\n![A](a.jpg)", "a.jpg": photograph}),
    )
    expect(author.preview.locator("math msup")).to_be_visible(timeout=PATIENCE)
    shown = author.preview.get_by_role("img", name="A", exact=True)
    assert int(shown.get_attribute("width")) < int(shown.get_attribute("height")) < 2400
    expect(shown).to_have_attribute("src", re.compile("^(data:image/webp|blob:)"))
    author.type("\n\n$\\nosuch$")
    expect(author.problems).to_contain_text("This maths cannot be read", timeout=PATIENCE)


def test_a_folder_that_fails_loses_neither_text_nor_picture(static):
    author, page, photograph = static, static.page, saved(scenery((90, 60)))
    page.add_init_script(CHOOSE_A_FOLDER)
    page.reload()
    author.press("Open a folder")
    author.expect_notice("There is no story in mine yet")
    author.press("Blank page")
    author.expect_saved()
    page.evaluate(BREAK_WRITING)
    author.drop("a.jpg", photograph)
    author.fill("Description", "A view")
    author.confirm("Insert")
    author.expect_saved("Not saved")
    expect(page.locator("#trouble")).to_contain_text("Keep this tab open")
    author.press("Another story")
    author.expect_notice("could not be saved")
    page.evaluate("mendWriting()")
    author.expect_saved()
    assert "![A view](a.jpg)" in page.evaluate(READ_FOLDER)
    size = "async () => (await (await (await showDirectoryPicker()).getFileHandle('a.jpg')).getFile()).size"
    assert page.evaluate(size) == len(photograph)
