"""Solves each packet from what is drawn in it, before anything is written."""

from collections.abc import Sequence

from ssg.diagnostics import Problem
from ssg.kinds.crossing import Plate
from ssg.kinds.cryptogram import Cipher
from ssg.kinds.overlay import Tracing
from ssg.model import Story
from ssg.paper.dealing import dealt_grids, has_one_solution
from ssg.puzzles.letters import Speller
from ssg.puzzles.puzzle import puzzles_in

_CURE = 'Give the overlay and the cryptogram the same chain, with "shuffled" on both or neither.'


def prove_packet(story: Story) -> None:
    speller = Speller(story.settings.language)
    made = [(puzzle, puzzle.board.workings) for puzzle in puzzles_in(story.nodes)]
    traced = [workings.sheets.read(speller) for _, workings in made if isinstance(workings, Tracing)]
    for puzzle, workings in made:
        if isinstance(workings, Plate) and workings.read() != puzzle.board.answer[0]:
            raise Problem(
                "packet-mismatch", puzzle.place, "The lines do not give the number.", "Use another number."
            )
        if isinstance(workings, Cipher) and not _decodes(workings, traced):
            message = "The key in the packet does not decode this message."
            raise Problem("packet-mismatch", puzzle.place, message, _CURE)


def prove_shares(story: Story, packets: Sequence[Story]) -> None:
    """The clues that are really in the packets must, together, leave one solution."""
    for grid in dealt_grids(story):
        printed = {wording.place for packet in packets for wording in packet.dealt.get(grid.name, ())}
        held = [index for index, wording in enumerate(story.dealt[grid.name]) if wording.place in printed]
        if not has_one_solution(grid, held):
            message = "The players' clues together do not settle this grid."
            raise Problem("packet-mismatch", grid.place, message, "Put {clues} where every player gets it.")


def _decodes(cipher: Cipher, traced: list[str]) -> bool:
    # A tracing sheet with the chain's letters is what the player will use, whatever the build meant.
    chains = [chain for chain in traced if set(chain) == set(cipher.chain or "")]
    keys = [dict(zip(chain, chain[1:] + chain[0], strict=True)) for chain in chains] or [cipher.key]
    return any(
        "".join(key.get(symbol, symbol) for symbol in cipher.ciphertext) == cipher.plaintext for key in keys
    )
