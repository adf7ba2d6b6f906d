"""Six players solve the example from their packets alone."""

import csv
import re
from itertools import permutations, product

import pytest
from support.paper import cipher_lines, read_page, ruled_number, traced_key
from support.project import ROOT, Project

STORY = ROOT / "content" / "orchard-post"
MEANINGS = {
    "BORIS PLANTED ONE ROW AFTER ALMA.": lambda row: row["Boris"] == row["Alma"] + 1,
    "THE CHERRY STANDS IN THE FIRST ROW.": lambda row: row["cherry"] == 1,
    "DEV BROUGHT THE HONEY.": lambda row: row["Dev"] == row["honey"],
    "GRETA TOOK THE LAST ROW.": lambda row: row["Greta"] == 4,
    "THE PLUM PLANTER BROUGHT CHEESE.": lambda row: row["plum"] == row["cheese"],
    "THE APPLE IS ONE ROW AFTER DEV'S TREE.": lambda row: row["apple"] == row["Dev"] + 1,
    "THE CIDER CAME FROM AN EARLIER ROW THAN THE BREAD.": lambda row: row["cider"] < row["bread"],
    "ALMA DID NOT PLANT THE CHERRY.": lambda row: row["Alma"] != row["cherry"],
    "GRETA DID NOT PLANT THE PLUM.": lambda row: row["Greta"] != row["plum"],
}


@pytest.fixture(scope="module")
def packets(tmp_path_factory):
    folder = tmp_path_factory.mktemp("orchard")
    run = Project(folder).spawn("print", STORY, "--players", STORY / "_players.csv")
    assert run.status == 0, run.stderr
    (folder / "build" / "answers.html").unlink()
    pages = {file.stem: read_page(file) for file in (folder / "build").iterdir()}
    assert len(pages) == 6
    return pages


def decoded(packet):
    key = str.maketrans(traced_key(packet))
    return [line.translate(key) for line in cipher_lines(packet)]


def solutions(packet, sentences):
    terms = packet.one("[data-puzzle=grid]").texts("[scope=col]")
    orders = product(permutations((1, 2, 3, 4)), repeat=3)
    grids = (dict(zip(terms, a + b + c, strict=True)) for a, b, c in orders)
    return [row for row in grids if all(MEANINGS[sentence](row) for sentence in sentences)]


def test_a_ruler_finds_each_players_tree(packets):
    players = csv.DictReader((STORY / "_players.csv").read_text("utf-8").splitlines())
    found = {name: ruled_number(packet) for name, packet in packets.items()}
    assert found == {player["name"]: player["tree"] for player in players}


def test_the_pooled_notes_have_one_solution(packets):
    pooled = [sentence for packet in packets.values() for sentence in decoded(packet)]
    assert sorted(pooled) == sorted(MEANINGS)
    (row,) = solutions(packets["Wren"], pooled)
    assert row["pear"] == row["Greta"] == row["bread"] == 4


def test_everyone_has_a_share_and_no_share_is_enough(packets):
    for packet in packets.values():
        assert 1 < len(solutions(packet, decoded(packet))) < 24**3


def test_every_key_is_different(packets):
    assert len({frozenset(traced_key(packet).items()) for packet in packets.values()}) == 6


def test_no_packet_holds_a_clue_in_plain_words(packets):
    for packet in packets.values():
        assert [sentence for sentence in MEANINGS if sentence in packet.text.upper()] == []


def test_the_text_does_not_count_the_players(packets):
    assert not re.search(r"\b(five|six)\b", packets["Wren"].text, re.I)
