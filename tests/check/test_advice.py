"""What `ssg check` and a build tell an author beyond the bare finding."""

import re

LOCKED = {
    "story.yaml": "id: x\nvariables: {key: false}",
    "start.md": '{choice "Open" to shop.md if game:key else "Locked."}\n{choice "Sleep" to bed.md}',
    "shop.md": "---\nending: win\n---\n",
    "bed.md": "---\nending: lose\n---\n",
}


def test_an_unreached_chapter_names_the_way_that_never_opens(project):
    cures = {found["code"]: found["cure"] for found in project.diagnostics(LOCKED, "check")}
    advice = "“Open” (start.md, line 1) leads here, but is never open. Look at what sets game:key."
    assert cures == {"unwinnable": advice, "unreachable-chapter": advice}


def test_a_report_that_cannot_be_written_fails_the_verdict(project):
    project.write({"start.md": "Hi.", "../mine.html": "Mine"})
    assert project.ssg("check", "--report", "mine.html", "--format", "json").json["verdict"] == "failed"


def test_a_story_without_chapters_fails_on_its_shelf(project):
    project.write({"a/story.yaml": "", "b/story.yaml": "", "b/start.md": "Hi."})
    stories = project.ssg("check", "--format", "json").json["stories"]
    assert {name: story["verdict"] for name, story in stories.items()} == {"a": "failed", "b": "proved"}


def test_an_assumption_leaves_a_book_a_book(project):
    riddle = '{riddle "Who?"}\n{answer "me"}\n{assumes VISITED("1")}\n{endriddle}'
    assert "Reset game" not in project.build({"1.md": "It was me.", "2.md": riddle})
    assert project.ssg("check", "--format", "json").json["verdict"] == "proved"


def test_the_contents_do_not_give_away_a_conditional_title(project):
    files = {
        "story.yaml": "variables: {k: false}",
        "1.md": "Hi.",
        "2.md": "# It was {if game:k}the cook{endif}",
    }
    assert re.findall(r'<li><a href="#2">(.*?)</a>', project.build(files)) == ["It was …"]


def test_a_build_points_out_an_answer_key_beside_it(project):
    project.write("Hi.").ssg("print")
    assert project.problems() == [("answers-in-output", "../build/answers.html", 1, 1)]
