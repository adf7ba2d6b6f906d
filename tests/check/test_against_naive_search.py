"""The explorer forgets what cannot matter, so it must find just what a search of full states finds."""

import os
from collections import Counter

import pytest
from support.generated import generate_story, generate_tricky_story
from support.naive import NaiveSearch
from support.project import Project

# For a longer hunt: SEEDS=1000:3000 MOST_STATES=5000 pytest tests/check/test_against_naive_search.py
SEEDS = range(*map(int, os.environ.get("SEEDS", "0:255").split(":")))
MOST_STATES = int(os.environ.get("MOST_STATES", "500"))
WIN = "---\nending: win\n---\nHome."


@pytest.fixture(scope="module")
def naive():
    with NaiveSearch() as search:
        yield search


def test_generated_stories(naive, tmp_path):
    counts = Counter()
    for seed in SEEDS:
        files = generate_story(seed) if seed % 4 == 1 else generate_tricky_story(seed)
        try:
            counts.update(naive.compare(Project(tmp_path / str(seed)).write(files).content, MOST_STATES))
        except Exception as error:
            error.add_note(f"Seed {seed}")
            raise
    assert counts["proved"] + counts["failed"] >= 150
    assert set(counts) == {
        *("proved", "failed", "ending", "stuck", "doomed", "unwinnable", "formula-error", "plain-gate"),
        *("unmet-assumption", "unreachable-chapter", "dead-choice", "dead-branch"),
    }


def test_two_states_whose_only_way_on_is_the_same_step_are_not_stuck(naive, project):
    files = {
        "story.yaml": "variables: {tide: 0}",
        "start.md": '{choice "Row" to quay.md set game:tide = RANDOM(1; 2)}',
        "quay.md": '{choice "Wait" to quay.md}\n{choice "Land" to home.md if game:tide > 0}',
        "home.md": WIN,
    }
    assert naive.compare(project.write(files).content, MOST_STATES) == {"proved", "ending"}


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
    assert "ending" in naive.compare(project.write(files).content, MOST_STATES)
