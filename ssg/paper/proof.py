"""Solves each packet from what is drawn in it, before anything is written."""

from collections.abc import Sequence

from ssg.assemble.shared_keys import named_grids
from ssg.diagnostics import Problem
from ssg.kinds.letters import Speller
from ssg.model import Node, Story
from ssg.paper.dealing import has_one_solution

_CURE = 'Give the overlay and the cryptogram the same chain, with "shuffled" on both or neither.'


def prove_packet(story: Story) -> None:
    speller = Speller(story.settings.language)
    traced = [node.notes["sheets"].read(speller) for node in story.nodes if "sheets" in node.notes]
    for node in story.nodes:
        if "plate" in node.notes and node.notes["plate"].read() != node.notes["answer"][0]:
            raise Problem(
                "packet-mismatch", node.place, "The lines do not give the number.", "Use another number."
            )
        if "ciphertext" in node.notes:
            _prove_cryptogram(node, traced)


def prove_shares(story: Story, packets: Sequence[Story]) -> None:
    """The clues that are really in the packets must, together, leave one solution."""
    for name, (_, grid) in named_grids(story.chapters).items():
        printed = {wording.place for packet in packets for wording in packet.dealt.get(name, ())}
        held = [index for index, wording in enumerate(grid.notes["clues"]) if wording.place in printed]
        if name in story.dealt and not has_one_solution(grid, held):
            message = "The players' clues together do not settle this grid."
            raise Problem("packet-mismatch", grid.place, message, "Put {clues} where every player gets it.")


def _prove_cryptogram(node: Node, traced: list[str]) -> None:
    # A tracing sheet with the chain's letters is what the player will use, whatever the build meant.
    chains = [chain for chain in traced if set(chain) == set(node.notes["chain"] or "")]
    keys = [dict(zip(chain, chain[1:] + chain[0], strict=True)) for chain in chains] or [node.notes["key"]]
    decoded = ("".join(key.get(symbol, symbol) for symbol in node.notes["ciphertext"]) for key in keys)
    if node.notes["plaintext"] not in decoded:
        raise Problem(
            "packet-mismatch", node.place, "The key in the packet does not decode this message.", _CURE
        )
