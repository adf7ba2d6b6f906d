"""A reader who does only what the walkthrough says reaches each ending."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect
from support.answers import ENTRIES
from support.game import game, stage
from support.kinds import ITEMS, SAMPLES, puzzle_named
from support.project import ROOT
from support.reader import assert_chapter, button, link

STORIES = sorted(file.parent for file in (ROOT / "content").rglob("story.yaml"))
assert STORIES

# A walkthrough names a roll's result and not its range, so the die is loaded where the range is known.
FAIR = r"(\w+)\.sample\(Math\.random\)"
LOADED = r"loaded(\1)"
LOADING = """
window.loaded = (roll) => {
  if (roll.name === "pool") return Number(dueRolls[0] === roll.origin.position + 1 && !!dueRolls.shift());
  const wanted = dueRolls.shift() - (roll.name === "draw");
  // What a pool's option rolls goes by the game's seed, and not by the die.
  const isSeeded = roll.sample(() => 0) === roll.sample(() => 0.99995);
  if (isSeeded && roll.low <= wanted && wanted <= roll.high) return wanted;
  for (let x = 0.00005; x < 1; x += 0.0001) if (roll.sample(() => x) === wanted) return wanted;
  throw new Error(`The walkthrough has no fitting result for this ${roll.name}: ${wanted}`);
};
"""


def sections(markdown):
    """For each ending, and then the other puzzles: its steps, as (chapter title, words, answer)."""
    found = []
    for line in re.sub(r"\\(.)", r"\1", markdown).splitlines():
        mark, _, text = line.strip().partition(" ")
        if mark == "##":
            found.append([])
        elif mark == "###":
            title = text
        elif line.startswith("- "):
            found[-1].append((title, text, []))
        elif line.startswith("  - "):
            found[-1][-1][2].append(text)
    return found


def saved_value(page, fact):
    save = page.evaluate("localStorage[Object.keys(localStorage).find(key => key.endsWith(':auto'))]")
    return str(json.loads(save)["facts"][fact])


def answer_puzzle(page, step, lines):
    puzzle = puzzle_named(page, step["label"])
    entry, solving = ENTRIES[puzzle.get_attribute("data-puzzle")], step["action"] == "solve"
    lines = [re.sub(r"\{(game:\w+)\}", lambda name: saved_value(page, name[1]), line) for line in lines]
    puzzle.locator('[data-action="start-over"]').first.click()
    (entry.rightly if solving else entry.wrongly)(puzzle.locator("[data-board]").first, lines)
    puzzle.locator('[data-action="check"]').first.click()
    if solving:
        expect(puzzle_named(page, step["label"]).and_(page.locator('[data-state="open"]'))).to_have_count(0)
    else:
        expect(page.get_by_text("Finish your answer first.")).to_have_count(0)


def take(page, step, lines):
    assert_chapter(page, step["chapter"])
    page.evaluate("rolls => { dueRolls = rolls }", step.get("rolls", []))
    match step["action"]:
        case "choose":
            link(stage(page), step["label"]).or_(button(stage(page), step["label"])).first.click()
        case "reveal":
            button(stage(page), step["label"]).first.click()
        case "ask":
            field = stage(page).get_by_label(step["label"], exact=True)
            is_list = field.evaluate("field => field.matches('select')")
            (field.select_option if is_list else field.fill)(step["value"])
            field.blur()
        case "wait":
            page.clock.fast_forward("50:00")
        case _:
            answer_puzzle(page, step, lines)
    page.wait_for_function("dueRolls.length === 0")


@pytest.fixture
def walk(project, site, new_context):
    """Follows the project's walkthrough to each ending, and returns every step that it took."""

    def walk(width=1280):
        loaded, count = re.subn(FAIR, LOADED, project.build())
        assert count == 1
        project.page.write_text(loaded, "utf-8")
        endings = project.ssg("check", "--format", "json", "--walkthrough", "walk.md").json["endings"]
        written = sections((project.folder / "walk.md").read_text("utf-8"))
        answers = [step for section in written for step in section if step[2]]
        assert endings
        for number, ending in enumerate(endings):
            assert ending["reachable"], ending
            page = new_context(reduced_motion="reduce", viewport={"width": width, "height": 800}).new_page()
            page.add_init_script(f"window.dueRolls = {json.dumps(ending.get('start_rolls', []))};{LOADING}")
            if any(step["action"] == "wait" for step in ending["route"]):
                page.clock.install()
            page.goto(site)
            stage(page).wait_for()
            if button(page, "Start game").count():
                button(page, "Start game").first.click()
            for step, (title, words, lines) in zip(ending["route"], written[number], strict=True):
                label = f"“{step['label']}”"
                assert label in words or step["action"] == "wait"
                if step["action"] == "fail":
                    lines = next(one[2] for one in answers if one[0] == title and label in one[1])
                take(page, step, lines)
            assert_chapter(page, ending["chapter"])
            page.close()
        return [step for ending in endings for step in ending["route"]]

    return walk


@pytest.mark.sweep
@pytest.mark.parametrize("story", STORIES, ids=lambda folder: folder.name)
@pytest.mark.parametrize("width", [360, 1280])
def test_each_ending_of_an_example_story(project, walk, story, width):
    shutil.copytree(story, project.content)
    walk(width)


@pytest.mark.sweep
def test_each_ending_of_the_example_conversation(project, walk):
    project.write({"loss-by-hero.md": (ROOT / "content/loss-by-hero.md").read_bytes()})
    steps = walk(360)
    assert {"Stamp it", "Stamp the claim", "Continue"} <= {step["label"] for step in steps}


@pytest.mark.sweep
def test_every_kind_is_solved_and_failed(project, walk):
    effects = "once set game:right += 1 fail set game:wrong += 1"
    fallible = [kind for kind, sample in SAMPLES.items() if sample.wrongly]
    puzzles = "\n".join(sample.source(effects, prompt=kind) for kind, sample in SAMPLES.items())
    chapters = {
        "start.md": f"""{puzzles}
{{choice "Triumph" to won.md if game:right = {len(SAMPLES)}}}
{{choice "Despair" to lost.md if game:wrong = {len(fallible)}}}""",
        "won.md": "---\nending: win\n---\nWon.",
        "lost.md": "---\nending: lose\n---\nLost.",
    }
    project.write(game(chapters, "right: 0", "wrong: 0", *ITEMS))
    taken = {(step["action"], step["label"]) for step in walk()}
    assert taken >= {("solve", kind) for kind in SAMPLES} | {("fail", kind) for kind in fallible}


@pytest.mark.sweep
def test_rolls_answers_reveals_and_plain_gates(project, walk):
    chapters = {
        "start.md": """
            {set game:die = DICE(1; 20)}
            {ask "Who *goes* there?" into game:name}

            {reveal "Lift the mat"}
            {lock "Say #1" code "a_b*c"}
            {choice "Go in" to hall.md if game:die = 17 and game:name = "Ada"}
            {endlock}
            {endreveal}
            """,
        "hall.md": """
            {draw}
            {option weight 9}
            [Leave](out.md)
            {option}
            [Climb](roof.md)
            {enddraw}
            """,
        "out.md": "---\nending: lose\n---\nOut.",
        "roof.md": "---\nending: win\n---\nUp.",
    }
    project.write(game(chapters, "die: 0", "name: nobody", autostart=False))
    assert {step["action"] for step in walk()} == {"ask", "reveal", "solve", "choose"}
