"""Turns what the explorer saw into diagnostics and a verdict."""

import json
import time
import traceback
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ssg.check.as_written import rewording_for
from ssg.check.blockers import read_blockers
from ssg.check.causes import Causes
from ssg.check.checked import Checked, Finding
from ssg.check.explanations import Explanations
from ssg.check.explorer import explore
from ssg.check.routes import Route, read_route
from ssg.check.unseen import never_seen, never_shown_aside, with_cause
from ssg.check.ways_back import left_behind
from ssg.content import facts_read
from ssg.diagnostics import Diagnostic, Place, Report
from ssg.elements.commands import Goto
from ssg.host import Host
from ssg.model import Chapter, Json, Story, Variable
from ssg.puzzles.contract import Doubt
from ssg.puzzles.puzzle import Puzzle, puzzles_in

_MOST_VALUES_IN_A_MESSAGE = 8
# A variable that took more values than this is named as the reason why a search did not finish.
_MANY_VALUES = 100
_MOST_VARIABLES_NAMED = 5
# A second search, for the real values of a few numbers, may take twice as long as the first, or this long.
_SECONDS_FOR_REAL_VALUES = 2
_SHARE_FOR_DOUBTS = 0.4


def check_story(story: Story, seconds: float, report: Report, host: Host) -> Checked:
    """`report` has the build's warnings and notes, and gains the findings."""
    try:
        checked = _played(story, seconds, host)
    except Exception as error:
        checked = _after_a_fault(story, error)
    # The explorer says it better, with what the conditions allow.
    report.drop("stranded-chapters", {chapter.place.file for chapter in story.chapters.values()})
    built = [Finding(found, chapter.id) for found in report if (chapter := story.chapter_at(found.place))]
    reword = rewording_for(story)
    own = (finding._replace(diagnostic=reword(finding.diagnostic)) for finding in checked.findings)
    findings = sorted([*own, *built], key=lambda finding: finding.diagnostic.place)
    report.extend(finding.diagnostic for finding in findings)
    return replace(checked, findings=findings)


def _after_a_fault(story: Story, error: Exception) -> Checked:
    """Claims nothing, since any of the work may be wrong."""
    where = traceback.extract_tb(error.__traceback__)[-1]
    said = f"{type(error).__name__}: {error}".partition("\n")[0].removesuffix(": ")
    finding = _our_fault(story, f"{said} ({Path(where.filename).name}, line {where.lineno})")
    endings = dict.fromkeys(chapter.id for chapter in story.chapters.values() if chapter.ends)
    return Checked(story, [finding], endings, set(), 0, is_complete=False, is_exhaustive=False)


def _played(story: Story, seconds: float, host: Host) -> Checked:
    started = time.process_time()
    explored = _explore_with_doubts(story, seconds, host)
    spent = time.process_time() - started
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
    for found in explored["witnesses"]:
        findings.append(Finding(_with_route(story, found | {"code": "unmet-assumption"}), found["chapter"]))
    is_complete = "limit" not in explored
    if is_complete:
        spare = min(seconds - spent, max(2 * spent, _SECONDS_FOR_REAL_VALUES))
        causes = Causes(story, seen, explored, read_blockers(story, seen, explored, spare, host))
        words = Explanations(causes)
        failing = {one.diagnostic.place for one in findings if one.diagnostic.code == "formula-error"}
        is_won = any(route and story.chapters[name].ending == "win" for name, route in endings.items())
        unseen = list(never_seen(causes, words, failing, is_won))
        findings = [_explained(story, one, causes, words, unseen) for one in findings]
        findings = [*_with_doors_left_shut(findings, explored, causes, words), *unseen]
        findings += never_shown_aside(causes, dict(explored.get("sidePages", [])))
        findings += [_only_sampled(story)] if explored.get("hasOpenDoubts") else []
    else:
        findings.append(_not_proved(story, explored))
    findings = [*_once_each(findings), *_from_the_source(story)]
    return Checked(
        story, findings, endings, set(seen), explored["states"], is_complete, explored["isExhaustive"]
    )


def _explore_with_doubts(story: Story, seconds: float, host: Host) -> Json:
    """They can take far more states than the proof does, and must not stand in its way."""
    if not any(puzzle.board.doubts for puzzle in puzzles_in(story.nodes)):
        return explore(story, seconds, host)
    started = time.process_time()
    first = explore(story, seconds * _SHARE_FOR_DOUBTS, host)
    if first.get("limit") in (None, "fault", "no-engine"):
        return first
    second = explore(
        story, max(seconds - (time.process_time() - started), seconds / 10), host, assumes_doubts=False
    )
    doubted = [found for found in first["findings"] if _doubt_in(story, found)]
    return second | {"findings": [*second["findings"], *doubted], "hasOpenDoubts": True}


