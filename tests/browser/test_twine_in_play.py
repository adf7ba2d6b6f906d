"""An imported story reads at every step as its original does in Twine."""

import pytest
from playwright.sync_api import expect
from support.game import stage
from support.imports import imported
from support.reader import button, link
from support.twine import twee

pytestmark = pytest.mark.sweep

HARLOWE = {
    "Setup [startup]": '(set: $gold to 3, $bag to (a:), $hero to (dm: "name", "Wren"))',
    "Top [header]": "Gold $gold.",
    "Start": """(if: $key is false)[Lost.](else-if: $key is not true)[A key!(set: $key to true)](else:)[Bare.]
Had $gold,(set: $gold to it - 1) then $gold,(set: $gold to it * 2) now $gold. Visit (print: visits).
(link: "Dig")[(if: $gold > 4)[Rich.](else:)[A rope.(set: $gold to it + 1)]\\
(set: $bag to it + (a: "rope"))]
[[Well]] 1. {not: a} `[tag]` a_b_c""",
    "Well": """(if: $bag contains "rope")[(print: $hero's name) climbs.] (display: "Echo")
(if: (history:) contains "Well")[Again.] Dark. (else:)[New.]
(link: "Jump")[(if: $gold > 6)[(go-to: "End")](else:)[(go-to: "Start")]]""",
    "Echo": "//Hello?//(set: $gold to it + 0)",
    "End": "Splash.",
}
SUGARCUBE = {
    "StoryInit": '<<set $gold to 3>><<set $bag = []>><<set $hero = {name: "Wren"}>>',
    "PassageHeader": "Gold $gold.\n",
    "Tools [widget]": '<<widget "scale">><<set $gold *= _args[0]>><</widget>>',
    "Start": """<<if $key is false>>Lost.<<elseif ndef $key>>A key!<<set $key to true>><<else>>Bare.<</if>>
Had $gold,<<set $gold-->> then $gold,<<scale 2>> now $gold. Visit <<= visited()>>.
<<linkreplace "Dig">><<if $gold gt 4>>Rich.<<else>>A rope.<<set $gold += 1>><</if>>\\
<<run $bag.push("rope")>><</linkreplace>>
[[Well]] 1. not: a <nowiki>[tag]</nowiki> a_b_c""",
    "Well": """<<if $bag.includes("rope")>>$hero.name climbs.<</if>> <<include "Echo">>
<<switch visited()>><<case 1>>Dark. New.<<default>>Again. Dark.<</switch>>
<<link "Jump">><<if $gold > 6>><<goto "End">><<else>><<goto "Start">><</if>><</link>>""",
    "Echo": "//Hello?//",
    "End": "Splash.",
}
FOOT = "Well 1. not: a [tag] a_b_c"
# What is pressed, and then what the page says.
STEPS = [
    (None, f"Gold 3. A key! Had 3, then 2, now 4. Visit 1. Dig {FOOT}"),
    ("Dig", f"Gold 3. A key! Had 3, then 2, now 4. Visit 1. A rope. {FOOT}"),
    ("Well", "Gold 5. Wren climbs. Hello? Dark. New. Jump"),
    ("Jump", f"Gold 5. Bare. Had 5, then 4, now 8. Visit 2. Dig {FOOT}"),
    ("Dig", f"Gold 5. Bare. Had 5, then 4, now 8. Visit 2. Rich. {FOOT}"),
    ("Well", "Gold 8. Wren climbs. Hello? Again. Dark. Jump"),
    ("Jump", "Gold 8. Splash. The End Reset game"),
]


@pytest.mark.parametrize(("format", "passages"), [("Harlowe", HARLOWE), ("SugarCube", SUGARCUBE)])
def test_a_story_that_reads_and_sets_in_every_order(project, read, format, passages):
    assert imported(project, "a.twee", twee(format, passages)).json["diagnostics"] == []
    page = read({})
    for pressed, words in STEPS:
        if pressed:
            link(stage(page), pressed).or_(button(stage(page), pressed)).click()
        expect(stage(page)).to_have_text(words, use_inner_text=True)
