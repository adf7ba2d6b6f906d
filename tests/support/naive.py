"""Compares `ssg check` with the search in naive.js, which forgets nothing."""

import json
from collections import Counter
from pathlib import Path

from py_mini_racer import MiniRacer

from ssg.content import operations
from ssg.diagnostics import Report
from ssg.render.linker import link
from ssg.render.rules import chapter_rules, story_rules
from ssg.render.script_modules import RUNTIME
from support.claims import Claims
from support.engine import rules_with_ways_back
from support.stages import load, play

_MODULES = tuple(
    sorted(f"engine/{path.stem}" for path in (RUNTIME / "engine").glob("*.js") if path.stem != "transcript")
)
_SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")
# Every text in a generated story, and two that are in none.
_TEXTS = ["tern", "gull", "skua", "north", "south", "west", "anything", "anything 2"]
_UNWRITTEN = ("stretch", "conversation")
_DEAD_AS = {
    "choice": "choice",
    "return": "choice",
    "fork-option": "choice",
    "spot": "choice",
    "branch": "branch",
    "forking-branch": "branch",
}
_ERRORS = {"stuck", "unwinnable", "formula-error", "unmet-assumption"}
_FROM_THE_SOURCE = {"no-ending", "unmarked-ending", "missing-id", "no-winning-ending"}


def story_in(folder):
    report = Report()
    story = load(folder, report).story
    assert not report.fails(), list(report)
    return story


class NaiveSearch(MiniRacer):
    def __init__(self, additions=""):
        super().__init__()
        self.claims_tested = Counter()
        self.eval(f"var search = {link(_MODULES, f'eval({json.dumps(additions + _SCRIPT)})')}")

    def value(self, expression):
        return json.loads(self.eval(f"JSON.stringify({expression})"))

    def ask(self, name, *arguments):
        return self.value(f"last.{name}(...{json.dumps(arguments)})")

    def compare(self, story, most_states, expects_shortest=True):
        """Asserts that both agree, and returns the codes and verdict. None if there are too many states."""
        chapters = {name: _rules(chapter, _clues_in(story)) for name, chapter in story.chapters.items()}
        items = {one.side_page: one.fact for one in story.variables.values()}
        side_pages = {
            id: {**chapter_rules(one), "item": items.get(id)} for id, one in story.side_pages.items()
        }
        arguments = json.dumps(
            [{**story_rules(story), "linear": story.linear}, chapters, side_pages, _TEXTS, most_states]
        )
        if not (naive := self.value(f"globalThis.last = search(...{arguments})")):
            return None
        self.checked = checked = play(story)
        assert checked.is_complete, [one.diagnostic.cure for one in checked.findings if not one.chapter]
        aside = [one for one in checked.findings if one.diagnostic.code == "dead-branch" and not one.chapter]
        assert {one.diagnostic.place for one in aside} == _never_shown_aside(story, naive), aside
        claims = [(f"ending {name}", route) for name, route in checked.endings.items() if route]
        claims += [
            (_name(story, finding), finding.route)
            for finding in checked.findings
            if finding.diagnostic.code not in {*_FROM_THE_SOURCE, "unread-text"} and finding not in aside
        ]
        # The search knows nothing of text, but can tell that no reader stays in such a chapter.
        unread = {one.chapter for one in checked.findings if one.diagnostic.code == "unread-text"}
        assert unread.isdisjoint(naive["read"]), unread
        expected = [*naive["found"], *_never_seen(story, naive)]
        expected = _once_for_each_tag(story, set(expected) - _told_elsewhere(story, naive, checked.findings))
        claimed = sorted(_tag_of(story, name) for name, _ in claims)
        untrue, missed = Counter(claimed) - Counter(expected), Counter(expected) - Counter(claimed)
        assert not untrue and not missed, f"Untrue: {list(untrue)}. Missed: {list(missed)}."
        codes = {name.split()[0] for name in expected}
        assert checked.verdict == ("failed" if codes & _ERRORS else "proved")
        has_plain = any(node.get("isPlain") for one in chapters.values() for node in one["nodes"])
        for name, route in claims:
            if name in naive["found"]:
                assert name in self.value(f"last.replay({json.dumps(route.raw)})"), route.lines()
                steps = sum(not step.get("plain") for step in route.raw[1:])
                assert route.shortest or not expects_shortest
                is_counted = route.shortest and not has_plain
                assert steps == naive["found"][name] or not is_counted, (name, route.lines())
        sentences = Claims(story, naive, self.ask)
        for finding in checked.findings:
            sentences.test(finding)
        self.claims_tested += sentences.tested
        return {*codes, checked.verdict, *["unread-text"] * bool(unread)}


def _clues_in(story):
    """The ids that a {knowable} asks about."""
    clues = (one.condition for node in story.nodes for one in getattr(node, "knowable", ()))
    return {step[1] for clue in clues for step in operations(clue) if step[0] in ("SOLVED", "FAILED")}


