"""A node type is saved and explored from its footprint, with no word of it in saves or explorer."""

import json
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from py_mini_racer import JSEvalException
from support.engine import Engine
from support.generated import generate_tricky_story
from support.naive import NaiveSearch, story_in
from support.project import Project

from ssg.check import explorer
from ssg.check.findings import check_story
from ssg.diagnostics import Place, Report
from ssg.model import Node
from ssg.render.linker import link

TYPES = (Path(__file__).parent.parent / "support/throwaway_types.js").read_text("utf-8")
WELL = {
    "story.yaml": "id: well\nvariables: {pails: {type: number, start: 0, max: 5}}",
    "start.md": '{choice "Draw" to start.md set game:pails += 1}\n{choice "Go" to home.md if game:pails = 2}',
    "home.md": "---\nending: win\n---\nHome.",
}


def explore_with(monkeypatch, types):
    script = link(("check/explorer",), f"(eval({json.dumps(types)}), explore)")
    monkeypatch.setattr(explorer, "explorer_script", lambda: script)


def with_nodes(story, change):
    chapters = {id: one._replace(nodes=tuple(change(one))) for id, one in story.chapters.items()}
    return replace(story, chapters=chapters)


@pytest.fixture
def well(project):
    """Two pails are needed, and the only choice that draws one can be taken once."""

    def once(node):
        return node._replace(type="once", rules={**node.rules, "key": "k"}) if node.label == "Draw" else node

    return with_nodes(story_in(project.write(WELL).content), lambda chapter: map(once, chapter.nodes))


def test_a_new_fact_is_saved_and_loaded(well):
    engine = Engine(well, additions=TYPES)
    game = engine.step(engine.begin(), {"node": 0})["game"]
    loaded = engine.load(engine.save(game))
    assert loaded["state"]["facts"] == {"game:pails": 1, "taken:k": True}
    assert engine.moves(loaded) == []
    assert engine.moves(engine.back(loaded)) == [{"node": 0}]


def test_a_new_fact_is_explored(well, monkeypatch):
    explore_with(monkeypatch, TYPES)
    checked = check_story(well, 60, Report())
    assert (checked.verdict, checked.winnable) == ("failed", False)


@pytest.mark.parametrize(
    ("declared", "left", "complaint"),
    [
        ("writes: [`taken:${key}`], always", "always", "writes taken:k, a fact that it does not declare"),
        ("look: { reads: [`taken:${key}`] },", "", "reads taken:k, a fact that it does not declare"),
        ("assigns: set, ", "", "reads game:pails, a fact that it does not declare"),
        ('.add("taken")', "", "writes taken:k, a kind of fact that it does not declare"),
        ("turn.state.facts[`taken:${node.key}`] = true;", "", "always writes taken:k, but did not"),
    ],
)
def test_what_is_not_declared_fails_loudly(well, monkeypatch, declared, left, complaint):
    types = TYPES.replace(declared, left)
    explore_with(monkeypatch, types)
    with pytest.raises(JSEvalException, match=complaint):
        check_story(well, 60, Report())
    engine = Engine(well, additions=types)
    with pytest.raises(JSEvalException, match=complaint):
        engine.step(engine.begin(), engine.moves(engine.begin())[0])


def test_a_step_that_goes_round_in_a_loop_cannot_be_calculated(well, monkeypatch):
    explore_with(monkeypatch, TYPES)
    rules = {"if": [">", ["get", "game:pails"], 0], "target": "start"}
    loop = (Node("goto", Place("start.md", 9), None, rules),)
    checked = check_story(with_nodes(well, lambda one: one.nodes + loop * (one.id == "start")), 60, Report())
    [found] = [one.diagnostic for one in checked.findings if one.diagnostic.code == "formula-error"]
    assert (found.place.line, [step.node.label for step in found.route.steps]) == (9, ["Draw"])


def scattered(story, seed):
    """The story with throwaway nodes at the ends of its chapters."""
    chance, ids = random.Random(seed), list(story.chapters)
    rooms = [id for id in ids if not story.chapters[id].ends]
    conditions = [node.rules["if"] for node in story.nodes if "if" in node.rules] or [True]
    marked = chance.sample(rooms, 1 + (len(rooms) > 2))
    rule = (
        "whenever",
        {"if": chance.choice(conditions), "target": chance.choice([id for id in ids if id not in rooms])},
    )
    everywhere = [rule] * (seed % 2) + [("timer", {"to": chance.choice(ids)})] * (seed % 3 == 0)

    def grown(chapter):
        if chapter.ends:
            return chapter.nodes
        # A loop that rolls each time round has too many outcomes for the naive search.
        later = rooms[rooms.index(chapter.id) + 1 :] + [id for id in ids if id not in rooms]
        goto = ("goto", {"if": chance.choice(conditions), "target": chance.choice(later)})
        once = ("once", {"key": chapter.id, "to": chance.choice(ids)})
        back = ("mark", {}) if chapter.id in marked else ("return", {"targets": marked})
        added = [one for one in (goto, once) if chance.random() < 0.4]
        return chapter.nodes + tuple(
            Node(type, Place(chapter.file, 1000 + line), None, rules, type)
            for line, (type, rules) in enumerate([*added, back, *everywhere])
        )

    return with_nodes(story, grown)


def test_steps_that_are_sent_on_are_explored_as_by_the_naive_search(tmp_path, monkeypatch):
    explore_with(monkeypatch, TYPES)
    counts = Counter()
    with NaiveSearch(TYPES) as naive:
        for seed in (seed for seed in range(40) if seed % 4):
            story = story_in(Project(tmp_path / str(seed)).write(generate_tricky_story(seed)).content)
            try:
                counts.update(naive.compare(scattered(story, seed), 500))
            except Exception as error:
                error.add_note(f"Seed {seed}")
                raise
    assert counts["proved"] + counts["failed"] >= 10
    assert counts.keys() >= {"proved", "stuck", "formula-error"}
