"""Reads the value of any setting, by its entry in the table."""

import re
from collections.abc import Callable
from typing import Any

from ssg import limits
from ssg.diagnostics import suggest
from ssg.source.media import media_type
from ssg.source.setting_entries import Setting, SettingType
from ssg.source.yaml_values import Value

MOST_DECIMALS = 9
_MOST_MINUTES = 6000


def read_setting(setting: Setting, value: Value) -> Any:
    return _word(setting, value) if setting.type == "word" else _READERS[setting.type](value)


def filled_text(value: Value) -> str:
    if not value.text().strip():
        raise value.problem("some text", "Fill it in, or remove the line.")
    return value.text().strip()


def read_number(value: Value) -> float:
    if not re.fullmatch(r"[-+]?[0-9]*\.?[0-9]+", value.text()):
        raise value.problem("a number", "Write it in digits, with a point for decimals: 1200 or 2.5.")
    number = round(float(value.text()), MOST_DECIMALS)
    if abs(number) > limits.LARGEST_NUMBER:
        raise value.problem("within ±10^15", "Use a smaller number, or quotes to make it text.")
    return int(number) if number.is_integer() else number


def _word(setting: Setting, value: Value) -> str | None:
    word, meanings = value.text().lower(), {one: one for one in setting.words} | dict(setting.synonyms)
    if word in meanings:
        return meanings[word]
    if setting.called:
        raise value.problem(setting.called, suggest(word, setting.words))
    lines = " or ".join(f"{setting.name}: {one}" for one in setting.words)
    raise value.problem(" or ".join(setting.words), setting.cure or f"Write {lines}.")


def _minutes(value: Value) -> float:
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", value.text()) or not 0 < float(value.text()) <= _MOST_MINUTES:
        expected = f"a number above 0 and at most {_MOST_MINUTES:,}"
        raise value.problem(expected, "Write it in digits, with a point for decimals: 45 or 1.5.")
    return float(value.text())


def _language(value: Value) -> str:
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8})*", value.text()):
        raise value.problem("a language code", "Write a code such as en, de or pt-BR.")
    return value.text().replace("_", "-")


def _sound(value: Value) -> Value:
    """Its path is resolved later, from the chapter that names it."""
    if not (media_type(value.text().strip()) or "").startswith("audio/"):
        raise value.problem("a sound file", "Write a name such as rain.mp3.")
    return value


def _settings(value: Value) -> Value:
    if not value.is_mapping:
        raise value.problem("a set of names and values", "Indent each setting below it.")
    return value


_READERS: dict[SettingType, Callable[[Value], object]] = {
    "text": Value.text,
    "name": filled_text,
    "picture": filled_text,
    "chapter": filled_text,
    "condition": filled_text,
    "sound": _sound,
    "language": _language,
    "yesno": Value.yes_no,
    "number": read_number,
    "minutes": _minutes,
    "texts": lambda value: [item.text() for item in value.items()],
    "settings": _settings,
}
