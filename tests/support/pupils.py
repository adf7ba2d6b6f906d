"""A marked quiz, and what its pupils and their teacher do."""

import csv
import io

from playwright.sync_api import expect

from support.game import confirm
from support.kinds import fill_gaps, pair_up, puzzle_named
from support.reader import button, part

# Its questions are worth 1, 2, 3 and 2. The lock is practice.
QUIZ = {
    "story.yaml": "title: Pond life\nid: pond-life\nautostart: true\nmarking: {pass: 60}\n",
    "1.md": """
        # Names

        {riddle "Young frog"}
        {id "frog"}
        {answer "tadpole"}
        {hint "It has a tail."}
        {endriddle}

        {gaps "Legs"}
        {id "legs"}
        {marks 2}
        A newt has [[4]] legs, and a beetle has [[6]].
        {endgaps}

        {lock "Practice" code "1"}
        {marks 0}
        {endlock}
        """,
    "2.md": """
        # Food

        {match "Diets"}
        {id "diets"}
        {marks 3}
        Heron -> fish
        Vole -> grass
        Owl -> mice
        -> gravel
        {endmatch}

        {pick "Fliers" several once}
        {id "fliers"}
        {marks 2}
        {option correct}
        Gnat
        {option correct}
        Mayfly
        {option}
        Snail
        {option}
        Leech
        {endpick}
        """,
    "3.md": "# Done\n\nThat is all.",
}


def marked_with(marking):
    return QUIZ | {"story.yaml": QUIZ["story.yaml"].replace("{pass: 60}", marking)}


def answer(page, prompt, *given):
    """Texts to type, options to tick, or a mapping of pairs. Then it is checked."""
    puzzle = puzzle_named(page, prompt)
    button(puzzle, "Start over").click()
    match puzzle.get_attribute("data-puzzle"):
        case "gaps":
            fill_gaps(puzzle, *given)
        case "match":
            pair_up(puzzle, *given)
        case "pick":
            for name in given:
                part(puzzle, "option").get_by_text(name, exact=True).click()
        case _:
            puzzle.get_by_role("textbox").fill(*given)
    puzzle.locator('[data-action="check"]').click()
    return puzzle


def turn_page(page, times=1):
    for _ in range(times):
        page.get_by_role("link", name="Next", exact=True).click()


def result(page):
    return page.locator("[data-result]")


def assert_result(page, marks, of):
    expect(result(page)).to_have_attribute("data-result", f'{{"marks": {marks}, "of": {of}}}')


def hand_in(page, name):
    page.get_by_label("Your name", exact=True).fill(name)
    button(page, "Hand in").click()
    return page.get_by_label("Result code").input_value()


def next_pupil(page):
    button(result(page), "Next pupil").click()
    confirm(page, "Next pupil")


def read_results(project, files):
    """The command's run, and the rows of its spreadsheet. One string is a text file."""
    sent = project.folder / "sent"
    sent.mkdir(exist_ok=True)
    for name, content in ({"codes.txt": files} if isinstance(files, str) else files).items():
        (sent / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    run = project.ssg("results", "content", "sent", "-o", "class.csv", "-o", "class.html", "--format", "json")
    text = (project.folder / "class.csv").read_text("utf-8-sig") if run.status == 0 else ""
    return run, list(csv.reader(io.StringIO(text)))
