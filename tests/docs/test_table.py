"""The table of tags, settings and functions is sound, and the reference pages are made from it."""

import json
from dataclasses import fields

import pytest
from support.manual import blocks_of, text_of
from support.reference import front_matter_example, reference_pages, setting_line, variable_example
from support.samples import picture

from ssg.language import LANGUAGE
from ssg.model import Settings
from ssg.source.setting_entries import FRONT_MATTER, STORY_SETTINGS, VARIABLE_KEYS
from ssg.syntax.entries import GAP
from ssg.syntax.functions import FUNCTIONS

SETTINGS = [*STORY_SETTINGS.values(), *VARIABLE_KEYS.values(), *FRONT_MATTER.values()]


@pytest.mark.parametrize(("page", "text"), reference_pages().items(), ids=reference_pages())
def test_the_reference_is_not_stale(page, text):
    assert text_of(page) == text, "Run .ci/lint --fix"


def test_the_examples_for_chapters_are_among_those_that_the_manual_builds():
    blocks = [block for page in reference_pages() for block in blocks_of(page)]
    built = {block.text.removesuffix("\n") for block in blocks if block.language == "markdown"}
    assert {entry.example for entry in (*LANGUAGE.entries, *FUNCTIONS.values())} <= built
    assert set(map(front_matter_example, FRONT_MATTER.values())) <= built


def test_each_example_uses_what_it_is_an_example_of():
    assert [one.name for one in LANGUAGE.entries if not one.usage.startswith(f"{{{one.name}")] == [GAP]
    assert [name for name, one in FUNCTIONS.items() if f"{name}(" not in one.example] == []


def test_the_examples_of_settings_build(project):
    named = dict.fromkeys(("harbour.md", "ruined.md", "late.md", "_notes.md", "_map.md"), "A chapter.")
    project.write(named | {"cover.svg": picture()})
    project.build({"story.yaml": "\n".join(map(setting_line, STORY_SETTINGS.values()))})
    for key in VARIABLE_KEYS.values():
        project.build({"story.yaml": variable_example(key)})


def test_the_settings_have_the_defaults_that_the_table_gives():
    assert set(STORY_SETTINGS) == {field.name for field in fields(Settings)} - {"places"}
    for name, setting in STORY_SETTINGS.items():
        default = getattr(Settings(), name)
        assert setting.default == (None if default in ((), {}) else default), name


def test_entries_are_plain_data():
    assert json.dumps([LANGUAGE.entries, SETTINGS, FUNCTIONS])


def test_entries_that_share_a_name_stand_alike_in_markdown():
    shapes = {(one.name, one.holds, one.in_sentence, one.only_before) for one in LANGUAGE.entries}
    assert len(shapes) == len(LANGUAGE.tags)
