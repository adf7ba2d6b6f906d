"""The Zebra puzzle of 1962, in new words."""

import json
import re

import pytest

CATEGORIES = """{category "House" ordered "1" "2" "3" "4" "5"}
{category "Owner" "English" "Spanish" "Ukrainian" "Norwegian" "Japanese"}
{category "Pet" "dog" "snails" "fox" "horse" "zebra"}
{category "Drink" "coffee" "tea" "milk" "juice" "water"}
{category "Paint" "red" "green" "ivory" "yellow" "blue"}
{category "Brand" "Old Gold" "Kools" "Chesterfield" "Lucky Strike" "Parliament"}"""
CLUES = [
    'English = red "Red paint marks the English home."',
    'Spanish = dog "The dog answers to Spanish."',
    'coffee = green "Behind the green door, coffee brews."',
    'Ukrainian = tea "Tea is what the Ukrainian pours."',
    'green = ivory + 1 "Pass the ivory door, and the next is green."',
    '[Old Gold] = snails "Snails crawl over packets of Old Gold."',
    'Kools = yellow "The yellow walls smell of Kools."',
    'milk = 3 "Milk is left at number three."',
    'Norwegian = 1 "Post from Norway goes to number one."',
    'Chesterfield beside fox "Chesterfield smoke drifts over one fence to the fox."',
    'Kools beside horse "One fence parts the horse from the Kools."',
    '[Lucky Strike] = juice "Juice washes down each Lucky Strike."',
    'Japanese = Parliament "Parliament is the Japanese resident\'s brand."',
    'Norwegian beside blue "The Norwegian shares a wall with the blue house."',
]
FIRST_CLUE_LINE = 8


def zebra(clues):
    return "\n".join(['{grid "Whose zebra?"}', CATEGORIES, *(f"{{clue {c}}}" for c in clues), "{endgrid}"])


def test_the_japanese_owns_the_zebra(project):
    rows = json.loads(re.search(r'"rows":(\[\[.*?\]\])', project.build(zebra(CLUES)))[1])
    terms = [re.findall(r'"(.*?)"', line)[1:] for line in CATEGORIES.split("\n")]
    assert [" ".join(names[term] for names, term in zip(terms, row, strict=True)) for row in rows] == [
        "1 Norwegian fox water yellow Kools",
        "2 Ukrainian horse tea blue Chesterfield",
        "3 English snails milk red Old Gold",
        "4 Spanish dog juice ivory Lucky Strike",
        "5 Japanese zebra coffee green Parliament",
    ]
    assert project.problems() == []


@pytest.mark.parametrize("removed", CLUES)
def test_every_clue_is_needed(project, removed):
    source = zebra(clue for clue in CLUES if clue != removed)
    assert project.problems(source) == [("grid-ambiguous", "start.md", 1, 1)]


def test_a_further_clue_is_noted(project):
    problems = project.problems(zebra([*CLUES, 'water != zebra "The zebra\'s owner shuns water."']))
    assert ("grid-redundant-clue", "start.md", FIRST_CLUE_LINE + len(CLUES), 1) in problems
