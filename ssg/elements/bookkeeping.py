"""Nodes that no author writes. Resolving adds them to the chapters of a story that needs them."""

from ssg.content import Assignment, Formula, Json, Node, element


@element
class Tally(Node):
    """Counts a departure, for `VISITS`."""

    type = "tally"

    fact: str

    @property
    def assignments(self) -> tuple[Assignment, ...]:
        return ({"fact": self.fact, "value": ["+", ["get", self.fact], 1]},)

    def _rules(self) -> dict[str, Json]:
        return {"set": self.assignments}


@element
class Watch(Node):
    """Notes whether a step has made one rule of `whenever` true."""

    type = "whenever"

    position: int
    condition: Formula
    to: str

    @property
    def target(self) -> str:
        return self.to

    @property
    def test(self) -> Formula:
        return self.condition

    def _rules(self) -> dict[str, Json]:
        return {"position": self.position}


@element
class Continue(Node):
    """Moves the reader for a rule that has fired: at once, or when they have read what the step opened."""

    type = "continue"

    at_an_ending: bool

    def _rules(self) -> dict[str, Json]:
        return {"ends": self.at_an_ending or None}


@element
class Landmark(Node):
    """Makes its chapter the one that `return` leads to."""

    type = "landmark"

    def _rules(self) -> dict[str, Json]:
        return {}


@element
class Timeout(Node):
    """Moves the reader when the timer reaches zero."""

    type = "timer"

    to: str
    at_an_ending: bool
    """Whether its chapter becomes one once the forks in it are answered."""

    @property
    def target(self) -> str:
        return self.to

    def _rules(self) -> dict[str, Json]:
        return {"to": self.to, "ends": self.at_an_ending or None}
