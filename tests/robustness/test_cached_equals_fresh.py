"""An edit to one chapter can change another's markup. A build that remembers the last must not miss that."""

import random

import pytest
from support.kinds import GRID
from support.reader import order_puzzle
from support.sweep import IS_SWEEP

from ssg.api import build
from ssg.native.host import NATIVE
from ssg.runner import Runner

UNCHANGED = {
    "1.md": '{riddle "Who?"}\n{id "who"}\n{answer "me"}\n{endriddle}\n\n[Far](8.md)',
    "2.md": '{fork}\n{option "Wait"}\nQuiet.\n{endfork}\n\n[Menu](4.md)',
    "3.md": f'{{grid "Stalls"}}\n{{id "stalls"}}\n{GRID}\n{{endgrid}}\n',
    # It has every part of the runtime already, since a new one has all chapters rendered again.
    "7.md": order_puzzle() + '\n{if VISITS("8") > 1}Again.{endif}\n\n{choice "Back" return}',
    "8.md": "# Far\n\nThe end.",
}
SETTINGS = ["linear: true", "linear: true\ngated: true", "linear: false\nvariables: {coins: 0}"]
# What each of these files may hold. None is for no file.
VERSIONS = {
    "4.md": ["A menu.", '{choice "Back" return}'],
    "5.md": ["Hay.", '{if SOLVED("who")}Known.{endif}', '{if VISITS("1") > 1}Again.{endif}', None],
    "6.md": ["Oats.", '{clues "stalls"}', "[Top](8.md#far)", "[Menu](7.md)"],
    "25.md": ["Between.", None],
    "9.md": ["Last.", None],
}


@pytest.mark.parametrize("settings", SETTINGS, ids=["linear", "gated", "game"])
def test_seeded_edits(settings):
    chance, runner = random.Random(settings), Runner(NATIVE)
    files = {"story.yaml": settings, **UNCHANGED, **{name: texts[0] for name, texts in VERSIONS.items()}}
    edits = [(name, text) for name, texts in VERSIONS.items() for text in texts]
    for name, text in (
        edit for _ in range(5 if IS_SWEEP else 1) for edit in chance.sample(edits, len(edits))
    ):
        files[name] = text
        present = {name: text for name, text in files.items() if text}
        cached, fresh = build(present, runner=runner), build(present)
        assert fresh.ok, fresh.diagnostics
        assert (cached.files, cached.diagnostics) == (fresh.files, fresh.diagnostics), (name, text)
