"""A teacher imports a bank, publishes it and reads the class's results, with no terminal."""

import io
import zipfile

import openpyxl
import pytest
from playwright.sync_api import expect
from support.author import PATIENCE
from support.pupils import answer, hand_in, turn_page

pytestmark = pytest.mark.sweep


def test_from_a_bank_to_the_chart(newcomer, project, site, new_context):
    author, book, saved = newcomer, openpyxl.Workbook(), io.BytesIO()
    for row in (["question", "answer"], ["Young frog", "tadpole"], ["Legs of a newt", 4], ["Why?"]):
        book.active.append(row)
    book.save(saved)
    author.drop("pond.xlsx", saved.getvalue())
    author.expect_notice("Carried over 2 of 3 questions")
    author.expect_verdict("It can be won")
    expect(author.problems).to_contain_text("It has no answer.")

    author.opens("Publish", "Publish")
    assert (
        "imsmanifest.xml" in zipfile.ZipFile(io.BytesIO(author.download("Download the package"))).namelist()
    )
    author.fill("Pupils’ names", "Name\nPupil A\nPupil B")
    sheets = author.download("Download the worksheets").decode()
    assert sheets.count("Young frog") == 2 and "Pupil B" in sheets and "tadpole" not in sheets
    project.page.parent.mkdir()
    project.page.write_bytes(author.download("Download the page"))
    author.page.keyboard.press("Escape")

    pupil = new_context().new_page()
    pupil.goto(site)
    answer(pupil, "Young frog", "newt")
    answer(pupil, "Legs of a newt", "4")
    turn_page(pupil)
    author.drop("result.txt", hand_in(pupil, "Pupil A").encode())
    chart = author.page.frame_locator("iframe.class-results")
    expect(chart.get_by_text("newt (1)")).to_be_visible(timeout=PATIENCE)
    frame, dialog = (one.bounding_box() for one in (chart.owner, author.dialog))
    assert dialog["x"] < frame["x"] < frame["x"] + frame["width"] < dialog["x"] + dialog["width"]
    assert author.download("Download the spreadsheet").splitlines()[1] == b"Pupil A,1,1,2,50,0,1"
    assert not any("Pupil A" in (text or "") for text in author.files().values())
