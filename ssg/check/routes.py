"""A route from the explorer, for programs and for people."""

from dataclasses import dataclass
from typing import NamedTuple

from ssg.content import Link, Node
from ssg.model import Json, Story

# A diagnostic gives the end of a longer route; the JSON and the report give all of it.
_MOST_STEPS_IN_A_MESSAGE = 12
_ACTIONS = {"reveal": "reveal", "spot": "reveal", "ask": "ask", "timer": "wait"}


class Step(NamedTuple):
    chapter: str
    action: str
    node: Node
    value: str | float | None
    rolls: list[Json]

    @property
    def words(self) -> str:
        label = f"“{self.node.label}”"
        doing = {
            "choose": f"choose {label}",
            "solve": f"solve {label}",
            "fail": f"answer {label} wrongly",
            "reveal": f"open {label}",
            "wait": "let the time run out",
            "ask": f"answer {label} with “{self.value}”",
        }[self.action]
        return doing + _luck(self.rolls)


@dataclass(frozen=True)
class Route:
    steps: list[Step]
    start_rolls: list[Json]
    shortest: bool
    raw: Json
    """As the explorer gave it, for the preview to replay."""

    @property
    def start_words(self) -> str:
        return f"start the game{_luck(self.start_rolls)}"

    @property
    def heading(self) -> str:
        return "Shortest route" if self.shortest else "A route, perhaps not the shortest"

    def as_json(self) -> dict[str, Json]:
        steps = [
            {
                "chapter": step.chapter,
                "action": step.action,
                "label": step.node.label,
                **({} if step.value is None else {"value": step.value}),
                **({"rolls": _numbers(step.rolls)} if step.rolls else {}),
            }
            for step in self.steps
        ]
        return {
            "route": steps,
            **({"start_rolls": _numbers(self.start_rolls)} if self.start_rolls else {}),
            **({} if self.shortest else {"shortest": False}),
        }

    def lines(self) -> list[str]:
        lines = [f"{number}. in {step.chapter}, {step.words}" for number, step in enumerate(self.steps, 1)]
        if len(lines) > _MOST_STEPS_IN_A_MESSAGE:
            left_out = len(lines) - _MOST_STEPS_IN_A_MESSAGE
            lines[:left_out] = [f"… {left_out} earlier steps, which --report lists"]
        return [f"{self.heading}: {self.start_words}" + ", then" * bool(lines), *lines]


def read_route(story: Story, finding: Json) -> Route:
    start, *taken = finding["route"]
    steps = []
    for step in taken:
        if "to" in step:
            target = story.chapters[step["to"]]
            entry = Link(-1, None, target.start, f"Contents: {target.title}", target.id)
            steps.append(Step(step["chapter"], "choose", entry, None, step["rolls"]))
            continue
        node = story.chapters[step["chapter"]].nodes[step["node"]]
        solving = "solve" if step.get("correct") else "fail"
        action = {"puzzle": solving, **_ACTIONS}.get(node.type, "choose")
        steps.append(Step(step["chapter"], action, node, step.get("value"), step["rolls"]))
    return Route(steps, start["rolls"], finding["shortest"], finding["route"])


def _told(rolls: list[Json]) -> list[tuple[str, int]]:
    """Authors count options from 1. A pool rolls for each of its own, and only those that it deals matter."""
    return [
        ("draw", roll["option"] + 1)
        if roll["name"] == "pool"
        else (roll["name"], roll["value"] + (roll["name"] == "draw"))
        for roll in rolls
        if roll["name"] != "pool" or roll["value"]
    ]


def _numbers(rolls: list[Json]) -> list[int]:
    return [number for _, number in _told(rolls)]


def _luck(rolls: list[Json]) -> str:
    falls = [
        f"drawing option {number}" if name == "draw" else f"rolling {number}" for name, number in _told(rolls)
    ]
    return f" ({', '.join(falls)})" if falls else ""
