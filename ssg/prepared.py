"""A media file as readers get it."""

import base64
from collections.abc import Sequence
from typing import Literal, NamedTuple

Ground = Literal["", "light", "dark"]
"""What a picture with a transparent background needs behind it to be legible."""
Flaw = tuple[str, str]
"""What is wrong with a file that is published all the same, to follow the file's name, and a cure."""


class Unusable(Exception):
    """Its arguments are what is wrong with a file, to follow the file's name, and a cure."""


DAMAGED = (
    "is damaged, or is not the kind of file that its name says.",
    "Open it in another program, and save or export it again.",
)


class Prepared(NamedTuple):
    content: bytes
    type: str
    width: int = 0
    """0 for what is no picture, or has no size of its own."""
    height: int = 0
    ground: Ground = ""
    flaws: Sequence[Flaw] = ()

    @property
    def data_url(self) -> str:
        return f"data:{self.type};base64,{base64.b64encode(self.content).decode()}"
