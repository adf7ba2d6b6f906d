"""Labels that have been reworded since a release."""

from collections.abc import Mapping

# Stories and themes may still use the name on the left. Each pair has the same blanks.
REWORDED = {
    "Roll a {sides}-sided die.": "Roll a die with {sides} sides.",
    "a roll of a {b}-sided die": "a roll of a die with {b} sides",
    "the total of {a} {b}-sided dice": "the total of {a} dice with {b} sides",
    "To read a hint, swap each letter for the one below it.": (
        "To read a hint, swap each letter, digit or sign for the one below it."
    ),
}


def under_every_name(labels: Mapping[str, str]) -> dict[str, str]:
    """Gives a reworded label's text to its earlier name and to its present one alike."""
    present = {**labels, **{new: labels[old] for old, new in REWORDED.items() if old in labels}}
    return {**present, **{old: present[new] for old, new in REWORDED.items() if new in present}}
