"""One slip gives one finding, with what follows from it folded underneath."""

import pytest

STORY = {
    "story.yaml": "id: x\nvariables: {key: false, lamp: false, coins: {type: number, start: 0, max: 9}}",
    "hall.md": '{choice "Light" to attic.md set game:lamp = true}',
    "attic.md": "[On](home.md)",
    "home.md": "---\nending: win\n---\nHome.",
}
START = """\
{{choice "Beg" to start.md set game:coins += 1}}
{{if game:lamp}}It is light.{{endif}}
{{choice "Enter" to hall.md if {}}}
"""


@pytest.mark.parametrize(
    ("condition", "reason"),
    [
        ("game:coins > 2 and game:key", "nothing sets game:key"),
        ('game:key else "Locked."', "nothing sets game:key"),
        ("game:coins >= 10", "game:coins can be at most 9 here"),
        ("game:lamp", "what sets game:lamp lies behind it"),
        ('VISITED("attic")', "“attic” lies behind it"),
        ("game:coins > 2 and game:coins < 2", "game:coins never has such a value here"),
    ],
)
def test_the_cause_comes_first_and_alone(project, condition, reason):
    project.write({**STORY, "start.md": START.format(condition)})
    headings = [line for line in project.ssg("check").stderr.splitlines() if line[:1].strip()]
    message = f"This choice never opens, because {reason}."
    assert headings == [f"content/start.md:3:1: error[unwinnable]: {message}"]
    diagnostics = project.ssg("check", "--format", "json").json["diagnostics"]
    assert {found["code"] for found in diagnostics} >= {
        "unwinnable",
        "stuck",
        "unreachable-chapter",
        "dead-branch",
    }
    cause = {"file": "start.md", "line": 3, "column": 1, "message": message}
    assert [found["cause"] for found in diagnostics] == [cause] * len(diagnostics)


def test_chapters_that_only_a_stray_one_leads_to_follow_from_it(project):
    files = {**STORY, "start.md": "[Home](home.md)"}
    output = project.write(files).ssg("check").stderr
    assert output.startswith("content/hall.md:1:1: warning[unreachable-chapter]")
    assert "Because of this:\n          content/attic.md:1:1: warning[unreachable-chapter]" in output
