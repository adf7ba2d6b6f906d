"""Each finding and each sentence is true of stories that vary their settings and declarations."""

import os
from collections import Counter

import pytest
from support.naive import NaiveSearch, story_in
from support.project import Project
from support.varied import generate_varied_story

# For a longer hunt: SSG_SWEEP=1 VARIED_SEEDS=1000:3000 pytest tests/check/test_varied_stories.py -s
SEEDS = range(*map(int, os.environ.get("VARIED_SEEDS", "0:300").split(":")))
MOST_STATES = 1000


@pytest.mark.sweep
def test_varied_stories(tmp_path):
    counts = Counter()
    with NaiveSearch() as naive:
        for seed in SEEDS:
            story = story_in(Project(tmp_path / str(seed)).write(generate_varied_story(seed)).content)
            try:
                counts.update(naive.compare(story, MOST_STATES))
            except Exception as error:
                error.add_note(f"Seed {seed}")
                raise
    compared = counts["proved"] + counts["failed"]
    print(f"Compared {compared} of {len(SEEDS)} stories, and tested {dict(naive.claims_tested)}.")
    assert compared >= 0.75 * len(SEEDS)
    assert naive.claims_tested.keys() >= {"always", "always_answers", "nothing_sets", "behind", "stops"}
