"""Whatever goes wrong, no work is lost, and the editor says how things stand."""

import io
import resource
import zipfile
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from support.author import Author
from support.servers import serving

pytestmark = pytest.mark.sweep

STORY = {"start.md": "# Quay\n\nGulls.", "hall.md": "# Hall\n\nDark."}
REFUSE_STORAGE = """for (const name of ["localStorage", "indexedDB", "caches"])
  Object.defineProperty(window, name, {
    get() { throw new DOMException("Refused", "SecurityError") }, configurable: true})"""


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def text_in(project, name="start.md"):
    return (project.content / name).read_text("utf-8")


def without_the_server(author, act):
    """So that another program's change and the author's are sure to meet."""
    author.page.route("**/ask/*", lambda route: route.abort())
    act()
    author.page.unroute("**/ask/*")


@pytest.mark.parametrize("closes_the_tab", [False, True])
def test_the_server_is_killed_in_mid_sentence(edit, project, running, closes_the_tab):
    author = edit(STORY)
    author.type(" The tide")
    author.process.kill()
    author.process.wait()
    author.type(" is out.")
    author.expect_saved("Not saved")
    expect(author.page.get_by_role("alert")).to_contain_text("Your text is safe in this browser")
    context, port = author.page.context, urlsplit(author.page.url).port
    if closes_the_tab:
        author.page.close()
    later = Author(context.new_page())
    later.page.goto(running.enter_context(serving(project, "edit", "--port", port, "--no-open"))[0])
    expect(later.text).to_contain_text("The tide is out.")
    later.expect_saved()
    assert text_in(project) == "# Quay\n\nGulls. The tide is out."
    assert sorted(file.name for file in project.content.iterdir()) == sorted(STORY)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Needs a limit on another process")
