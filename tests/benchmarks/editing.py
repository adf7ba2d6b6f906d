"""What an author waits for in the editor, in both forms. See docs/reference/performance.md."""

import contextlib
import gzip
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parents[2]
sys.path[1:1] = [str(ROOT), str(ROOT / "tests")]

from reading import chromium  # noqa: E402
from support.author import PATIENCE, Author  # noqa: E402
from support.project import Project  # noqa: E402
from support.servers import serving, static_host  # noqa: E402

from ssg.editor.archive import pack  # noqa: E402

EDITS = 7
PROSE = "The tide was out, and the boats lay on their sides in the mud. " * 12
# Each gives the time by a clock that the page and its frame share.
NOW = "performance.timeOrigin + performance.now()"
NOTE_TIMES = f"""() => {{
  addEventListener("input", () => (window.typedAt = {NOW}), true);
  const verdict = document.querySelector("#verdict");
  new MutationObserver(() => (window.judgedAt = {NOW})).observe(verdict, {{attributes: true}});
}}"""
NOTE_SHOWING = f"""(body, word) => new MutationObserver(() => {{
  if (body.querySelector("main").textContent.includes(word)) (window.shownAt ??= {{}})[word] ??= {NOW};
}}).observe(body, {{childList: true, subtree: true}})"""
NOTE_PAUSES = """() => {
  let last = performance.now();
  window.longestPause = 0;
  setInterval(() => {
    window.longestPause = Math.max(window.longestPause, performance.now() - last);
    last = performance.now();
  });
}"""


def chapter(number, count):
    way_on = f'{{choice "Go on" to c{number + 1}.md}}' if number + 1 < count else ""
    return f"# Part {number}\n\n{PROSE}\n\n{way_on}\n\n"


def stories():
    wren = ROOT / "content/brass-wren"
    one_file = "".join(f'{{chapter "c{number}"}}\n{chapter(number, 125)}' for number in range(125))
    return {
        "The Brass Wren": {
            file.relative_to(wren).as_posix(): file.read_bytes() for file in wren.rglob("*.*")
        },
        "500 chapters": {f"c{number}.md": chapter(number, 500).encode() for number in range(500)},
        "100 KB in one file": {"story.md": one_file.encode()},
    }


def time_edits(name, author):
    page, previews, verdicts = author.page, [], []
    author.expect_verdict("It can be won")
    page.evaluate(NOTE_TIMES)
    author.type("\n\nAnd")
    for number in range(EDITS):
        author.expect_verdict("It can be won")
        word, body = f"word{number}", author.preview.locator("body")
        body.evaluate(NOTE_SHOWING, word)
        page.keyboard.insert_text(f" {word}")
        # Asking the page while it works would slow it.
        time.sleep(2)
        author.expect_verdict("It can be won")
        typed = page.evaluate("typedAt")
        previews.append(body.evaluate("(_, word) => shownAt[word]", word) - typed)
        verdicts.append(page.evaluate("judgedAt") - typed)
    page.evaluate(NOTE_PAUSES)
    # The pauses between words are long enough for a check to begin.
    for _ in range(10):
        page.keyboard.type(" and so on", delay=60)
        time.sleep(0.5)
    print(
        f"{name:30} preview {median(previews):5.0f} ms   verdict {median(verdicts):5.0f} ms   "
        f"longest pause in typing {page.evaluate('longestPause'):4.0f} ms"
    )


def time_visit(name, author, arrive):
    began = time.perf_counter()
    arrive()
    author.text.wait_for()
    editable = time.perf_counter() - began
    author.preview.locator("main h1").wait_for(timeout=PATIENCE)
    print(f"{name:30} text {editable:.1f} s   preview {time.perf_counter() - began:.1f} s")


@contextlib.contextmanager
def new_author(browser):
    with browser.new_context(viewport={"width": 1366, "height": 650}) as context:
        yield Author(context.new_page())


def measure_local(browser, project, name, files):
    shutil.rmtree(project.content, ignore_errors=True)
    with serving(project.write(files), "edit", "--port", 0, "--no-open") as (address, _):  # noqa: SIM117
        with new_author(browser) as author:
            author.page.goto(address)
            time_edits(f"Local, {name}", author)


def measure_static(browser, address, name, files):
    with new_author(browser) as author:
        author.page.goto(address)
        author.drop("story.zip", pack(files))
        time_edits(f"Static, {name}", author)
        author.expect_verdict("It can be won")
        time_visit("  a second visit", author, author.page.reload)


def main():
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        project = Project(Path(folder))
        for name, files in stories().items():
            measure_local(browser, project, name, files)
        project.ssg("edit", "--export", "editor")
        exported = project.folder / "editor"
        contents = [file.read_bytes() for file in exported.rglob("*.*")]
        sizes = sum(len(gzip.compress(one)) for one in contents), sum(map(len, contents))
        print(
            "The static form is {:.1f} MB gzipped, and {:.1f} MB if not".format(
                *(size / 1e6 for size in sizes)
            )
        )
        with static_host(exported) as address:
            with new_author(browser) as author:
                time_visit(
                    "A first visit", author, lambda: (author.page.goto(address), author.press("Story"))
                )
            for name, files in stories().items():
                measure_static(browser, address, name, files)


if __name__ == "__main__":
    main()
