"""Whatever a passage holds, its import ends and builds."""

import random

import pytest
from support.imports import imported, text_of
from support.twine import twee

PIECES = [
    "[[Start]]",
    "[[",
    "]]",
    "[",
    "]",
    "(if: $a)",
    "(else:)",
    "(set: $a to ",
    "1",
    '"x"',
    ")",
    "(link: 'L')",
    "|h>",
    "(click: ?h)",
    "(goto: 'Start')",
    "<<if $a>>",
    "<</if>>",
    "<<else>>",
    "<<set $a to ",
    ">>",
    "<<link 'L'>>",
    "<</link>>",
    "<b>",
    "</b>",
    "<div>",
    "<li>",
    "''",
    "//",
    "*",
    "{",
    "}",
    "\n",
    "\n\n",
    "# ",
    "$a",
    " a ",
    "\\",
    "`",
]
WHOLE_PIECES = {
    "Harlowe": [
        "[[P1]]",
        "(if: $a is 1)[",
        "(else:)[",
        "]",
        "]",
        "]",
        '(link: "L")[',
        "(after: 1s)[",
        "|h>[",
        "|g)[",
        "(replace: ?h)[",
        "(append: ?h)[",
        "(show: ?g)",
        "(hide: ?h)",
        "(click: ?h)[",
        '(goto: "P2")',
        "\n",
        '(set: $n to (prompt: "Q", ""))',
        '(if: $n is "x")[',
        "(set: $a to it + 1)",
        "$a",
        "(print: turns)",
        "(goto: (history:)'s last)",
        "(set: $s to (color: red))",
        "$s[",
        '(display: "P3")',
        " word ",
        "<p>",
    ],
    "SugarCube": [
        "[[P1]]",
        "<<if $a == 1>>",
        "<<else>>",
        "<</if>>",
        '<<link "L">>',
        "<</link>>",
        "<<timed 1s>>",
        "\n",
        "<</timed>>",
        '<span id="h">',
        "</span>",
        '<<replace "#h">>',
        "<</replace>>",
        '<<goto "P2">>',
        "$a",
        '<<set $n to prompt("Q")>>',
        "<<set $a++>>",
        "<<return>>",
        "<<= previous()>>",
        '<<include "P3">>',
        "<<done>>",
        "<</done>>",
        "|",
        " word ",
        '<<checkbox "$c" false true>>',
        '<<linkreplace "R">>',
    ],
}


@pytest.mark.parametrize("format", WHOLE_PIECES)
def test_any_jumble_of_macros_builds(project, format):
    chance = random.Random(1)
    passages = {f"P{number}": "".join(chance.choices(WHOLE_PIECES[format], k=14)) for number in range(80)}
    assert imported(project, "a.twee", twee(format, {"Start": "[[P0]]", **passages})).status == 0
    assert text_of(project).count("Only the words and the links") < 3


@pytest.mark.parametrize("format", ["Harlowe", "SugarCube"])
def test_any_jumble_of_markup_builds(project, format):
    chance = random.Random(1)
    passages = {f"P{number}": "".join(chance.choices(PIECES, k=14)) for number in range(300)}
    assert imported(project, "a.twee", twee(format, {"Start": "Hi", **passages})).status == 0
    assert text_of(project).count("Only the words and the links") < 3
    assert project.build()