def test_the_disk_is_full(edit, project):
    author = edit(STORY)
    unlimited = resource.RLIM_INFINITY
    resource.prlimit(author.process.pid, resource.RLIMIT_FSIZE, (5, unlimited))
    author.type(" Waves.")
    author.expect_saved("Not saved")
    expect(author.page.get_by_role("alert")).to_contain_text("cannot be written")
    expect(author.preview.get_by_text("Gulls. Waves.")).to_be_visible()
    assert text_in(project) == STORY["start.md"]
    resource.prlimit(author.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    author.expect_saved()
    assert text_in(project).endswith("Waves.")


def test_another_program_edits_the_open_file(edit, project):
    author = edit(STORY)
    project.write({"start.md": "# Quay\r\n\r\nCaf\xe9.".encode("cp1252")})
    expect(author.text).to_contain_text("Café.")
    author.type("\nOurs.")
    author.expect_saved()
    assert (project.content / "start.md").read_bytes() == "# Quay\r\n\r\nCafé.\r\nOurs.".encode()
    without_the_server(author, lambda: (author.type(" More."), project.write("Theirs.")))
    author.expect_notice("also changed somewhere else")
    author.expect_saved()
    assert (text_in(project)[-11:], text_in(project, "_start-other-version.md")) == ("Ours. More.", "Theirs.")


def test_another_program_renames_the_open_file(edit, project):
    author = edit(STORY)
    without_the_server(
        author,
        lambda: (author.type(" Ours."), (project.content / "start.md").rename(project.content / "a.md")),
    )
    expect(author.page.locator("#chapters [aria-current]")).to_have_attribute("title", "a")
    author.type(" More.")
    author.expect_saved()
    assert (
        text_in(project, "a.md").endswith("Gulls. Ours. More.")
        and not (project.content / "start.md").exists()
    )


def test_another_program_deletes_the_open_file(edit, project):
    author = edit(STORY)
    (project.content / "start.md").unlink()
    author.press("Bring it back")
    author.expect_saved()
    assert text_in(project) == STORY["start.md"]
    author.press("Quay")
    without_the_server(author, lambda: (author.type(" Ours."), (project.content / "start.md").unlink()))
    author.expect_notice("It is back, with your changes")
    author.expect_saved()
    assert text_in(project).endswith("Ours.")


def test_a_deleted_chapter_and_an_earlier_version_can_be_had_after_a_reload(edit, project):
    author = edit(STORY)
    author.type(" Spoilt.")
    author.press("Hall")
    author.opens("This chapter…", "Hall")
    author.press("Delete")
    expect(author.chapters).to_have_count(1)
    author.expect_saved()
    author.page.reload()
    author.opens("This chapter…", "Quay")
    author.opens("Earlier versions", "Earlier versions")
    author.press("Bring this back")
    expect(author.dialog).to_have_count(0)
    author.opens("Deleted chapters", "Deleted chapters")
    author.press("Bring this back")
    author.expect_saved()
    assert {name: text_in(project, name) for name in STORY} == STORY


def test_two_tabs_never_overwrite_each_other(newcomer):
    newcomer.press("Blank page")
    other = Author(newcomer.page.context.new_page())
    other.page.goto(newcomer.page.url)
    expect(other.text).to_contain_text("The beginning")
    newcomer.type("First.")
    expect(other.text).to_contain_text("First.")
    # Both edits are made at one moment, before either tab can have looked.
    edit_at = """([words, time]) => import("./files/project.js").then(({setContent, textOf}) => {
      const text = textOf("start.md") + words;
      setTimeout(() => setContent("start.md", text), time - Date.now()) })"""
    time = other.page.evaluate("Date.now() + 1500")
    for author, words in ((newcomer, " Left."), (other, " Right.")):
        author.page.evaluate(edit_at, [words, time])
    for author in (newcomer, other):
        expect(author.page.locator("#other-files button")).to_have_count(2)
    for author in (newcomer, other):
        author.page.wait_for_function(
            """() => import("./files/project.js").then(({paths, textOf}) =>
                 ["Left.", "Right."].every(word => paths().some(path => textOf(path).includes(word))))"""
        )


def test_storage_is_refused(newcomer):
    author = newcomer
    author.page.context.add_init_script(REFUSE_STORAGE)
    author.page.reload()
    author.press("Story")
    author.type("Still here.")
    author.expect_verdict("It can be won")
    expect(author.preview.get_by_text("Still here.")).to_be_visible()
    if "/editor/" in author.page.url:
        expect(author.page.get_by_role("alert")).to_contain_text("This browser is keeping nothing")
    else:
        author.expect_saved()
    author.opens("Publish", "Publish")
    assert b"Still here." in zipfile.ZipFile(io.BytesIO(author.download("Download the zip"))).read("start.md")


def test_a_huge_or_damaged_zip_or_picture_is_refused_with_the_reason(newcomer):
    author = newcomer
    story = {"My room/content/start.md": "# Mine", "My room/content/story.yaml": "id: a", "../evil.md": "No."}
    author.drop("cut.zip", zipped(story)[:-30])
    author.expect_notice("This zip is damaged")
    author.drop("bomb.zip", zipped({"start.md": bytes(51_000_000)}))
    author.expect_notice("over the limit of 50 MB")
    author.drop("huge.zip", size=200_000_001)
    author.expect_notice("over the limit of 200 MB")
    assert author.files() == {}
    author.drop("room.zip", zipped(story))
    expect(author.text).to_contain_text("Mine")
    author.drop("huge.jpg", size=50_000_001)
    author.expect_notice("huge.jpg is over the limit")
    author.drop("bad.jpg", b"Not a picture")
    author.expect_notice("bad.jpg is damaged")
    assert author.files() == {"start.md": "# Mine", "story.yaml": "id: a"}


def test_a_file_that_cannot_be_written_or_read_holds_up_no_other(edit, project):
    author = edit({**STORY, "cellar.md/in-the-way.py": "", "huge.txt": bytes(50_000_001)})
    for title in ("Cellar", "Loft"):
        author.opens("New chapter", "New chapter")
        author.fill("Title", title)
        author.confirm("Create")
    expect(author.page.locator("#trouble")).to_contain_text("cellar.md")
    author.expect_saved("Not saved")
    assert text_in(project, "loft.md") == "# Loft\n\n"


def test_overtyping_a_paragraph_can_be_undone_after_a_reload(edit):
    author = edit({"start.md": "Gulls cry. " * 50})
    author.type("\n" + "The tide is out. " * 10)
    author.page.keyboard.press("Shift+Home")
    author.page.keyboard.press("Shift+Home")
    author.page.keyboard.type("x")
    author.expect_saved()
    assert "tide" not in author.files()["start.md"]
    author.page.reload()
    author.opens("This chapter…", "start")
    author.opens("Earlier versions", "Earlier versions")
    expect(author.dialog).to_contain_text("The tide is out. " * 9)


def test_a_draft_as_it_was_first_stored_opens(edit, project):
    author = edit(STORY)
    drafts = '[{"path":"start.md","text":"New.","base":"# Quay\\n\\nGulls."},'
    drafts += '{"path":"hall.md","text":null,"base":"# Hall\\n\\nDark."}]'
    leave = """text => import("./about.js").then(({about}) =>
      localStorage.setItem(`ssg-editor:draft:${about.home}:a`, text))"""
    author.page.evaluate(leave, drafts)
    author.page.reload()
    expect(author.text).to_have_text("New.")
    author.expect_saved()
    assert {file.name: file.read_text("utf-8") for file in project.content.iterdir()} == {"start.md": "New."}
