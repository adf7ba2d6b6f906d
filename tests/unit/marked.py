"""Sources in which ‸ marks where the one error must point."""

GAME = """\
variables:
  coins: 3
  lamp: false
  name: Wren
  wind: {options: [north, south], start: north}
"""


def assert_error(project, source, code, cure, file="start.md", settings=GAME):
    lines = source[: source.index("‸")].split("\n")
    project.write(
        {"story.yaml": settings, "start.md": "Dawn.", "end.md": "Dusk.", file: source.replace("‸", "")}
    )
    run = project.ssg("build", "--format", "json")
    errors = [found for found in run.json["diagnostics"] if found["severity"] == "error"]
    places = [(error["code"], error["file"], error["line"], error["column"]) for error in errors]
    assert places == [(code, file, len(lines), len(lines[-1]) + 1)], errors
    assert cure in errors[0]["cure"]
    assert run.status == 1
