"""A proof goes only by the moves that the page gives a reader, and by all of them."""

import random
from itertools import product

import pytest
from support.engine import Engine
from support.naive import story_in
from support.samples import picture
from support.sessions import seeds

from ssg.check.rules import rules_to_explore
from ssg.elements.areas import Area, is_covered

WIN = "---\nending: win\n---\nHome."
DIGITS = "1 2 3 4 5 6 7 8 9 0"


def written(project, start, variables, **chapters):
    files = {"story.yaml": f"id: x\nvariables: {{{variables}}}\n", "start.md": start, "home.md": WIN}
    return project.write(
        files | {"room.svg": picture()} | {f"{id}.md": text for id, text in chapters.items()}
    )


def outcome(project, *story, **chapters):
    result = written(project, *story, **chapters).ssg("check", "--format", "json").json
    return result["verdict"], result["winnable"]


def expected(can_win):
    return ("proved", True) if can_win else ("failed", False)


def keypad(keys, code="{game:pin}"):
    return f'{{lock "Pad" code "{code}" keypad "{keys}"}}\n[In](home.md)\n{{endlock}}'


@pytest.mark.parametrize(
    ("pin", "value", "keys", "can_win"),
    [
        ("3", "game:pin - 5", DIGITS, False),
        ("3", "game:pin - 5", f"{DIGITS} -", True),
        ("3", "game:pin - 5", f"{DIGITS} -2", True),
        ("3", "game:pin - 1", DIGITS, True),
        ("3", "game:debt", DIGITS, False),
        ("3", "game:pin / 2", DIGITS, False),
        ("3", "game:pin / 2", f"{DIGITS} .", True),
        ("3", "game:pin / 2", f"{DIGITS} 1.5", True),
        ("3", "game:pin / 2", f"{DIGITS} 1.50", False),
        ("3", "game:pin / 3", DIGITS, True),
        ("3", "game:debt / 8", f"{DIGITS} .", False),
        ("{start: 1, min: 0, max: 2.5}", "7", DIGITS, False),
        ("{start: 1, min: 1, max: 3}", "2.13", "1 2 3 .", True),
        ("{start: 1, min: 1, max: 3}", "2.103", "1 2 3 .", False),
        ("{start: 1, min: 1, max: 3}", "2.5", "1 2 3 .", False),
        ("{start: 1, min: 0.1, max: 3}", "0.2", "1 2 3 .", False),
        ("{start: 10, min: 10, max: 12}", "11.5", "10 11 12 . 5", False),
        ("{type: age, start: 3}", "game:pin / 2", DIGITS, True),
    ],
)
def test_a_keypad_opens_only_for_a_number_that_it_can_spell(project, pin, value, keys, can_win):
    start = f'{{choice "Turn the dial" to door.md set game:pin = {value}}}'
    assert outcome(project, start, f"pin: {pin}, debt: -4", door=keypad(keys)) == expected(can_win)


def test_an_answer_that_a_keypad_cannot_spell_strands_the_reader(project):
    start = '{ask "Your code?" into game:pin}\n[On](door.md)'
    pin = "pin: {start: 1, min: 0.0, max: 9.0}"
    assert outcome(project, start, pin, door=keypad(DIGITS)) == ("failed", True)


def test_a_code_that_only_counts_up_needs_no_bound(project):
    start = '{choice "Wait" to start.md set game:pin += 1}\n[On](door.md)'
    assert outcome(project, start, "pin: 0", door=keypad(DIGITS)) == ("proved", True)


def scene(*spots):
    others = "".join(f'{{spot "Thing {at}" at {spot}}}\nHeavy.\n' for at, spot in enumerate(spots))
    return f'{{scene "room.svg" "A room"}}\n{{spot "Door" at 40 30 20 40 to home.md}}\n{others}{{endscene}}'


LEFT, RIGHT = "30 20 20 60 if game:yes", "50 20 20 60 if game:also"


@pytest.mark.parametrize(
    ("spots", "can_win"),
    [
        ([LEFT, RIGHT, "45 65 15 15 if game:no"], False),
        ([LEFT, RIGHT, "0 0 100 100 if game:no"], False),
        ([LEFT, "50 20 20 60 if game:no", "45 65 15 15 if game:also"], True),
        (["0 0 100 100 if 10 / game:zero > 2"], True),
        (["0 0 100 100 if MOD(10; game:zero) = 0"], True),
        (["0 0 100 100 if game:huge * game:huge > 0"], True),
        (["50 20 20 60 if 10 / game:zero > 2", LEFT, "49 20 20 60 if game:also"], False),
    ],
)
def test_a_door_is_shut_just_while_other_spots_cover_it(project, spots, can_win):
    variables = "yes: true, also: true, no: false, zero: 0, huge: 1000000000"
    assert outcome(project, scene(*spots), variables) == expected(can_win)


