"""With one slip in a sound story, the first thing printed is about it, and nothing printed is false."""

import os
import random
from collections import Counter

from support.naive import NaiveSearch, story_in
from support.project import ROOT, Project
from support.slips import generate_sound_story, is_named, slips_in
from support.stages import play
from support.sweep import IS_SWEEP

from ssg.diagnostics import fold

# For a longer hunt: SLIP_SEEDS=100:400 pytest tests/check/test_planted_slips.py -s
SEEDS = range(*map(int, os.environ.get("SLIP_SEEDS", "0:30" if IS_SWEEP else "0:4").split(":")))
MOST_STATES = 1000


def headline_of(checked):
    """None if the slip did no harm."""
    faults = [one.diagnostic for one in checked.findings if one.diagnostic.severity != "note"]
    return fold(faults)[0].head if faults else None


def tally_of(slips, files, folder, check):
    counts = Counter()
    for number, slip in enumerate(slips):
        story = story_in(Project(folder / str(number)).write(files | {slip.file: slip.text}).content)
        if headline := headline_of(check(story)):
            counts[is_right := is_named(slip, story, headline)] += 1
            if not is_right:
                print(folder.name, slip[:4], "gave", story.where(headline.place), headline.message)
    return counts


def plainly(story):
    checked = play(story)
    assert checked.is_complete, [one.diagnostic.cure for one in checked.findings if not one.chapter]
    return checked


def test_slips_in_generated_stories(tmp_path):
    counts = Counter()
    with NaiveSearch() as naive:

        def with_every_sentence_tested(story):
            return naive.checked if naive.compare(story, MOST_STATES) else plainly(story)

        for seed in SEEDS:
            files = generate_sound_story(seed)
            assert not headline_of(plainly(story_in(Project(tmp_path / f"sound{seed}").write(files).content)))
            slips = list(slips_in(files, seed))
            random.Random(seed).shuffle(slips)
            one_of_each = {slip.kind: slip for slip in slips}.values()
            counts += tally_of(one_of_each, files, tmp_path / str(seed), with_every_sentence_tested)
    print(f"Named {counts[True]} of {counts.total()} slips.")
    assert counts.total() >= len(SEEDS)
    assert counts[True] >= 0.95 * counts.total()


def test_every_slip_in_the_escape_room_starter(tmp_path):
    folder = ROOT / "ssg/starters/escape-room"
    files = {path.name: path.read_text("utf-8") for path in folder.iterdir()}
    files["story.yaml"] = files["story.yaml"].replace("{title}", "Room").replace("{id}", "room")
    counts = tally_of(slips_in(files, 0), files, tmp_path, plainly)
    assert counts[True] and not counts[False]
