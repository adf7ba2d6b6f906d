"""A page carries only the runtime that its story uses."""

import pytest
from py_mini_racer import MiniRacer
from support.kinds import SAMPLES
from support.project import ROOT
from support.weight import weight_without_prose
from unit.pages import order

from ssg.render.linker import link_small
from ssg.render.script_modules import RUNTIME

# Something that only that part's script contains.
SIGNS = {
    "ask": ".ask={",
    "branch": ".branch={",
    "choice": ".choice={",
    "draw": ".draw={",
    "set": ".set={",
    "results": ".puzzle={",
    "formulas": "IFERROR",
    "dice": "cannot roll",
    "rounding": ".ROUND=",
    "variables": ".fit=",
    "dragging": "pointermove",
    "saves": "Before the last load",
    "gate": ".isShut=",
    "fork": ".conversation={",
    "goto": ".goto={",
    "return": ".landmark={",
    "whenever": ".whenever={",
    "visits": ".tally={",
    "show": ".show=(",
    "number": ".readNumber=",
    "filled": ".fill=",
    "keypad": ".keypad=",
    "several": ".several=",
    "areas": "[data-areas]",
    "showwrong": ".showWrong=",
    "in-sentence": ".chapter .in-sentence",
}
COINS = "variables: {coins: 0, name: Wren}"


@pytest.mark.parametrize(
    ("settings", "source", "parts"),
    [
        ("", "Dawn.", ""),
        ("", order(), "results dragging"),
        ("", '{lock "Open" code "1"}\n{endlock}', "results"),
        ("", SAMPLES["keypad"].source(), "results keypad"),
        ("", SAMPLES["pick"].source(), "results"),
        ("", SAMPLES["several"].source(), "results several"),
        ("", SAMPLES["on"].source(), "results areas"),
        ("", SAMPLES["match"].source(), "results dragging"),
        ("", SAMPLES["gaps"].source("showwrong"), "results showwrong"),
        ("", '{reveal "Look"}\nDust.\n{endreveal}', "results"),
        (COINS, '{lock "Open" code "1"}\n{assumes game:coins = 0}\n{endlock}', "variables saves results"),
        ("", '{choice "Go" to tail.md}', "choice saves"),
        ("", "{draw}\n{option}\nRain.\n{enddraw}", "draw saves"),
        ("gated: true", order(), "results dragging gate saves"),
        (COINS, "{game:coins}", "variables saves"),
        (COINS, '{ask "Who?" into game:name}', "variables saves ask"),
        (COINS, "{set game:coins += 1}", "variables saves set formulas"),
        ("", '{include tail.md}\n{chapter "two"}\nNoon.', ""),
        (
            COINS,
            '{if game:coins > 0}\n{fork}\n{option "Wave"}\n{endfork}\n{endif}',
            "variables saves branch formulas choice fork",
        ),
        ("", "{goto tail.md}", "goto saves"),
        ("", '{choice "Back" return}', "choice saves return"),
        ("", 'Go {choice "on" to tail.md}.', "choice saves in-sentence"),
        (COINS, "{show game:coins * 2}", "variables saves show formulas"),
        (COINS, '{show VISITS("tail")}', "variables saves show formulas visits"),
        (
            "variables: {n: {start: 1, min: 1, max: 9}}",
            '{ask "N?" into game:n}',
            "variables saves ask number",
        ),
        (COINS, '{lock "Open" code "{game:coins}"}\n{endlock}', "variables saves results filled formulas"),
        (
            COINS + '\nwhenever: [{if: "game:coins > 1", to: tail.md}]',
            "Dawn.",
            "variables saves whenever formulas",
        ),
        (COINS, "{set game:coins = RANDOM(1; 6)}", "variables saves set formulas dice"),
        (
            COINS + '\nwhenever: [{if: "MOD(game:coins; 2) = 1", to: tail.md}]',
            "Dawn.",
            "variables saves whenever formulas rounding",
        ),
        (COINS, "{if game:coins > 0}Rich.{endif}", "variables saves branch formulas"),
    ],
)
def test_shipped_parts(project, settings, source, parts):
    page = project.build({"story.yaml": settings, "start.md": source, "tail.md": "Dusk."})
    assert {part for part, sign in SIGNS.items() if sign in page} == set(parts.split())


def test_pages_stay_light(project):
    assert weight_without_prose(project.build(order())) <= 13_000
    assert project.ssg("build", ROOT / "content").status == 0
    examples = project.page.parent.glob("*/index.html")
    weights = {page.parent.name: weight_without_prose(page.read_text("utf-8")) for page in examples}
    assert max(weights.values()) < 40_000, weights


def test_every_module_can_share_a_page_with_every_other():
    modules = [
        f"{folder}/{path.stem}"
        for folder in ("engine", "elements", "kinds", "parts", "text")
        for path in sorted((RUNTIME / folder).glob("*.js"))
    ]
    script = link_small((*modules, "main", "preview/tools")).code
    with MiniRacer() as context:
        assert context.eval(f"typeof (() => {script})") == "function"