@pytest.mark.parametrize("seed", seeds(plain=3, sweep=30))
def test_any_mix_of_spots_that_covers_a_door_shuts_it(project, seed):
    pick = random.Random(seed).choice
    boxes = [Area(pick((35, 45)), pick((25, 45)), pick((10, 15, 30)), pick((25, 50))) for _ in range(6)]
    names = "abcdef"
    spots = [f"{' '.join(map(str, box))} if game:{name}" for box, name in zip(boxes, names, strict=True)]
    engine = Engine(written(project, scene(*spots), ", ".join(f"{name}: true" for name in names)).content)
    game = engine.begin()
    for present in product((True, False), repeat=len(names)):
        game["state"]["facts"] = {f"game:{name}": one for name, one in zip(names, present, strict=True)}
        above = [box for box, one in zip(boxes, present, strict=True) if one]
        assert ({"node": 1} in engine.moves(game)) != is_covered(Area(40, 30, 20, 40), above), present


@pytest.mark.sweep
def test_a_scene_full_of_crossing_covers(project):
    strips = [f"{20 + at} 0 1 100 if game:n = {at}" for at in range(49)]
    strips += [f"0 {25 + at} 100 1 if game:n > {at}" for at in range(49)]
    assert outcome(project, scene(*strips), "n: 60") == ("failed", False)


WAYS = {
    "link": "Go through [{}](home.md).",
    "choice": 'Go through {{choice "{}" to home.md}} now.',
    "reveal": 'See {{reveal "{}"}}, and [go](home.md){{endreveal}}.',
}
LABELS = {
    "{game:empty}": False,
    "*{game:empty}* {game:blank}": False,
    "{game:unset}": False,
    "{show 1 / game:zero}": False,
    "{show IF(game:zero = 0; game:empty; game:word)}": False,
    "{if game:zero > 0}the door{endif}": False,
    "{if game:zero = 0}{game:empty}{else}the door{endif}": False,
    "{game:empty}{game:word}": True,
    "{game:zero}": True,
    "{if game:unset > 0}the gate{elseif game:zero = 0}the door{endif}": True,
}


@pytest.mark.parametrize(
    ("way", "label"),
    [*product(["link"], LABELS), *product(["choice", "reveal"], ["{game:empty}", "{game:zero}"])],
)
def test_a_way_in_a_sentence_needs_words(project, way, label):
    variables = 'empty: "", blank: " ", word: door, zero: 0, unset: {type: number}'
    assert outcome(project, WAYS[way].format(label), variables) == expected(LABELS[label])


def test_a_link_that_never_has_words_is_no_way_on(project):
    assert outcome(project, "Go [](home.md) through.", "") == ("failed", False)


def test_a_picture_is_enough_for_a_link(project):
    assert outcome(project, "[![A door](room.svg)](home.md)", "") == ("proved", True)


def test_a_choice_on_its_own_line_is_a_button_even_without_words(project):
    assert outcome(project, '{choice "{game:door}" to home.md}', 'door: ""') == ("proved", True)


def test_the_route_gives_a_link_its_words_first(project):
    start = '{ask "Where to?" into game:place}\n\nGo to [{game:place}](home.md).'
    result = written(project, start, "place: {type: text}").ssg("check", "--format", "json").json
    assert [step["label"] for step in result["endings"][0]["route"]] == ["Where to?", "{game:place}"]


@pytest.mark.parametrize(
    ("answer", "can_win"),
    [
        ("a" * 200, True),
        ("a" * 201, False),
        ("🔑" * 100, True),
        ("🔑" * 101, False),
        (f"a{' ' * 200}b", True),
    ],
    ids=["longest", "too long", "emoji", "too many emoji", "spaces"],
)
def test_an_answer_must_fit_its_box(project, answer, can_win):
    start = f'{{ask "Word?" into game:word}}\n{{choice "Go" to home.md if game:word = "{answer}"}}'
    assert outcome(project, start, "word: x") == expected(can_win)


@pytest.mark.parametrize(
    ("bounds", "condition", "can_win"),
    [
        ("min: 0.00, max: 10.00", "game:price = 2.75", True),
        ("min: 0, max: 10.00", "game:price * 4 = 11", True),
        ("min: 0.0, max: 10", "game:price = 2.75", False),
        ("min: 0, max: 10", "game:price = 2.5", False),
    ],
)
def test_an_answer_has_as_many_decimals_as_a_bound_is_written_with(project, bounds, condition, can_win):
    start = f'{{ask "Price?" into game:price}}\n{{choice "Pay" to home.md if {condition}}}'
    assert outcome(project, start, f"price: {{start: 0, {bounds}}}") == expected(can_win)


def test_the_answers_that_only_the_notebook_waits_for_are_tried(project):
    written(
        project,
        '{ask "Name?" into game:name}\n{ask "Age?" into game:years}\n\n[On](home.md)',
        "name: Ann, years: {start: 0, min: 0, max: 99}",
        _notes='{if game:name = "Ines"}Ines.{endif} {if game:years = 41}Forty-one.{endif}',
    )
    with (project.content / "story.yaml").open("a") as settings:
        settings.write("notebook: _notes.md\n")
    _, chapters = rules_to_explore(story_in(project.content))
    names, years = (node["tries"] for node in chapters["start"]["nodes"][:2])
    assert "Ines" in names
    assert 41 in years
    assert project.diagnostics(command="check") == []
