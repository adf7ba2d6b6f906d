"""A chain of letters, each standing for the next: a cryptogram's key."""

from ssg.diagnostics import Problem
from ssg.kinds.letters import Speller, is_letter
from ssg.syntax.options import Quoted


def chain_letters(written: Quoted, speller: Speller) -> str:
    chain = "".join(speller.spell(written.text).split())
    if len(chain) < 2 or len(set(chain)) < len(chain) or not all(map(is_letter, chain)):
        message = "A chain is two or more letters, all different."
        raise Problem("cryptogram-key", written.place, message, 'Write one such as chain "HEART".')
    return chain
