"""The moves that no link makes: `whenever`, the timer, `return` and `{goto}`."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ssg.content import Node
from ssg.diagnostics import Place, Report
from ssg.elements.bookkeeping import Continue, Landmark, Tally, Timeout, Watch
from ssg.elements.commands import Goto
from ssg.model import Chapter, Reference, ReferenceKind, References, Rule, Settings, Timer, Trait, visits_to
from ssg.source.discovery import chapter_id
from ssg.source.story_files import story_path
from ssg.syntax.entries import TagEntry
from ssg.syntax.formula import read_condition
from ssg.syntax.options import TagCursor
from ssg.syntax.tags import Tag

_OPENING = "{whenever "
_RULE = TagEntry(
    "whenever", "A rule's condition is read as a tag's is.", '- {if: "game:hp <= 0", to: dead.md}'
)


@dataclass
class SettingsScope:
    settings: Settings
    chapter: None = None
    parts: set[str] = field(default_factory=set)
    references: list[Reference] = field(default_factory=list)

    def refer(self, kind: ReferenceKind, target: str, place: Place) -> None:
        self.references.append(Reference(kind, target, place))


def read_rules(settings: Settings, report: Report) -> tuple[tuple[Rule, ...], SettingsScope]:
    """The rules under `whenever`, and the names and parts that they and the timer use."""
    scope, rules = SettingsScope(settings), []
    for written, place, to, to_place in settings.whenever:
        with report.catching():
            tag = Tag("whenever", f"{_OPENING}{written}}}", place.shifted(-len(_OPENING)), len(_OPENING))
            cursor = TagCursor(tag, _RULE)
            condition = read_condition(scope, cursor)
            cursor.finish()
            report.extend(tag.warnings.values())
            target = chapter_id(story_path("", to))
            scope.refer("chapter", target, to_place)
            rules.append(Rule(condition, target, place, f"whenever {written}"))
    if settings.timer:
        scope.refer("chapter", settings.timer.to, settings.timer.place)
    return tuple(rules), scope


def sudden_targets(rules: Sequence[Rule], timer: Timer | None) -> set[str]:
    """The chapters that a reader can be sent to from anywhere."""
    return {one.to for one in (*rules, timer) if one}


def add_bookkeeping(
    chapters: Mapping[str, Chapter],
    references: References,
    rules: Sequence[Rule],
    timer: Timer | None,
    turns_freely: bool,
) -> Mapping[str, Chapter]:
    """`turns_freely` is whether the Contents lead from any chapter to any other."""
    counted = {reference.target for _, reference in references["count"]}
    returns_to = _ways_back(chapters, rules, timer, turns_freely)
    if not (counted or rules or timer or returns_to):
        return chapters
    returned_to = {name for names in returns_to.values() for name in names}
    watches = [
        Watch(0, None, rule.place, rule.label, at, rule.condition, rule.to) for at, rule in enumerate(rules)
    ]
    resolved = {}
    for name, chapter in chapters.items():
        added: list[Node] = [Tally(0, None, chapter.start, "", visits_to(name))] if name in counted else []
        if rules:
            added += [*watches, Continue(0, None, chapter.start, "Continue", chapter.ends)]
        if timer and (not chapter.ends or Trait.FORK in chapter.traits):
            added.append(Timeout(0, None, timer.place, "The time runs out", timer.to, chapter.ends))
        if returns_to and not chapter.has_return:
            added.append(Landmark(0, None, chapter.start, ""))
        resolved[name] = chapter.resolved(
            added=tuple(added), returns_to=returns_to.get(name, ()), is_returned_to=name in returned_to
        )
    return resolved


def warn_of_untimed_puzzles(chapters: Mapping[str, Chapter], timer: Timer, report: Report) -> None:
    for chapter in chapters.values():
        if chapter.ends and chapter.id != timer.to and chapter.traits & {Trait.PUZZLE, Trait.SCENE}:
            message = (
                "This chapter is an ending, so the timer stops before readers have solved what is in it."
            )
            cure = "Add a chapter for the win, and lead to it from here."
            report.warning("timer-stops", chapter.start, message, cure)


def _ways_back(
    chapters: Mapping[str, Chapter], rules: Sequence[Rule], timer: Timer | None, turns_freely: bool
) -> dict[str, tuple[str, ...]]:
    """For each chapter with a `return`, every chapter that it might lead to."""
    menus = [name for name, chapter in chapters.items() if chapter.has_return]
    if not menus:
        return {}
    if turns_freely:
        return dict.fromkeys(menus, tuple(name for name, one in chapters.items() if not one.has_return))
    earlier: dict[str, list[str]] = defaultdict(list)
    for name, chapter in chapters.items():
        for target in {*chapter.targets, *sudden_targets(rules, timer), chapter.resolution.next or ""}:
            earlier[target].append(name)
    found = {}
    for menu in menus:
        pending, before = [menu], dict[str, None]()
        while pending:
            for name in (one for one in earlier[pending.pop()] if one not in before):
                before[name] = None
                # A step can pass through these without showing them, and `return` looks past menus.
                if rules or chapters[name].has_return or Trait.GOTO in chapters[name].traits:
                    pending.append(name)
        found[menu] = tuple(name for name in before if not chapters[name].has_return)
    return found


def refuse_goto_loops(chapters: Mapping[str, Chapter], report: Report) -> None:
    """Those that no condition can break. `ssg check` finds the rest."""
    always: dict[str, Goto] = {}
    for chapter in (one for one in chapters.values() if Trait.GOTO in one.traits):
        first = next((node for node in chapter.nodes if isinstance(node, Goto) and not node.mark), None)
        if first and first.condition is None:
            always[chapter.id] = first
    while always:
        name, goto = next(iter(always.items()))
        path: dict[str, Goto] = {}
        while name in always:
            goto = path[name] = always.pop(name)
            name = goto.to
        if name in path:
            ring = [*list(path)[list(path).index(name) :], name]
            message = f"This goes round without end: {' → '.join(ring)}."
            report.error(
                "goto-loop", goto.place, message, "Give one of these a condition, or put a fork above it."
            )
