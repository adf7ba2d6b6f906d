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
    assert_plays(read({}), STEPS)


def assert_plays(page, steps):
    for pressed, words in steps:
        if pressed:
            link(stage(page), pressed).or_(button(stage(page), pressed)).click()
        expect(stage(page)).to_have_text(words, use_inner_text=True)


REPLACING = {
    "Harlowe": """(set: $g to 3)|g>[Had $g.] (link: "Nine")[(set: $g to 9)(replace: ?g)[Now $g.]] \\
(link: "None")[(replace: ?g)[Gone.]] |d>[(link-repeat: "Open")[(replace: ?d)[[[Start]]]]]""",
    "SugarCube": """<<set $g to 3>><span id="g">Had $g.</span> \\
<<linkreplace "Nine">><<set $g to 9>><<replace "#g">>Now $g.<</replace>><</linkreplace>> \\
<<linkreplace "None">><<replace "#g">>Gone.<</replace>><</linkreplace>> \\
<span id="d"><<link "Open">><<replace "#d">>[[Start]]<</replace>><</link>></span>""",
}


@pytest.mark.parametrize("format", REPLACING)
def test_a_replaced_stretch_shows_what_was_pressed_last(project, read, format):
    assert imported(project, "a.twee", twee(format, REPLACING[format])).json["diagnostics"] == []
    first = "Had 3. Nine None Open"
    steps = [(None, first), ("None", "Gone. Nine Open"), ("Nine", "Now 9. Open"), ("Open", "Now 9. Start")]
    assert_plays(read({}), [*steps, ("Start", first)])


GOING_BACK = {
    "Harlowe": {
        "Start": "(set: $n to it + 1, $m to $n + 0)Hall $n $m. [[Map]] [[Loft]]",
        "Loft": '(if: (history:)\'s last is "Map")[Again.] Turn (print: turns). [[Map]]',
        "Map": '(link: "Fold")[(if: visits < 9)[(go-to: (history:)\'s last)](else:)[(go-to: "Map")]]',
    },
    "SugarCube": {
        "StoryInit": "<<set $n to 0>>",
        "Start": "<<set $m to $n; $n++>>Hall $n $m. [[Map]] [[Loft]]",
        "Loft": '<<if previous() is "Map">>Again.<</if>> Turn <<= turns()>>. [[Map]]',
        "Map": '<<return "Fold">>',
    },
}


@pytest.mark.parametrize("format", GOING_BACK)
def test_a_link_to_the_previous_passage_runs_it_again(project, read, format):
    assert imported(project, "a.twee", twee(format, GOING_BACK[format])).json["diagnostics"] == []
    to_the_map = ("Map", "Fold")
    hall = [(None, "Hall 1 0. Map Loft"), to_the_map, ("Fold", "Hall 2 1. Map Loft")]
    assert_plays(read({}), [*hall, ("Loft", "Turn 4. Map"), to_the_map, ("Fold", "Again. Turn 6. Map")])


def test_a_prompt_holds_back_what_follows_it_and_the_visit_counts_once(project, read):
    start = '(set: $a to (prompt: "Code?", ""))(if: $a is "7")[Open.](else:)[Shut.] Try (print: visits).'
    assert imported(project, "a.twee", twee("Harlowe", f"{start} [[Start]]")).json["diagnostics"] == []
    page = read({})
    for code, words in (("1", "Shut. Try 1. Start"), ("7", "Open. Try 2. Start")):
        expect(stage(page)).not_to_contain_text("Shut")
        page.get_by_label("Code?").fill(code)
        assert_plays(page, [("OK", words)])
        link(stage(page), "Start").click()
