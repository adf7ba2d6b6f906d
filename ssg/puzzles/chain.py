"""A chain of letters, each standing for the next: the key that an overlay shows and a cryptogram uses."""

import math

from ssg.diagnostics import Problem
from ssg.elements.tag_options import Given
from ssg.fingerprint import fingerprint
from ssg.model import Player
from ssg.puzzles.letters import Speller, is_letter
from ssg.syntax.entries import Option
from ssg.syntax.options import Quoted

CHAIN = Option(
    "chain",
    "text",
    "Each of these letters stands for the next, and the last for the first.",
    called="its letters",
    then=(Option("shuffled", "flag", "Each player's packet has the chain in an order of its own."),),
)


def chain_letters(options: Given, speller: Speller, player: Player | None) -> str:
    written: Quoted = options["chain"]
    chain = "".join(speller.spell(written.text).split())
    if len(chain) < 2 or len(set(chain)) < len(chain) or not all(map(is_letter, chain)):
        message = "A chain is two or more letters, all different."
        raise Problem("cryptogram-key", written.place, message, 'Write one such as chain "HEART".')
    return _own_order(sorted(chain), player) if "shuffled" in options and player else chain


def as_loop(chain: str) -> str:
    """One spelling for chains that differ only in where they begin."""
    start = chain.index(min(chain))
    return chain[start:] + chain[:start]


def _own_order(letters: list[str], player: Player) -> str:
    """Follows from the name, so that a reprint matches, unless an earlier player has it already."""
    orders = math.factorial(len(letters) - 1)
    taken: set[int] = set()
    for name in (*player.earlier, player.name):
        if len(taken) == orders:
            taken.clear()
        number = int(fingerprint(letters, name), 16) % orders
        while number in taken:
            number = (number + 1) % orders
        taken.add(number)
    chain, rest = letters[:1], letters[1:]
    while rest:
        number, position = divmod(number, len(rest))
        chain.append(rest.pop(position))
    return "".join(chain)
