"""The two releases made different ids for this story, which has none. Each one's saves are found."""

import shutil

import pytest
from support.game import assert_at, import_save, load
from support.project import ROOT
from support.released import fill_storage
from support.servers import static_host

FROZEN = ROOT / "tests/fixtures/saves/made-ids"


@pytest.fixture
def played_in(project, page):
    shutil.copytree(FROZEN / "story", project.content)
    project.build()
    (project.page.parent / "blank.html").write_text("")
    with static_host(project.page.parent) as address:

        def open_after(*releases):
            for release in releases:
                fill_storage(
                    page, address + "blank.html", (FROZEN / f"storage-{release}.json").read_text("utf-8")
                )
            page.goto(address)

        yield open_after


@pytest.mark.parametrize(("release", "coins"), [(1, 6), (2, 5)])
def test_either_releases_game_goes_on(played_in, page, release, coins):
    played_in(release)
    for _ in range(2):
        assert_at(page, "boat", coins=coins - 2)
        page.reload()
    load(page, "Noon")
    assert_at(page, "start", coins=coins)


def test_a_reader_of_both_keeps_every_save(played_in, page):
    played_in(1, 2)
    assert_at(page, "boat", coins=3)
    for name, chapter, coins in [("Earlier game", "boat", 4), ("Noon", "start", 5), ("Noon 2", "start", 6)]:
        load(page, name)
        assert_at(page, chapter, coins=coins)


def test_the_first_releases_exported_save_opens(played_in, page):
    played_in()
    import_save(page, (FROZEN / "exported-1.save.json").read_text("utf-8"))
    assert_at(page, "boat", coins=4)
