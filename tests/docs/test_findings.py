"""Each example of a fault has that fault."""

import pytest
from support.manual import documented_findings, files_under

FINDINGS = documented_findings()
assert FINDINGS


@pytest.mark.parametrize(("heading", "code", "severity"), FINDINGS, ids=[code for _, code, _ in FINDINGS])
def test_the_example_gives_its_finding(project, heading, code, severity):
    # Only the endless story uses up its time.
    seconds = 1 if code == "not-proved" else 20
    project.write(files_under("docs/reference/findings.md", heading))
    run = project.ssg("check", "--format", "json", "--time-limit", seconds)
    found = {(one["code"], one["severity"]) for one in run.json["diagnostics"]}
    assert (code, severity) in found
    assert {other for other, level in found if level == "error"} <= {code}
    assert run.status == (severity == "error")


def test_the_story_that_explains_the_proof_comes_out_as_told(project):
    run = project.write(files_under("docs/programmers/explorer.md", "The story")).ssg("check")
    assert "in 9 states" in run.stdout
    assert "start.md:2:1: error[stuck]" in run.stderr
    assert "1. in start, choose “Buy a pie”\n      =" in run.stderr
