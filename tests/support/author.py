"""What an author does in the editor, with the pointer or with the keyboard alone."""

import base64

from playwright.sync_api import expect

# Pyodide's first start is slow on a busy machine. Only a failing test waits this long.
PATIENCE = 90_000
_MOST_TABS = 150
_DROP = """async ([name, content, size]) => {
  const files = new DataTransfer();
  const bytes = size ? new Uint8Array(size) : Uint8Array.from(atob(content), c => c.charCodeAt(0));
  files.items.add(new File([bytes], name));
  document.body.dispatchEvent(new DragEvent("drop", {dataTransfer: files, bubbles: true, cancelable: true}));
}"""


class Author:
    def __init__(self, page, has_pointer=True):
        self.page = page
        self.has_pointer = has_pointer
        self.text = page.get_by_role("textbox", name="Chapter text")
        self.verdict = page.get_by_role("status", name="Verdict")
        self.problems = page.get_by_role("region", name="Problems")
        self.preview = page.frame_locator("iframe:not(.loading)")
        self.dialog = page.locator("dialog[open]").last
        self.chapters = page.locator("#chapters button")

    def _scope(self, within):
        """The topmost dialog, or else the page. It is looked up at each try, since a dialog may open late."""
        return within or self.page.locator("body, dialog[open]").last

    def reach(self, control):
        expect(control).to_be_visible(timeout=PATIENCE)
        if self.has_pointer:
            return control.focus()
        element = control.element_handle()
        for _ in range(_MOST_TABS):
            way = element.evaluate("it => document.activeElement.compareDocumentPosition(it)")
            if not way:
                return None
            self.page.keyboard.press("Shift+Tab" if way & 2 else "Tab")
        raise AssertionError(f"The keyboard cannot reach {control}")

    def press(self, name, within=None):
        control = self._scope(within).get_by_role("button", name=name, exact=True)
        if self.has_pointer:
            return control.click()
        self.reach(control)
        return self.page.keyboard.press("Enter")

    def opens(self, name, title, within=None):
        """Presses a button, and waits for the dialog with this title."""
        self.press(name, within)
        expect(self.dialog).to_have_accessible_name(title, timeout=PATIENCE)

    def confirm(self, name):
        count = self.page.locator("dialog").count()
        self.press(name, self.dialog.locator(".dialog-foot"))
        expect(self.page.locator("dialog")).to_have_count(count - 1, timeout=PATIENCE)

    def field(self, label, within=None):
        return (
            self._scope(within)
            .get_by_label(label, exact=True)
            .and_(self.page.locator("input, select, textarea"))
        )

    def fill(self, label, words, within=None):
        self.reach(self.field(label, within))
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(words)

    def choose(self, label, words, within=None):
        control = self.field(label, within)
        if self.has_pointer:
            return control.select_option(label=words)
        self.reach(control)
        return self.page.keyboard.type(words)

    def tick(self, label):
        self.reach(self.field(label))
        self.page.keyboard.press("Space")

    def group(self, name, within=None):
        return self._scope(within).get_by_role("group", name=name, exact=True)

    def insert(self, title, button="Insert", within=None):
        self.opens(button, "Insert", within)
        self.opens(title, title)

    def type(self, words):
        """At the end of the chapter."""
        self.reach(self.text)
        self.page.keyboard.press("Control+End")
        self.page.keyboard.insert_text(words)

    def go_to(self, words):
        """Puts the cursor on some words, by Search."""
        self.opens("Search", "Search")
        self.page.keyboard.insert_text(words)
        found = self.dialog.locator(".menu button").first
        self.reach(found)
        self.page.keyboard.press("Enter")
        expect(self.text).to_be_focused()

    def drop(self, name, content=b"", size=0):
        self.page.wait_for_selector("body:not([data-screen=loading])")
        self.page.evaluate(_DROP, [name, base64.b64encode(content).decode(), size])

    def download(self, name):
        with self.page.expect_download(timeout=PATIENCE) as download:
            self.press(name)
        return download.value.path().read_bytes()

    def expect_verdict(self, words):
        expect(self.verdict.locator("[aria-busy=false]")).to_have_text(words, timeout=PATIENCE)

    def expect_saved(self, words="Saved"):
        expect(self.page.locator("#saved")).to_have_text(words)

    def expect_notice(self, words):
        expect(self.page.locator(".notice", has_text=words)).to_be_visible(timeout=PATIENCE)

    def files(self):
        """The text of each file, as the editor has it."""
        return self.page.evaluate(
            """import("./files/project.js").then(({paths, textOf}) =>
                 Object.fromEntries(paths().map(path => [path, textOf(path)])))"""
        )
