"""Compares `ssg check` with the search in naive.js, which forgets nothing."""

import json
from pathlib import Path

from py_mini_racer import MiniRacer

from ssg.check.findings import check_story
from ssg.diagnostics import Report
from ssg.pipeline import load_story
from ssg.render.linker import RUNTIME, link
from ssg.render.rules import chapter_rules, story_rules
from ssg.source.discovery import find_stories

_MODULES = tuple(sorted(f"engine/{path.stem}" for path in (RUNTIME / "engine").glob("*.js")))
_SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")
# Every text in a generated story, and two that are in none.
_TEXTS = ["tern", "gull", "skua", "north", "south", "west", "anything", "anything 2"]
_ERRORS = {"stuck", "unwinnable", "formula-error", "unmet-assumption"}
_FROM_THE_SOURCE = {"no-ending", "unmarked-ending", "missing-id", "no-winning-ending"}


def story_in(folder):
    report = Report()
    [source] = find_stories(folder, report)
    story, *_ = load_story(source, folder, report)
    assert not report.fails(), list(report)
    return story


class NaiveSearch(MiniRacer):
    def __init__(self, additions=""):
        super().__init__()
        self.eval(f"var search = {link(_MODULES, f'eval({json.dumps(additions + _SCRIPT)})')}")

    def value(self, expression):
        return json.loads(self.eval(f"JSON.stringify({expression})"))

    def compare(self, story, most_states, expects_shortest=True):
        """Asserts that both agree, and returns the codes and verdict. None if there are too many states."""
        chapters = {name: _rules(chapter) for name, chapter in story.chapters.items()}
        arguments = json.dumps(
            [{**story_rules(story), "linear": story.linear}, chapters, _TEXTS, most_states]
        )
        if not (naive := self.value(f"globalThis.last = search(...{arguments})")):
            return None
        checked = check_story(story, 600, Report())
        claims = [(f"ending {name}", route) for name, route in checked.endings.items() if route]
        claims += [
            (_name(story, finding), finding.route)
            for finding in checked.findings
            if finding.diagnostic.code not in _FROM_THE_SOURCE
        ]
        expected = [*naive["found"], *_never_seen(story, naive["seen"], naive["opened"])]
        claimed = sorted(name for name, _ in claims)
        assert claimed == sorted(expected), (claimed, sorted(expected))
        codes = {name.split()[0] for name in expected}
        assert checked.verdict == ("failed" if codes & _ERRORS else "proved")
        for name, route in claims:
            if name in naive["found"]:
                assert name in self.value(f"last.replay({json.dumps(route.raw)})"), route.lines()
                steps = sum(not step.get("plain") for step in route.raw[1:])
                assert route.shortest or not expects_shortest
                assert steps == naive["found"][name] or not route.shortest, (name, route.lines())
        return {*codes, checked.verdict}


def _rules(chapter):
    rules = chapter_rules(chapter)
    for node, shipped in zip(chapter.nodes, rules["nodes"], strict=True):
        shipped["assumes"] = [one.condition for one in getattr(node, "assumptions", ())]
    return {**rules, "ends": bool(chapter.ending) or not any("to" in node for node in rules["nodes"])}


def _name(story, finding):
    code, place = finding.diagnostic.code, finding.diagnostic.place
    if code in ("doomed", "unwinnable"):
        return code
    if code in ("stuck", "stuck-after-ending", "unreachable-chapter"):
        return f"{code} {finding.chapter}"
    for index, node in enumerate(story.chapters[finding.chapter].nodes):
        if place in (node.place, *(one.place for one in getattr(node, "assumptions", ()))):
            return f"{code} {finding.chapter} {index}"
    raise AssertionError(f"{code} points at no tag")


def _around(nodes, index):
    """The nodes that enclose this one, with the puzzle or reveal of each passage."""
    while (index := nodes[index].inside) is not None:
        yield nodes[index].rules.get("of", index)


def _never_seen(story, seen, opened):
    winning = {name for name, chapter in story.chapters.items() if chapter.ending == "win"}
    if winning and not winning & set(seen):
        yield "unwinnable"
    yield from (f"unreachable-chapter {name}" for name in story.chapters if name not in seen)
    for name, shown in seen.items():
        nodes = story.chapters[name].nodes
        dead = {at for at, node in enumerate(nodes) if node.type in ("branch", "choice") and not shown[at]}
        yield from (f"dead-{nodes[at].type} {name} {at}" for at in dead if not dead & {*_around(nodes, at)})
        for at, node in enumerate(nodes):
            if node.type == "passage" and not shown[at] and nodes[node.rules["of"]].rules["key"] in opened:
                yield f"unread-passage {name} {node.rules['of']}"
