"""Turns what the explorer saw into diagnostics and a verdict."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from ssg.check.explorer import Progress, explore
from ssg.check.formulas import facts_read, formulas_in
from ssg.check.routes import Route, read_route
from ssg.content import Node
from ssg.diagnostics import Diagnostic, Place, Report
from ssg.model import Chapter, Json, Story

_MOST_VALUES_IN_A_MESSAGE = 8
# A variable that took more values than this is named as the reason why a search did not finish.
_MANY_VALUES = 100


class Finding(NamedTuple):
    diagnostic: Diagnostic
    chapter: str | None = None
    route: Route | None = None


@dataclass(frozen=True)
class Checked:
    story: Story
    findings: list[Finding]
    endings: dict[str, Route | None]
    """By chapter; None if no route to it was found."""
    reached: set[str]
    states: int
    is_complete: bool

    @property
    def verdict(self) -> str:
        if any(finding.diagnostic.severity == "error" for finding in self.findings):
            return "failed"
        return "proved" if self.is_complete else "not-proved"

    def as_json(self) -> dict[str, Json]:
        endings = [
            {
                "chapter": chapter,
                "reachable": route is not None,
                **(route.as_json() if route else {"route": []}),
            }
            for chapter, route in self.endings.items()
        ]
        return {"verdict": self.verdict, "endings": endings}


def check_story(story: Story, seconds: float, report: Report, progress: Progress | None = None) -> Checked:
    """`report` has the build's warnings and notes, and gains the findings."""
    explored = explore(story, seconds, progress)
    seen = {chapter: set(nodes) for chapter, nodes in explored["seen"]}
    endings: dict[str, Route | None] = {
        chapter.id: None for chapter in story.chapters.values() if chapter.ends
    }
    findings = []
    for found in explored["findings"]:
        route = read_route(story, found)
        if found["code"] == "ending":
            endings[found["chapter"]] = route
        else:
            diagnostic = replace(_with_route(story, found), route=route)
            findings.append(Finding(diagnostic, found["chapter"], route))
    findings += _from_the_source(story)
    chapter_of = {chapter.place.file: chapter.id for chapter in story.chapters.values()}
    # The explorer says it better, with what the conditions allow.
    report.drop("stranded-chapters", chapter_of)
    findings += [
        Finding(found, chapter_of[found.place.file]) for found in report if found.place.file in chapter_of
    ]
    findings += _never_seen(story, seen) if explored["isComplete"] else [_not_proved(story, explored)]
    findings.sort(key=lambda finding: finding.diagnostic.place)
    report.extend(finding.diagnostic for finding in findings)
    return Checked(story, findings, endings, set(seen), explored["states"], explored["isComplete"])


def _with_route(story: Story, found: Json) -> Diagnostic:
    chapter, code = story.chapters[found["chapter"]], found["code"]
    node = chapter.nodes[found["node"]] if "node" in found else None
    if node and code == "formula-error":
        values = _values(found, [fact for tree in formulas_in(node) for fact in facts_read(tree)])
        message = f"This cannot be calculated: {found['detail']}.{values}"
        return Diagnostic(
            "error", code, node.place, message, "Give it a start, or guard it with EXISTS, IF or IFERROR."
        )
    if node and code == "unmet-assumption":
        assumption = node.assumptions[found["detail"]]
        values = _values(found, facts_read(assumption.condition))
        message = f"A reader can meet “{node.label}” while this is false.{values}"
        cure = "Close that route, or put the puzzle inside an {if} with the same condition."
        return Diagnostic("error", code, assumption.place, message, cure)
    if node and code == "plain-gate":
        message = f"Failing “{node.label}” hides the only way on until the reader's next browser session."
        return Diagnostic("warning", code, node.place, message, 'Remove "once", or add another way on.')
    tested_here = [fact for one in chapter.nodes for fact in facts_read(one.rules.get("if"))]
    values = _values(found, [*tested_here, *found["relevant"]])
    place = node.place if node else _first_way_on(chapter)
    if code == "doomed":
        message = f"From here on only losing endings remain, though play goes on.{values}"
        return Diagnostic(
            "note", code, place, message, "If that is not meant, give the reader a way to recover."
        )
    message = f"A reader can get here with no way left to any ending.{values}"
    return Diagnostic(
        "error", code, place, message, "Add a way on or back for this case, or close the route to it."
    )