def _rules(chapter, clues):
    rules = rules_with_ways_back(chapter)
    for node, shipped in zip(chapter.nodes, rules["nodes"], strict=True):
        shipped["assumes"] = [one.condition for one in getattr(node, "assumptions", ())]
        if node.type == "puzzle" and node.board.fallible is not None:
            shipped["fallible"] = node.board.fallible
        for one in getattr(node, "knowable", ()):
            shipped["solvable"] = ["and", shipped.get("solvable", True), one.condition]
        is_plain = node.type in ("puzzle", "reveal", "spot") and not shipped.get("game")
        if is_plain and (node.result_name in clues or getattr(node, "knowable", ())):
            # A clue has to come before its puzzle, so both are steps here, though readers' games omit them.
            shipped |= {"game": True, "isPlain": True}
    has_way_on = any(
        node["type"] == "return" or ("to" in node and node["type"] != "timer") for node in rules["nodes"]
    )
    return {**rules, "ends": bool(chapter.ending) or not has_way_on, "outside": chapter.resolution.is_outside}


def _tag_of(story, name):
    """A finding about a node, by where that is written: one that is included stands in several chapters."""
    code, *spot = name.split()
    return f"{code} {story.chapters[spot[0]].nodes[int(spot[1])].place}" if spot[1:] else name


def _once_for_each_tag(story, names):
    return list({_tag_of(story, name) for name in names})


def _told_elsewhere(story, naive, findings):
    """An included tag that strands readers in several chapters is reported for only one of them."""
    stuck = [one for one in findings if one.diagnostic.code.startswith("stuck")]
    told = {(one.diagnostic.code, one.diagnostic.place) for one in stuck}
    repeats = set()
    for name, indexes in naive["fatal"].items():
        code, chapter = name.split()
        if any((code, story.chapters[chapter].nodes[index].place) in told for index in indexes):
            repeats.add(name)
    return repeats - {_name(story, one) for one in stuck}


def _name(story, finding):
    code, place = finding.diagnostic.code, finding.diagnostic.place
    if code in ("doomed", "unwinnable"):
        return code
    if code in ("stuck", "stuck-after-ending", "unreachable-chapter"):
        return f"{code} {finding.chapter}"
    for index, node in enumerate(story.chapters[finding.chapter].nodes):
        if node.type not in _UNWRITTEN and place in (
            node.place,
            *(one.place for one in getattr(node, "assumptions", ())),
        ):
            return f"{code} {finding.chapter} {index}"
    raise AssertionError(f"{code} points at no tag")


def _around(nodes, index):
    """The nodes that enclose this one, with the puzzle or reveal of each passage."""
    while (index := nodes[index].inside) is not None:
        yield nodes[index].rules.get("of", index)


def _never_shown_aside(story, naive):
    """The places of the outermost branches of side pages that show nowhere."""
    pages = [(story.side_pages[id].nodes, shown) for id, shown in naive["sidePages"]]
    everywhere = pages + [(story.chapters[id].nodes, shown) for id, shown in naive["seen"].items()]
    alive = {node.place for nodes, shown in everywhere for node in nodes if shown[node.index]}
    return {
        node.place
        for nodes, shown in pages
        for node in nodes
        if node.type == "branch" and (node.inside is None or shown[node.inside])
    } - alive


def _never_seen(story, naive):
    seen = naive["seen"]
    winning = [name for name, chapter in story.chapters.items() if chapter.ending == "win"]
    if winning and not any(f"ending {name}" in naive["found"] for name in winning):
        yield "unwinnable"
    yield from (f"unreachable-chapter {name}" for name in story.chapters if name not in seen)

    def is_unsolvable(name, node):
        has_condition = node.type == "puzzle" and (node.knowable or node.board.solvable is not None)
        return (
            has_condition
            and seen[name][node.index]
            and not naive["solvable"].get(f"{name} {node.index}", True)
        )

    alive = {
        (node.place, node.type)
        for name, shown in seen.items()
        for node in story.chapters[name].nodes
        if shown[node.index] and not is_unsolvable(name, node)
    }
    for name, shown in seen.items():
        nodes = story.chapters[name].nodes
        dead = {
            at: f"dead-{_DEAD_AS[node.type]}"
            for at, node in enumerate(nodes)
            if node.type in _DEAD_AS and not shown[at]
        }
        dead |= {node.index: "unsolvable-puzzle" for node in nodes if is_unsolvable(name, node)}
        for at, code in dead.items():
            if (nodes[at].place, nodes[at].type) not in alive and not dead.keys() & {*_around(nodes, at)}:
                yield f"{code} {name} {at}"
        for at, node in enumerate(nodes):
            is_opened = node.type.endswith("passage") and nodes[node.of].rules["key"] in naive["opened"]
            if is_opened and not shown[at] and (node.place, node.type) not in alive:
                yield f"unread-passage {name} {node.of}"
