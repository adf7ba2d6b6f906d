"""The explorer works on sets of states and forgets what cannot matter, so it must find just what a search
of full states, one by one, finds."""

import os
from collections import Counter

import pytest
from py_mini_racer import JSEvalException
from support.altered import NO_SELF_CHECK, alter_explorer
from support.generated import (
    generate_conversation,
    generate_open_story,
    generate_room,
    generate_story,
    generate_tricky_story,
)
from support.generated_additions import generate_with_additions
from support.generated_pools import generate_pooled_story
from support.naive import NaiveSearch, story_in
from support.project import Project
from support.sweep import IS_SWEEP

# For a longer hunt: SEEDS=2000:5000 MOST_STATES=5000 pytest tests/check/test_against_naive_search.py
SEEDS = range(*map(int, os.environ.get("SEEDS", "0:750" if IS_SWEEP else "0:100").split(":")))
MOST_STATES = int(os.environ.get("MOST_STATES", "1000" if IS_SWEEP else "500"))
WIN = "---\nending: win\n---\nHome."


@pytest.fixture(scope="module")
def naive():
    with NaiveSearch() as search:
        yield search


def generated(seed, folder, generate=None):
    in_turn = (
        generate_tricky_story,
        generate_story,
        generate_open_story,
        generate_tricky_story,
        generate_open_story,
    )
    return story_in(Project(folder / str(seed)).write((generate or in_turn[seed % 5])(seed)).content)


def compare_all(naive, folder, seeds, generate=None, **options):
    counts = Counter()
    for seed in seeds:
        try:
            counts.update(naive.compare(generated(seed, folder, generate), MOST_STATES, **options))
        except Exception as error:
            error.add_note(f"Seed {seed}")
            raise
    return counts


def test_generated_stories(naive, tmp_path):
    counts = compare_all(naive, tmp_path, SEEDS)
    assert counts["proved"] + counts["failed"] >= len(SEEDS) / 2
    assert set(counts) == {
        *("proved", "failed", "ending", "stuck", "doomed", "unwinnable", "formula-error", "plain-gate"),
        *("unmet-assumption", "unreachable-chapter", "dead-choice", "dead-branch", "stuck-after-ending"),
        "unread-passage",
    }


