"""A new function, and a new option on a tag, each need only one entry in the table and their own code."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from support.project import ROOT, Project

# A file, a piece of its text, and what is put before that.
ADDITIONS = [
    (
        "syntax/functions.py",
        '    FunctionEntry(\n        "ABS",',
        'FunctionEntry("SIGN", (_X,), "Gives -1, 0 or 1.", "{show SIGN(4)}", "the sign of {a}"),\n',
    ),
    ("runtime/engine/formula.js", "  ABS:", "  SIGN: Math.sign,\n"),
    ("explorer/ranges.js", "  ABS:", "  SIGN: () => [-1, 1],\n"),
    (
        "elements/choice.py",
        '        Option("return",',
        'Option("times", "number", "Repeats its changes."),\n',
    ),
    (
        "elements/choice.py",
        '    fields |= {"in_sentence"',
        '    fields["changes"] *= options.get("times", 1)\n',
    ),
]
STORY = {
    "story.yaml": "variables: {gold: 0}",
    "start.md": """
        It is {show SIGN(4)}, or {show sign(-4) * 2}. Please {show the sign(s)} at the door.

        {choice "Dig" to door.md times 3 set game:gold += 1}
    """,
    "door.md": '{choice "Enter" to won.md if SIGN(game:gold - 2) = 1}',
    "won.md": "---\nending: win\n---\nYou are in.",
}
SLIPS = """
    {choice "Dig" to start.md timez 3}

    {choice "Dig" to start.md once times 3}

    {choice "Dig" to start.md times "3"}

    {show SIGN(1; 2)}

    {show SIGN("a")}

    {if SIGM(1) = 1}One.{endif}

    It is {SIGN(4)}.
"""
COMMANDS = """
import json
from support.project import Project
from support.reference import reference_pages

story, slips = Project("story"), Project("slips")
print(json.dumps({
    "built": story.diagnostics(),
    "page": story.page.read_text("utf-8"),
    "verdict": story.ssg("check", "--format", "json").json["verdict"],
    "printed": story.ssg("print").status,
    "slips": [f"{one['message']} {one['cure']}" for one in slips.diagnostics()],
    **reference_pages(),
}))
"""


@pytest.fixture(scope="module")
def outcome(tmp_path_factory):
    """What a copy of the program with those additions makes of the two stories."""
    home = tmp_path_factory.mktemp("program")
    for folder in ("ssg", "themes"):
        shutil.copytree(ROOT / folder, home / folder)
    for name, before, added in ADDITIONS:
        text = (home / "ssg" / name).read_text("utf-8")
        assert text.count(before) == 1, name
        (home / "ssg" / name).write_text(text.replace(before, added + before), "utf-8")
    Project(home / "story").write(STORY)
    Project(home / "slips").write(SLIPS)
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(home), str(ROOT / "tests")])}
    done = subprocess.run(
        [sys.executable, "-c", COMMANDS], cwd=home, env=environment, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    paper = "".join(
        page.read_text("utf-8") for page in home.glob("story/build/*.html") if page.stem != "index"
    )
    return json.loads(done.stdout) | {"paper": paper}


def test_they_are_built_played_printed_and_documented(outcome):
    assert outcome["built"] == []
    assert '["SIGN",4]' in outcome["page"] and '["SIGN",-4]' in outcome["page"]
    assert "Math.sign" in outcome["page"]
    assert "Please {show the sign(s)} at the door." in outcome["page"]
    # Only three coins open the door.
    assert outcome["verdict"] == "proved"

    assert outcome["printed"] == 0
    assert "the sign of 4" in outcome["paper"]
    assert "; ".join(["add 1 to “gold”"] * 3) in outcome["paper"]

    assert "```text\nSIGN(x)\n```\n\nGives -1, 0 or 1." in outcome["docs/reference/functions.md"]
    assert '{choice "Label" [to FILE] [times N] [return]' in outcome["docs/reference/tags.md"]
    assert "| `times N` | Repeats its changes. |" in outcome["docs/reference/tags.md"]

    expected = [
        'Did you mean "times"?',
        'Write {choice "Dig" to start.md times 3 once}',
        '{choice} needs a number here, but has "3".',
        "SIGN cannot take 2 arguments. Write SIGN(x).",
        "SIGN needs a number, but this is text.",
        'Did you mean "SIGN"?',
        "To show its result, write {show SIGN(4)}.",
    ]
    for words, slip in zip(expected, outcome["slips"], strict=True):
        assert words in slip
