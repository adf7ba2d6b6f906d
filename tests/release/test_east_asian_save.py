"""The first release showed asterisks and gaps in this story. Its saves outlast the better reading."""

import json
import shutil

from playwright.sync_api import expect
from support.game import assert_at, import_save, notices
from support.project import ROOT
from support.reader import assert_state, labels

FROZEN = ROOT / "tests/fixtures/saves/format-1-east-asian"


def test_every_result_stays_with_its_puzzle(project, page):
    shutil.copytree(FROZEN / "story", project.content)
    project.build()
    page.goto(project.page.as_uri())
    save = (FROZEN / "save.json").read_text("utf-8")
    import_save(page, save)

    assert_at(page, "start", coins=json.loads(save)["facts"]["game:coins"])
    expect(page.get_by_text("鍵がある。")).to_be_visible()
    for kind in ("lock", "order", "pick", "cryptogram", "grid", "overlay"):
        assert_state(page.locator(f'[data-puzzle="{kind}"]'), "solved")
    assert labels(page) == [
        "鍵は赤い。箱を開ける。",
        "彼は「鍵」と言った",
        "열쇠(key)는 빨갛다",
        "扉を閉める。",
    ]
    expect(page.get_by_role("radio", name="鍵は赤い。箱は")).to_be_checked()
    expect(notices(page).filter(has_text="changed")).to_have_count(0)
    expect(page.locator('[data-puzzle="order"]')).not_to_contain_text("*")
