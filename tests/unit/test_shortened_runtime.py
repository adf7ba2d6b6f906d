"""Without a fresh shortened runtime, a page is heavier but never stale."""

import shutil

import pytest

from ssg.render import linker, script_modules


def script_of_a_page():
    for cached in (linker.link, linker.link_small, linker.shortened_modules):
        cached.cache_clear()
    return linker.link_small(("kinds/order", "main"))


@pytest.fixture
def shortened():
    yield script_of_a_page()
    script_of_a_page()


@pytest.mark.parametrize("content", [None, '{"sources": "cut sh'])
def test_a_missing_or_damaged_one_is_done_without(shortened, tmp_path, content):
    if content:
        (tmp_path / "runtime.json").write_text(content)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(linker, "SHORTENED", tmp_path / "runtime.json")
        plain = script_of_a_page()
    assert "offerAppearance" in plain.code and "offerAppearance" not in shortened.code
    assert plain.labels == shortened.labels != set()


def test_an_edit_shows_at_once(shortened, tmp_path):
    runtime = shutil.copytree(script_modules.RUNTIME, tmp_path / "runtime")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(script_modules, "RUNTIME", runtime)
        assert script_of_a_page() == shortened
        with (runtime / "dom/page.js").open("a") as file:
            file.write('label("Newly added");')
        edited = script_of_a_page()
    assert "Newly added" in edited.code and "Newly added" in edited.labels