def _doubt_in(story: Story, found: Json) -> Doubt | None:
    node = story.chapters[found["chapter"]].nodes[found["node"]] if "node" in found else None
    if isinstance(node, Puzzle) and found["code"] == "unmet-assumption":
        position: int = found["detail"] - len(node.assumptions)
        return node.board.doubts[position] if position >= 0 else None
    return None


def _once_each(findings: list[Finding]) -> list[Finding]:
    """A fault in an included file is one fault, in however many chapters it shows."""
    firsts: dict[tuple[str, Place], Finding] = {}
    for finding in findings:
        firsts.setdefault((finding.diagnostic.code, finding.diagnostic.place), finding)
    return list(firsts.values())


def _explained(
    story: Story, finding: Finding, causes: Causes, words: Explanations, unseen: list[Finding]
) -> Finding:
    """Being stuck follows from what makes the story unwinnable, or from a way on that never opens."""
    if finding.diagnostic.code != "stuck" or finding.chapter is None:
        return finding
    ahead = _chapters_ahead(story, finding.chapter)
    for other in unseen:
        if other.diagnostic.code == "unwinnable" and other.chapter in ahead and other.blamed in ahead:
            return with_cause(finding, words, causes.root_of((other.chapter, None)))
    shut = next(causes.shut_ways(finding.chapter), None)
    return with_cause(finding, words, shut and causes.root_of(shut))


def _with_doors_left_shut(
    findings: list[Finding], explored: Json, causes: Causes, words: Explanations
) -> Iterator[Finding]:
    """Where a step within the chapter is what strands a reader, that step is the better thing to point at."""
    arrivals = {
        found["chapter"]: found["facts"]
        for found in explored["findings"]
        if found["code"] == "stuck" and "node" not in found
    }
    for finding in findings:
        found, id = finding.diagnostic, finding.chapter or ""
        is_open = found.code == "stuck" and not found.cause and id in arrivals
        if is_open and (lost := left_behind(causes, id, arrivals[id])):
            cause = words.of_left_behind(lost, id, arrivals[id].get(lost.fact))
            yield finding._replace(diagnostic=replace(found, cause=cause), blamed=lost.chapter)
        else:
            yield finding


def _chapters_ahead(story: Story, first: str) -> set[str]:
    """Those that links and choices lead to, whatever their conditions."""
    ahead, pending = set(), [first]
    while pending:
        if (id := pending.pop()) not in ahead:
            ahead.add(id)
            pending += (node.target for node in story.chapters[id].nodes if node.target)
    return ahead


def _with_route(story: Story, found: Json) -> Diagnostic:
    chapter, code = story.chapters[found["chapter"]], found["code"]
    node = chapter.nodes[found["node"]] if "node" in found else None
    if node and code == "formula-error":
        values = _values(
            found, [fact for tree in node.formulas for fact in facts_read(tree)], "Before that step"
        )
        message = f"This cannot be calculated: {found['detail']}.{values}"
        cure = "Give it a start, or guard it with EXISTS, IF or IFERROR."
        if isinstance(node, Goto):
            cure = "Give a {goto} in the loop a condition that ends it, or an option that is always on offer."
        return Diagnostic("error", code, node.place, message, cure)
    if doubt := _doubt_in(story, found):
        return replace(
            doubt.fault,
            message=doubt.fault.message + _values(found, facts_read(doubt.is_sound), "That happens with"),
        )
    if isinstance(node, Puzzle) and code == "unmet-assumption":
        assumption = node.assumptions[found["detail"]]
        values = _values(found, facts_read(assumption.condition))
        message = f"A reader can meet “{node.label}” while this is false.{values}"
        cure = "Close that route, or put the puzzle inside an {if} with the same condition."
        return Diagnostic("error", code, assumption.place, message, cure)
    if node and code == "plain-gate":
        message = f"Failing “{node.label}” can hide the way on, or the win, until the next browser session."
        return Diagnostic("warning", code, node.place, message, 'Remove "once", or add another way on.')
    tested_here = [fact for one in chapter.nodes for fact in facts_read(one.test)]
    values = _values(found, [*tested_here, *found["relevant"]])
    place = node.place if node else _first_way_on(chapter)
    if code == "doomed":
        message = f"From here on only losing endings remain, though play goes on.{values}"
        return Diagnostic(
            "note", code, place, message, "If that is not meant, give the reader a way to recover."
        )
    if code == "stuck-after-ending":
        message = f"A reader who goes on from an ending can get here with no way left to any ending.{values}"
        cure = (
            "Going on keeps every value. Set them afresh on that way, or remove it: endings offer Reset game."
        )
        return Diagnostic("warning", code, place, message, cure)
    message = f"A reader can get here with no way left to any ending.{values}"
    return Diagnostic(
        "error", code, place, message, "Add a way on or back for this case, or close the route to it."
    )


def _first_way_on(chapter: Chapter) -> Place:
    own = (node.place for node in chapter.nodes if node.target and chapter.place.holds(node.place))
    return next(own, chapter.start)


