"""What a reader has to record with a pencil, besides the story's variables."""

from collections import Counter

from ssg.content import operations
from ssg.elements.choice import Choice
from ssg.elements.passage import Opener
from ssg.elements.reveal import Reveal
from ssg.elements.scene import Spot
from ssg.model import Story
from ssg.puzzles.puzzle import puzzles_in


class Sheet:
    def __init__(self, story: Story) -> None:
        # An answer that comes from the sheet is there for all to read, so the book prints its `{knowable}`.
        printed = (
            one.condition
            for puzzle in puzzles_in(story.nodes)
            if puzzle.board.values
            for one in puzzle.knowable
        )
        terms = [term[:2] for condition in printed for term in operations(condition)]
        counts = {(one.target, one.place) for _, one in story.references["count"]}
        self.results = story.referred_to("puzzle", assumed_too=False) | {
            name for operation, name in terms if operation in ("SOLVED", "FAILED")
        }
        """The ids that conditions ask about."""
        self.ticked = {
            one.target
            for _, one in story.references["visit"]
            if (one.target, one.place) not in counts and (not one.assumed or ["VISITED", one.target] in terms)
        }
        """The chapters to tick on leaving."""
        self.counted = story.referred_to("count", assumed_too=False) | {
            one.name for fact, one in story.variables.items() if one.counts_visits and ["get", fact] in terms
        }
        """Those whose visits are counted."""
        self.taken = [
            node.key
            for node in story.nodes
            if isinstance(node, Choice | Reveal | Spot)
            and (node.name in self.results or (isinstance(node, Choice) and node.once))
        ]
        """The keys of the choices, options and reveals that need a box."""
        rewards = Counter(node.key for node in story.nodes if isinstance(node, Opener) and node.changes)
        self.rewarded = [key for key, places in rewards.items() if places > 1]
        """The keys of included puzzles and reveals whose changes are printed in several sections."""