@pytest.mark.parametrize("generate", [generate_pooled_story, generate_with_additions])
def test_generated_pools_and_additions(naive, tmp_path, generate):
    seeds = SEEDS[: len(SEEDS) // 5]
    counts = compare_all(naive, tmp_path, seeds, generate=generate)
    assert counts["proved"] + counts["failed"] >= len(seeds) / 3
    assert counts.keys() >= {"proved", "failed", "dead-branch"}


@pytest.mark.sweep
def test_generated_conversations(naive, tmp_path):
    seeds = SEEDS[: len(SEEDS) * 2 // 3 if IS_SWEEP else len(SEEDS) // 5]
    counts = compare_all(naive, tmp_path, seeds, generate=generate_conversation)
    assert counts["proved"] + counts["failed"] >= len(seeds) / 2
    assert counts.keys() >= {"proved", "stuck", "unwinnable", "dead-choice", "dead-branch", "formula-error"}


@pytest.mark.sweep
def test_generated_rooms(naive, tmp_path):
    seeds = SEEDS[: len(SEEDS) // (2 if IS_SWEEP else 3)]
    counts = compare_all(naive, tmp_path, seeds, generate=generate_room)
    assert counts["proved"] + counts["failed"] >= len(seeds) / 2
    assert counts.keys() >= {"proved", "stuck", "unwinnable", "dead-choice", "dead-branch", "unread-text"}


def test_small_stories_by_the_means_that_large_ones_need(naive, tmp_path, monkeypatch):
    """No play first, no shortest routes, formulas learnt as needed, and garbage collected all the time."""
    alter_explorer(
        monkeypatch,
        ("most:2000", "most:0"),
        ("if(wanted.length)", "if(false)"),
        ("MOST_COMBINATIONS=400", "MOST_COMBINATIONS=0"),
        ("cellsUsed>collectAt", "true"),
    )
    assert compare_all(naive, tmp_path, SEEDS[::7], expects_shortest=False)["ending"]


def test_stories_that_only_need_to_be_seen(naive, tmp_path, monkeypatch):
    """The search is given up at once for random play, wherever that can be enough."""
    alter_explorer(
        monkeypatch,
        ("{least:2e6,perChapter:4000}", "{least:1,perChapter:0}"),
        ("MORE_STEPS=40_000", "MORE_STEPS=200"),
        ("BETWEEN_GLANCES=20000", "BETWEEN_GLANCES=1"),
    )
    assert compare_all(naive, tmp_path, SEEDS[::3], expects_shortest=False)["proved"]


def test_two_states_whose_only_way_on_is_the_same_step_are_not_stuck(naive, project):
    files = {
        "story.yaml": "variables: {tide: 0}",
        "start.md": '{choice "Row" to quay.md set game:tide = RANDOM(1; 2)}',
        "quay.md": '{choice "Wait" to quay.md}\n{choice "Land" to home.md if game:tide > 0}',
        "home.md": WIN,
    }
    assert naive.compare(story_in(project.write(files).content), MOST_STATES) == {"proved", "ending"}


def test_a_reveal_that_stays_shut_can_matter_to_a_gate(naive, project):
    files = {
        "story.yaml": "gated: true\nvariables: {lamp: true, crew: 0}",
        "1.md": """
            {reveal "Look"}
            {if game:lamp}
            {lock "Safe" code "1" set game:crew = 2}
            Open.
            {endlock}
            {endif}
            {endreveal}
            """,
        "2.md": "{set game:crew = 4 / game:crew}\nHome.",
    }
    assert "ending" in naive.compare(story_in(project.write(files).content), MOST_STATES)


def test_a_reveal_that_shows_only_while_a_rule_is_due_is_not_said_to_hide_its_passage(naive, project):
    files = {
        "story.yaml": "variables: {alarm: false, lamp: false}\nwhenever: [{if: game:alarm, to: home.md}]",
        "start.md": '{fork}\n{option "Run" set game:alarm = true}\nYou run.\n\n{goto hall.md}\n{endfork}',
        "hall.md": '{reveal "Look" set game:lamp = true}\nA lamp.\n{endreveal}\n\n[On](home.md)',
        "home.md": WIN,
    }
    assert "unread-passage" not in naive.compare(story_in(project.write(files).content), MOST_STATES)


def test_an_included_tag_that_strands_readers_in_two_chapters_is_one_fault(naive, project):
    files = {
        "story.yaml": "variables: {key: true}",
        "_well.md": '{reveal "Drop the key" set game:key = false}\nIt is gone.\n{endreveal}',
        "start.md": "{include _well.md}\n\n[Yard](yard.md)",
        "yard.md": '{include _well.md}\n\n{choice "Unlock" to home.md if game:key}',
        "home.md": WIN,
    }
    assert "stuck" in naive.compare(story_in(project.write(files).content), MOST_STATES)


# Each is a slip that the explorer could have, with a seed whose story shows it up.
BROKEN = {
    "takes a conditional write for certain": ("(always?needed&~target:needed)", "(needed&~target)", 20),
    "drops an assignment that can fail": ("!rangeOf(value,ranges)||", "", 8),
    "stops after one pass": ("before!==this.clock;", "before<0;", 3),
    "loses the failing of a formula": ("if(fails)", "if(false)", 7),
    "goes back through a condition as if it held": ("intersect(yes,truth)", "yes", 3),
    "folds a counter too soon": ("sign*start))+2", "sign*start))-2", 0),
    "stops at endings": ("SCOPES=[TO_AN_ENDING,PAST_ENDINGS,BY_CONTENTS]", "SCOPES=[TO_AN_ENDING]", 7),
    "lets the Contents past a gate": ("node.gated&&hooks.isBeyondGate", "false&&hooks.isBeyondGate", 54),
}


@pytest.mark.parametrize("slip", BROKEN)
def test_a_broken_explorer_is_caught(naive, tmp_path, monkeypatch, slip):
    old, new, seed = BROKEN[slip]
    assert compare_all(naive, tmp_path, [seed])
    alter_explorer(monkeypatch, (old, new), NO_SELF_CHECK)
    with pytest.raises((AssertionError, JSEvalException)):
        compare_all(naive, tmp_path, [seed])