def _first_way_on(chapter: Chapter) -> Place:
    return next((node.place for node in chapter.nodes if "to" in node.rules), chapter.start)


def _values(found: Json, facts: list[str]) -> str:
    shown = [
        f"{fact} = {json.dumps(found['facts'][fact], ensure_ascii=False)}"
        if fact in found["facts"]
        else f"{fact} has no value"
        for fact in dict.fromkeys(facts)
        if fact.startswith("game:")
    ]
    return f" At that point {', '.join(shown[:_MOST_VALUES_IN_A_MESSAGE])}." if shown else ""


def _from_the_source(story: Story) -> Iterator[Finding]:
    start = story.first.start
    if not any(chapter.ends for chapter in story.chapters.values()):
        cure = "Put ending: win in the front matter of a last chapter."
        yield Finding(Diagnostic("warning", "no-ending", start, "This story has no ending.", cure))
    for chapter in story.chapters.values():
        if chapter.ends and not chapter.ending:
            message = "This chapter has no way on, and is not marked as an ending."
            cure = "Add a link or a choice, or put ending: win or ending: lose in its front matter."
            yield Finding(Diagnostic("warning", "unmarked-ending", chapter.start, message, cure), chapter.id)
    if story.settings.id is None:
        message = "This story has no id, so changing its title would lose readers' saves."
        yield Finding(Diagnostic("note", "missing-id", start, message, f"Add to story.yaml: id: {story.id}"))


def _why_shut(chapter: Chapter, way: Node) -> str:
    where = f"“{way.label}” ({chapter.id}.md, line {way.place.line}) leads here"
    if chapter.ends:
        return f"{where}, but that chapter is an ending."
    facts = facts_read(way.rules.get("if"))
    return f"{where}, but is never open." + (f" Look at what sets {', '.join(facts)}." if facts else "")


def _never_seen(story: Story, seen: dict[str, set[int]]) -> Iterator[Finding]:
    shut = {
        node.rules["to"]: _why_shut(chapter, node)
        for chapter in story.chapters.values()
        for node in chapter.nodes
        if chapter.id in seen and "to" in node.rules and node.rules["to"] not in seen
    }
    winning = [chapter for chapter in story.chapters.values() if chapter.ending == "win"]
    if winning and not any(chapter.id in seen for chapter in winning):
        message = "No route reaches a winning ending, such as this one."
        cure = shut.get(winning[0].id, "Follow the ways that lead here back to one that never opens.")
        yield Finding(Diagnostic("error", "unwinnable", winning[0].start, message, cure), winning[0].id)
    for chapter in story.chapters.values():
        if chapter.id not in seen:
            message = "No route reaches this chapter."
            cure = shut.get(chapter.id, "Lead to it, or begin its name with _ to leave it out.")
            yield Finding(
                Diagnostic("warning", "unreachable-chapter", chapter.start, message, cure), chapter.id
            )
            continue
        dead: set[int] = set()
        for index, node in enumerate(chapter.nodes):
            around = node.rules.get("of", node.inside)
            if around in dead:
                dead.add(index)  # Only the outermost is worth a warning.
            elif node.type in ("branch", "choice") and index not in seen[chapter.id]:
                dead.add(index)
                message = f"No route ever shows this {node.type}."
                cure = "Correct its condition or what sets the values in it, or remove it."
                yield Finding(
                    Diagnostic("warning", f"dead-{node.type}", node.place, message, cure), chapter.id
                )


def _not_proved(story: Story, explored: Json) -> Finding:
    variables = {variable.fact: variable for variable in story.settings.variables.values()}
    counts = [(count, fact) for fact, count in explored["valueCounts"] if fact in variables]
    count, fact = max(counts, default=(0, ""))
    message = (
        f"The search reached its limit of time or memory after {explored['states']:,} states. "
        f"With random play it saw {explored['chapters']:,} of {len(story.chapters):,} chapters; "
        "other routes may still have faults."
    )
    place, cure = story.first.start, "Raise --time-limit, or test fewer independent values at once."
    if count > _MANY_VALUES:
        place = variables[fact].place
        message += f" {fact} alone took {count:,} values."
        cure = f"Bound {fact} with a min and a max, as close together as the story allows."
    return Finding(Diagnostic("warning", "not-proved", place, message, cure))
