"""A slip in the settings is told as itself, and another tool's `story:` is no slip."""

import pytest

USES = "{set game:oil -= 1}\n{if game:oil > 0}Lit.{endif} {if game:oil = 2}Low.{endif}\n{set game:oil = 3}\n"
SHELF = {"a/story.yaml": "title: A", "a/start.md": "Hi."}


def headings(project, files):
    """The first line of each thing to mend."""
    return [line for line in project.write(files).ssg("build").stderr.splitlines()[:-1] if line[:1].strip()]


@pytest.mark.parametrize(
    ("yaml", "expected"),
    [
        ("variables:\n  oil: {start: 3\n  key: false", ("yaml", "story.yaml", 2, 8)),
        ("variables:\n\toil: 3", ("yaml", "story.yaml", 2, 1)),
        ("varables:\n  oil: 3", ("unknown-key", "story.yaml", 1, 1)),
        ("variables:\n  key: 1\noil: 3", ("unknown-key", "story.yaml", 3, 1)),
        ("variables:\n  key: 1\nbid: 3", ("unknown-key", "story.yaml", 3, 1)),
        ("variables:\n  o il: 3", ("bad-variable", "story.yaml", 2, 3)),
        ("variables:\n  oil: {strt: 3}", ("unknown-key", "story.yaml", 2, 9)),
    ],
)
@pytest.mark.parametrize("command", ["build", "check"])
def test_nothing_follows_from_settings_that_cannot_be_read(project, command, yaml, expected):
    assert project.problems({"story.yaml": yaml, "start.md": USES}, command) == [expected]
    assert project.ssg("print").stderr.endswith("Nothing was written: 1 error.\n")


def test_nothing_follows_from_a_misnamed_file(project):
    files = {"story.yml": "variables: {oil: 3}", "start.md": USES}
    assert project.problems(files) == [("settings-name", "story.yml", 1, 1)]


def test_a_slip_that_chapters_do_not_depend_on_hides_none_of_their_errors(project):
    files = {"story.yaml": "titel: A\nlanguage: German", "start.md": "[On](gone.md)"}
    assert [one[0] for one in project.problems(files)] == ["broken-link", "unknown-key", "bad-setting"]


@pytest.mark.parametrize(
    ("head", "line"),
    [
        ("---\nstory:\n  variables: {oil: 3\n---", 3),
        ("---\nstroy:\n  variables: {oil: 3}\n---", 2),
        ("---\nvariables: {oil: 3}\n---", 2),
        ("--\nstory:\n  variables: {oil: 3}\n---", 1),
        ("---\nstory:\n  variables: {oil: 3}\n--", 1),
    ],
)
def test_a_story_in_one_file_has_one_error_alone_and_on_a_shelf(project, head, line):
    project.write({"b.md": f"{head}\n{USES}"})
    for files in ({}, SHELF):
        found = [(one["severity"], one["file"], one["line"]) for one in project.diagnostics(files)]
        assert found == [("error", "b.md", line)]


@pytest.mark.parametrize(
    ("start", "cure"), [('"3"', "3 without quotes"), ("'3'", "quotes"), ("3x", "write 3 and")]
)
def test_a_number_declared_as_text_is_the_one_thing_to_mend(project, start, cure):
    [heading] = headings(project, {"story.yaml": f"variables:\n  oil: {start}", "start.md": USES})
    assert heading.startswith("content/story.yaml:2:3: error[formula-type]: game:oil is used as a number")
    found = project.diagnostics()
    assert [(cure in one["cure"], one["cause"]["line"]) for one in found] == [(True, 2)] * 4


def test_quotes_around_false_are_named_and_true_text_is_not_blamed(project):
    files = {"story.yaml": 'variables: {lit: "false", name: Wren}', "start.md": "{if game:lit}a{endif}"}
    assert "false without quotes" in project.diagnostics(files)[0]["cure"]
    assert "cause" not in project.diagnostics("{if game:name > 1}a{endif}")[0]


def test_a_misspelt_declaration_is_one_thing_to_mend(project):
    [heading] = headings(project, {"story.yaml": "variables: {oill: 3}", "start.md": USES})
    assert heading.endswith('There is no variable "oil".')


@pytest.mark.parametrize(
    "block",
    [
        "{arc: one, beats: [a, b]}",
        "{title: Other, id: 7, genre: noir}",
        "{theme: betrayal}",
        "{start: 1921, language: English}",
        "{start: 1921}",
        "{cover: gone.png}",
        "\n  author: [a, b]\n  labels: [draft]",
        "\n  variables: [age, income]",
    ],
)
def test_another_tools_story_block_changes_nothing(project, block):
    expected = project.build("---\ntitle: Frost\n---\nSnow fell.")
    found = project.diagnostics(f"---\ntitle: Frost\nstory: {block}\n---\nSnow fell.")
    assert [(one["severity"], "story: is ignored" in one["message"]) for one in found] == [("warning", True)]
    assert project.build() == expected


def test_a_block_with_none_of_our_keys_is_another_tools_in_any_file(project):
    assert "Type" in project.build("---\nstory: {arc: one}\n---\nType `{game:x}`.")


def test_another_tools_story_block_does_not_put_a_file_on_a_shelf(project):
    files = {**SHELF, "notes.md": "---\nstory: {arc: one}\n---\nPrivate."}
    assert project.problems(files) == [("not-on-shelf", "notes.md", 1, 1)]


@pytest.mark.parametrize(("setting", "text"), [("maths: true", "Hi."), ("id: a", '{chapter "start"}\nHi.')])
def test_a_slip_in_a_block_that_is_surely_ours_is_an_error(project, setting, text):
    found = project.diagnostics(f"---\nstory:\n  {setting}\n  titel: A\n---\n{text}")
    assert [(one["severity"], one["line"]) for one in found] == [("error", 4)]


@pytest.mark.parametrize(
    "head", ["--\ntitle: A\n---", "—\nending: win\n—", "---\nending win\n---", "ending: win\n---"]
)
def test_front_matter_that_would_be_published_is_a_warning(project, head):
    assert [(one["severity"], one["code"]) for one in project.diagnostics(f"{head}\nHi.")] == [
        ("warning", "yaml")
    ]


@pytest.mark.parametrize(
    "text", ["Story\n---\nHi.", "---\n\nstory time\n\n---", "# title\n---", "—\nAnn: Hi."]
)
def test_prose_near_a_rule_is_no_front_matter(project, text):
    assert project.problems(text) == []
