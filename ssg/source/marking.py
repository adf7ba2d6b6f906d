"""The `marking` of `story.yaml`."""

import re

from ssg.diagnostics import Report
from ssg.model import Marking
from ssg.source.setting_entries import Setting
from ssg.source.setting_values import read_setting
from ssg.source.yaml_values import YES_NO, Value


def read_marking(setting: Setting, value: Value, report: Report) -> Marking | None:
    if not value.is_mapping:
        if value.is_list or value.text().lower() not in YES_NO:
            raise value.problem("true, or a set of names and values", f"Write marking: {setting.example}")
        return Marking() if value.yes_no() else None
    keys = {key.name: key for key in setting.keys}
    written = {name: one for name, one in value.fields(keys).items() if not one.is_blank}
    given = {
        name: read_setting(keys[name], written[name]) for name in ("counts", "answers") if name in written
    }
    return Marking(
        passes_at=_percentage(written["pass"]) if "pass" in written else None,
        form=_address(written["form"], report) if "form" in written else "",
        **given,
    )


def _percentage(value: Value) -> float:
    found = re.fullmatch(r"([0-9]*\.?[0-9]+) ?%?", value.text())
    if not found or float(found[1]) > 100:
        raise value.problem("a percentage from 0 to 100", "Write it like this: pass: 60")
    return float(found[1])


def _address(value: Value, report: Report) -> str:
    # A form's own page for making such a link writes the braces like this.
    address = re.sub("(?i)%7Bresult%7D", "{result}", value.text().strip())
    if not re.match(r"(?i)https?://\S|mailto:\S", address):
        raise value.problem("an address that begins with https:// or mailto:", "Copy the whole address.")
    if "{result}" not in address:
        message = "This address has no {result}, so pupils will have to paste their code in themselves."
        report.warning("bad-setting", value.place, message, "Write {result} where the code should go.")
    return address
