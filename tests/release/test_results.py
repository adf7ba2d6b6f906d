"""Result codes, records and platforms' data in format 1, from fixtures that are never edited."""

import io
import json
import quopri
import shutil
import textwrap
import zipfile
from email.message import EmailMessage

import openpyxl
import pytest
from support.platform import launch_strictly, unpack_package
from support.project import ROOT
from support.pupils import assert_result, hand_in, read_results
from support.servers import static_host

FROZEN = ROOT / "tests/fixtures/results/format-1"
CODES = (FROZEN / "codes.txt").read_text().split()
# Worked out by hand from what each pupil answered, which the fixtures' README lists.
MARKS = [
    ["Pupil Å", "1", "9", "9", "100", "1", "2", "3", "2", "1", ""],
    ["Pupil B", "2", "4", "9", "44.4", "0", "1", "2", "1", "", "0"],
]


@pytest.fixture
def project(project):
    shutil.copytree(FROZEN / "content", project.content)
    return project


def marks_in(rows):
    """Which question of the pool a pupil was dealt is left out."""
    return sorted([*row[:9], "".join(row[9:])] for row in rows)


def as_workbook():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["Time", "Code"], *(["noon", code] for code in CODES)):
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


def as_mail():
    mail = EmailMessage()
    mail.set_content(f"Here it is, Miss:\n{CODES[0]}\nThanks", cte="base64")
    mail.add_attachment(CODES[1], filename="result.txt")
    return bytes(mail)


def as_zip():
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        for number, code in enumerate(CODES):
            archive.writestr(f"class/{number}.txt", code)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "\n".join(CODES)),
        ("a.txt", "\r\n".join(CODES).encode("utf-16")),
        ("a.txt", "".join(CODES)),
        ("a.txt", "\n".join(f"> {line}" for code in CODES for line in textwrap.wrap(f"Mine: {code}.", 37))),
        ("a.txt", quopri.encodestring("\n".join(CODES).encode())),
        ("a.csv", "".join(f'"1 May";"{code}"\n' for code in CODES * 2)),
        ("a.xlsx", as_workbook()),
        ("a.eml", as_mail()),
        ("a.zip", as_zip()),
    ],
    ids=range(9),
)
def test_codes_are_read_however_they_were_sent(project, name, content):
    run, rows = read_results(project, {name: content})
    assert run.json["diagnostics"] == []
    assert marks_in(rows[1:]) == marks_in(MARKS)


def test_no_damage_to_a_code_goes_unreported_or_changes_a_mark(project):
    code = CODES[0]
    changed = [code[:at] + "AB"[code[at] == "A"] + code[at + 1 :] for at in range(len(code))]
    damaged = [*changed, *(code[:end] for end in range(5, len(code)))]
    run, rows = read_results(project, {f"{n}.txt": text for n, text in enumerate([CODES[1], *damaged])})
    assert marks_in(rows[1:]) == marks_in(MARKS[1:])
    assert len({one["file"] for one in run.json["diagnostics"]}) == len(damaged)
    assert "It seems to be Pupil Å&#39;s" in (project.folder / "class.html").read_text("utf-8")


def test_a_code_from_another_story_is_reported(project):
    settings = project.content / "story.yaml"
    settings.write_text(settings.read_text().replace("id: pond-life", "id: other"))
    run, _ = read_results(project, {"a.txt": CODES[0], "b.txt": "I forgot."})
    assert sorted(one["code"] for one in run.json["diagnostics"]) == ["foreign-code", "no-code", "no-results"]
    assert run.status == 1 and not (project.folder / "class.csv").exists()


def test_a_spreadsheet_that_the_teacher_has_added_to_is_not_overwritten(project):
    for count in (1, 2):
        assert len(read_results(project, "\n".join(CODES[:count]))[1]) == count + 1
    (project.folder / "class.csv").write_text("My own notes")
    assert read_results(project, CODES[0])[0].status == 1
    assert (project.folder / "class.csv").read_text() == "My own notes"


@pytest.mark.sweep
def test_a_record_and_a_platform_s_data_open_whole(project, page):
    unpack_package(project)
    with static_host(project.page.parent) as site:
        stored = (FROZEN / "storage.json").read_text("utf-8")
        page.add_init_script(
            f"if (top === self && !localStorage.length) Object.assign(localStorage, {stored})"
        )
        page.goto(site)
        assert_result(page, 4, 9)
        assert marks_in(read_results(project, hand_in(page, "Pupil B"))[1][1:]) == marks_in(MARKS[1:])
        assert_result(
            launch_strictly(project, page, site, json.loads((FROZEN / "platform.json").read_text())), 4, 9
        )
