"""Every label that the program and the built-in themes ask for. As a script, it writes their lists."""

import re
from pathlib import Path

from ssg.render.labels import ENGLISH
from ssg.render.script_modules import labels_in
from ssg.syntax.functions import FUNCTIONS

ROOT = Path(__file__).resolve().parents[2]


def labels_in_use():
    files = [*ROOT.glob("ssg/runtime/**/*.js"), *ROOT.glob("ssg/paper/*.py"), *ROOT.glob("themes/**/*.html")]
    labels = {label for file in files for label in labels_in(file.read_text("utf-8"))}
    for function in FUNCTIONS.values():
        labels |= {function.on_paper, function.on_paper_if_false, function.on_paper_if_one[1]} - {""}
    return sorted(labels)


if __name__ == "__main__":
    ENGLISH.write_text("".join(f"{label}\n" for label in labels_in_use()), "utf-8")
    page = ROOT / "docs/reference/labels.md"
    listed = "\n".join(["```text", *labels_in_use(), "```"])
    page.write_text(re.sub(r"(?s)```text\n.*```", lambda _: listed, page.read_text("utf-8")), "utf-8")
