"""A node type is saved and explored from its footprint, with no word of it in saves or explorer."""

import json
import random
import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from py_mini_racer import JSEvalException
from support.engine import Engine
from support.generated import generate_tricky_story
from support.naive import NaiveSearch, story_in
from support.project import Project
from support.stages import play

from ssg.check import explorer
from ssg.content import Node
from ssg.diagnostics import Place
from ssg.model import PackedDocument
from ssg.render.linker import link

TYPES = (Path(__file__).parent.parent / "support/throwaway_types.js").read_text("utf-8")
WELL = {
    "story.yaml": "id: well\nvariables: {pails: {type: number, start: 0, max: 5}}",
    "start.md": '{choice "Draw" to start.md set game:pails += 1}\n{choice "Go" to home.md if game:pails = 2}',
    "home.md": "---\nending: win\n---\nHome.",
}


def explore_with(monkeypatch, types):
    script = link(("../explorer/explorer",), f"(eval({json.dumps(types)}), explore)")
    monkeypatch.setattr(explorer, "explorer_script", lambda: script)


@dataclass(frozen=True)
class Throwaway(Node):
    kind: str
    given: dict

    @property
    def type(self):
        return self.kind

    def _rules(self):
        return self.given

    @property
    def target(self):
        return self.given["to"]


def with_nodes(story, change):
    def changed(chapter):
        return chapter._replace(
            packed=PackedDocument(chapter.document._replace(nodes=tuple(change(chapter))))
        )

    return replace(story, chapters={id: changed(one) for id, one in story.chapters.items()})


@pytest.fixture
def well(project):
    """Two pails are needed, and the only choice that draws one can be taken once."""

    def once(node):
        own = Throwaway(node.index, None, node.place, node.label, "once", {**node.rules, "key": "k"})
        return own if node.label == "Draw" else node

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
    checked = play(well, 60)
    assert (checked.verdict, checked.winnable) == ("failed", False)


@pytest.mark.parametrize(
    ("declared", "left", "complaint"),
    [
        ("writes: [`taken:${key}`], always", "always", "writes taken:k, a fact that it does not declare"),
        ("look: { reads: [`taken:${key}`] },", "", "reads taken:k, a fact that it does not declare"),
        (
            "assigns: set, ",
            "",
            "(reads game:pails, a fact|sets game:pails by an assignment) that it does not declare",
        ),
        ('.add("taken")', "", "writes taken:k, a kind of fact that it does not declare"),
        ("turn.state.facts[`taken:${node.key}`] = true;", "", "always writes taken:k, but did not"),
    ],
)
def test_what_is_not_declared_fails_loudly(well, monkeypatch, declared, left, complaint):
    types = TYPES.replace(declared, left)
    explore_with(monkeypatch, types)
    [fault] = (one.diagnostic for one in play(well, 60).findings if one.chapter is None)
    assert fault.code == "not-proved"
    assert re.search(complaint, fault.cure), fault.cure
    engine = Engine(well, additions=types)
    with pytest.raises(JSEvalException, match=complaint):
        engine.step(engine.begin(), engine.moves(engine.begin())[0])


def scattered(story, seed):
    """The story with throwaway nodes at the ends of its chapters."""
    chance, ids = random.Random(seed), list(story.chapters)

    def grown(chapter):
        once = ("once", {"key": chapter.id, "to": chance.choice(ids)})
        added = [] if chapter.ends else [once] * (chance.random() < 0.5)
        return chapter.nodes + tuple(
            Throwaway(index, None, Place(chapter.place.file, 1000 + index), kind, kind, rules)
            for index, (kind, rules) in enumerate(added, len(chapter.nodes))
        )

    return with_nodes(story, grown)


def test_they_are_explored_as_by_the_naive_search(tmp_path, monkeypatch):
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