def _values(found: Json, facts: list[str], when: str = "At that point") -> str:
    shown = [
        f"{fact} = {json.dumps(found['facts'][fact], ensure_ascii=False)}"
        if fact in found["facts"]
        else f"{fact} has no value"
        for fact in dict.fromkeys(facts)
        if fact.startswith("game:")
    ]
    return f" {when} {', '.join(shown[:_MOST_VALUES_IN_A_MESSAGE])}." if shown else ""


def _from_the_source(story: Story) -> Iterator[Finding]:
    start = story.first.start
    if not any(chapter.ends for chapter in story.chapters.values()):
        cure = "Put ending: win in the front matter of a last chapter."
        yield Finding(Diagnostic("warning", "no-ending", start, "This story has no ending.", cure))
    marked = [chapter for chapter in story.chapters.values() if chapter.ending]
    if marked and not any(chapter.ending == "win" for chapter in marked):
        message = "This story marks its endings, and none of them as a win."
        cure = "Put ending: win in the front matter of the chapter in which the reader succeeds."
        yield Finding(
            Diagnostic("warning", "no-winning-ending", marked[0].start, message, cure), marked[0].id
        )
    for chapter in story.chapters.values():
        if chapter.ends and not chapter.ending:
            message = "This chapter has no way on, and is not marked as an ending."
            cure = "Add a link or a choice, or put ending: win or ending: lose in its front matter."
            yield Finding(Diagnostic("warning", "unmarked-ending", chapter.start, message, cure), chapter.id)
    if story.settings.id is None:
        message = "This story has no id, so changing its title would lose readers' saves."
        yield Finding(Diagnostic("note", "missing-id", start, message, f"Add to story.yaml: id: {story.id}"))


def _only_sampled(story: Story) -> Finding:
    place = next(doubt.fault.place for puzzle in puzzles_in(story.nodes) for doubt in puzzle.board.doubts)
    message = (
        "The numbers in computed answers and options can fall in too many ways, so only some were tried."
    )
    return Finding(Diagnostic("note", "numbers-sampled", place, message, "Let them take fewer values."))


def _our_fault(story: Story, words: str) -> Finding:
    message = (
        "ssg could not finish its proof. The fault is ssg's and not the story's, which may well be sound."
    )
    cure = f"Please report this as a bug in ssg, with the story and these words: {words}"
    return Finding(Diagnostic("warning", "not-proved", story.first.start, message, cure))


def _not_proved(story: Story, explored: Json) -> Finding:
    if explored["limit"] == "fault":
        return _our_fault(story, explored["fault"])
    if explored["limit"] == "no-engine":
        cure = "Run ssg check where ssg is installed on a computer."
        message = "This copy of ssg has no JavaScript engine, so it cannot play the story."
        return Finding(Diagnostic("warning", "not-proved", story.first.start, message, cure))
    variables = {variable.fact: variable for variable in story.settings.variables.values()}
    counts = {fact: count for fact, count in explored["valueCounts"] if fact in variables}
    busiest = sorted(counts, key=lambda fact: -counts[fact])[:_MOST_VARIABLES_NAMED]
    covered = (
        f"It saw {len(explored['seen']):,} of {len(story.chapters):,} chapters; "
        "other routes may still have faults."
    )
    is_time = explored["limit"] == "time"
    message = f"The search reached its limit of {'time' if is_time else 'memory'}."
    if endless := explored.get("endless"):
        fact, (moves, bound) = endless["fact"], ("fall", "min") if endless["falls"] else ("grow", "max")
        place, cure = variables[fact].place, f"Give {fact} a {bound}, as near as the story allows."
        message = f"The search cannot finish, because {fact} can {moves} without limit."
    elif (fact := explored.get("tooVaried")) in variables:
        place, cure = (
            variables[fact].place,
            f"Let {fact} take fewer values, for instance with a smaller roll.",
        )
        message = f"The search cannot finish, because {fact} has too many possible values."
    elif busiest and counts[fact := busiest[0]] > _MANY_VALUES and variables[fact].type != "text":
        place, cure = variables[fact].place, _how_to_bound(variables[fact])
        message += f" {fact} alone took {counts[fact]:,} values."
    else:
        place = story.first.start
        such_as = f", such as {', '.join(busiest)}" if busiest else ""
        fewer = f"fewer values matter at once{such_as}: set each back to its start once its part is over."
        cure = f"Raise --time-limit, or let {fewer}" if is_time else f"Let {fewer}"
    return Finding(Diagnostic("warning", "not-proved", place, f"{message} {covered}", cure))


def _how_to_bound(variable: Variable) -> str:
    if variable.type == "percent" or (variable.min is not None and variable.max is not None):
        return f"Let {variable.fact} take fewer values: narrow its range, or change it in larger steps."
    return f"Bound {variable.fact} with a min and a max, as close together as the story allows."
