"""Question banks, as people really save them."""

import base64
import io
import json
import random
import subprocess

import pytest
import xlsxwriter
from support.imports import imported, text_of
from support.project import ROOT, Project
from support.samples import picture
from unit.pages import chapters, text

GIFT = r"""
// A comment
$CATEGORY: $course$/top/Birds

::Flier::Which can fly? {
  =Heron#Yes.
  ~Kiwi#Its wings are too small.
}

::Sun::The sun is a star.{T}

::Young::A young swan is a {=cygnet =Cygnet chick} at first.

::Pi::What is pi \{roughly\}? {#3.14:0.01}

::Range::Name a teen. {#13..19}

::Diets::Match them. {=Heron -> fish =Vole -> grass = -> gravel}

::Both::Which are birds? {~%50%Wren ~%50%Rook ~%-100%Bat}

::Essay::Describe a feather. {}
"""


def test_each_type_of_gift_question_becomes_its_nearest_kind(project):
    run = imported(project, "bank.gift", GIFT)
    assert [run.json[name] for name in ("carried", "changed", "total")] == [7, 0, 8]
    [warning] = run.json["diagnostics"]
    assert warning["code"] == "not-imported" and '"Essay" (bank.gift, line 22)' in warning["message"]
    written = text_of(project)
    for lines in (
        '# Birds\n\n{pick "Which can fly?" shuffled}\n{id "flier"}\n{option correct}\nHeron\n'
        '{option because "Its wings are too small."}\nKiwi\n{success}\nYes.\n{endpick}',
        '{pick "The sun is a star."}\n{id "sun"}\n{option correct}\nTrue\n{option}\nFalse',
        "A young swan is a [[cygnet|Cygnet chick]] at first.",
        "{answer 3.14 within 0.01}",
        "{answer 16 within 3}",
        "Heron -> fish\nVole -> grass\n-> gravel",
        '{pick "Which are birds?" shuffled several}',
        "Describe a feather.",
    ):
        assert lines in written
    page = project.build()
    assert "What is pi {roughly}?" in page and "feather" not in page
    assert project.ssg("check", "--format", "json").json["verdict"] == "proved"


@pytest.mark.engines
def test_another_parser_finds_the_same_questions_in_gift(project):
    parse = "console.log(JSON.stringify(require('gift-pegjs').parse(fs.readFileSync(0, 'utf8'))))"
    run = subprocess.run(["node", "-e", parse], cwd=ROOT / ".ci", input=GIFT, capture_output=True, text=True)
    theirs = [one for one in json.loads(run.stdout) if one["type"] != "Category"]
    assert imported(project, "bank.gift", GIFT).json["total"] == len(theirs)
    kinds = {"MC": "pick", "TF": "pick", "Short": "gaps", "Numerical": "riddle", "Matching": "match"}
    for question in (one for one in theirs if one["type"] != "Essay"):
        own = text_of(project).partition(f'{{id "{question["title"].lower()}"}}')[2].partition("{end")
        assert own[2].startswith(kinds[question["type"]])
        for choice in question["choices"] if question["type"] == "MC" else ():
            is_right = choice["isCorrect"] or (choice["weight"] or 0) > 0
            assert (f"{{option correct}}\n{choice['text']['text']}" in own[0]) == is_right


def field(name, html, files=(), more=""):
    attached = (
        f'<file name="{file}" encoding="base64">{base64.b64encode(content).decode()}</file>'
        for file, content in files
    )
    return f'<{name} format="html" {more}><text><![CDATA[{html}]]></text>{"".join(attached)}</{name}>'


def moodle(kind, wording, rest="", files=()):
    question = f"<name><text>Q</text></name>{field('questiontext', wording, files)}{rest}"
    return f'<?xml version="1.0"?>\n<quiz><question type="{kind}">{question}</question></quiz>'


def right(words, rest=""):
    return f'<answer fraction="100"><text>{words}</text>{rest}</answer>'


def wrong(words):
    return f'<answer fraction="0"><text>{words}</text></answer>'


DATASET = (
    "<dataset_definitions><dataset_definition><name><text>n</text></name><minimum><text>1</text></minimum>"
    "<maximum><text>9</text></maximum><decimals><text>1</text></decimals></dataset_definition>"
    "</dataset_definitions>"
)
UNIT = "<units><unit><multiplier>1</multiplier><unit_name>m</unit_name></unit></units>"


@pytest.mark.parametrize(
    ("bank", "written", "changes"),
    [
        (
            moodle("numerical", "Far?", right("12", "<tolerance>0.5</tolerance>") + UNIT),
            'within 0.5 unit "m"',
            0,
        ),
        (moodle("shortanswer", "Cobalt?", right("Co") + "<usecase>1</usecase>"), '{answer "Co" exact}', 0),
        (moodle("shortanswer", "H<sub>2</sub>O, 3<sup>x</sup>y", right("a")), "H₂O, 3^(x)y", 0),
        (moodle("shortanswer", "<ol type='a'><li>Ice<li>Air</ol>Gas?", right("b")), "(b) Air", 0),
        (moodle("shortanswer", "<ol start='5'><li>A<ul><li>B</ul></ol>?", right("b")), "5. A\n   - B", 0),
        (moodle("shortanswer", "The <u>big</u> word?", right("big")), "*big*", 1),
        (moodle("shortanswer", r'Run <code>f("a\"b")</code>', right("a")), r'`f("a\"b")`', 0),
        (moodle("shortanswer", "Is <script>x()</script>it?", right("a")), '"Is it?"', 1),
        (moodle("multichoice", "?", wrong("Ice") + wrong("Air") + right("Both a and b")), "(a) Ice", 0),
        (moodle("multichoice", "?", right("Neon") + right("Argon") + wrong("Tin")), "several}", 1),
        (moodle("ordering", "Sort", right("One") + right("Two") + right("Six")), "One\nTwo\nSix", 0),
        (moodle("cloze", "{1:SA:=a} and {1:NM:=2}"), "[[a]] and [[2]]", 0),
        (moodle("cloze", "{1:SA:=a} and {1:MC:up~=down}"), "[[down]] (down / up)", 1),
        (
            moodle(
                "calculated", "{n} mol?", right("{n}*pow(10,23)", "<tolerance>0.01</tolerance>") + DATASET
            ),
            '{set game:q1_n = RANDOM(10; 90) / 10}\n{riddle "{game:q1_n} mol?"}\n{id "q"}\n'
            "{answer game:q1_n * 1e23 within 1%}",
            0,
        ),
    ],
)
def test_a_moodle_question_is_carried_over_and_any_change_is_told(project, bank, written, changes):
    run = imported(project, "bank.xml", bank)
    assert (run.json["carried"], run.json["changed"], len(run.json["diagnostics"])) == (1, changes, changes)
    assert written in text_of(project)


def test_pictures_of_one_name_stay_with_their_own_texts(project):
    shown = '<img src="@@PLUGINFILE@@/image.svg" alt="%s">'
    feedback = field("generalfeedback", shown % "After", [("image.svg", picture(20, 20))])
    bank = moodle(
        "shortanswer", "What?" + shown % "Before", right("a") + feedback, [("image.svg", picture(9, 9))]
    )
    assert imported(project, "bank.xml", bank).json["diagnostics"] == []
    for description, size in (("Before", 9), ("After", 20)):
        path = text_of(project).partition(f"![{description}](")[2].partition(")")[0]
        assert (project.content / path).read_bytes() == picture(size, size)


SHEET = """\
question,answer,wrong 1,wrong 2,hint,marks
Café or *not*?,Yes,No,Maybe,Guess,2
"Half, please",0.5,,,,
"""


@pytest.mark.parametrize(
    "saved",
    [
        SHEET.encode("utf-8-sig"),
        SHEET.encode("utf-16"),
        SHEET.replace("\n", "\r\n").encode(),
        f"My bank,,,,,\n,,,,,\n{SHEET},,,,,\n".encode(),
        SHEET.replace("question,answer", " Question ,ANSWER").encode(),
        SHEET.replace(",", ";").replace("Half;", "Half,").replace("0.5", "0,5").encode(),
        SHEET.replace(",", "\t").replace("Half\t", "Half,").encode(),
    ],
)
def test_a_sheet_gives_the_same_quiz_however_it_was_saved(project, tmp_path, saved):
    clean = Project(tmp_path / "clean" / "project")
    clean.folder.mkdir(parents=True)
    imported(clean, "bank.csv", SHEET)
    assert imported(project, "bank.csv", saved).json["diagnostics"] == []
    assert text_of(project) == text_of(clean)
    assert '{marks 2}\n{option correct}\nYes\n{option}\nNo\n{option}\nMaybe\n{hint "Guess"}' in text_of(clean)


def test_a_workbook_is_read_as_excel_shows_it(project):
    book = xlsxwriter.Workbook(saved := io.BytesIO())
    sheet = book.add_worksheet()
    sheet.write_row(0, 0, ["Question", "Answer", "Tolerance", "Topic", "Notes"])
    rows = [
        ("", 1000, "General", "1%", "{answer 1000 within 1%}"),
        ("Third", 1 / 3, "0.00", None, "{answer 0.33}"),
        ("Fraction", 1 / 3, "# ?/?", None, '{answer "1/3"}'),
        ("Pi", 3.142, "General", 0.001, "{answer 3.142 within 0.001}"),
        ("Mole", "6.02 x 10^23", "General", None, "{answer 6.02e23}"),
        ("Agent", 7, "000", None, '{answer "007"}'),
    ]
    for line, (question, answer, form, margin, _) in enumerate(rows, 1):
        sheet.write_row(line, 0, [question, None, margin, "Sums" * (line == 1), "Old"])
        sheet.write(line, 1, answer, book.add_format({"num_format": form}))
    sheet.write_rich_string(1, 0, "What is 10", book.add_format({"font_script": 1}), "3", "?")
    book.close()
    [warning] = imported(project, "bank.xlsx", saved.getvalue()).json["diagnostics"]
    assert '"Notes" is left out' in warning["message"]
    assert sorted(file.name for file in project.content.glob("*.md")) == ["1-sums.md", "2-end.md"]
    for written in ('{riddle "What is 10³?"}\n{id "q1"}', *(row[-1] for row in rows)):
        assert written in text_of(project)


def test_text_that_looks_like_markup_stays_text(project):
    chance = random.Random(1)
    pieces = [
        "{if x}",
        "{game:a}",
        "[[",
        "]]",
        "*",
        "_",
        "`",
        "<b>",
        "&amp;",
        "\\",
        '""',
        "#",
        "-->",
        "a",
        " b ",
    ]
    texts = [f"Q{n} {''.join(chance.choices(pieces, k=6))} end" for n in range(20)]
    run = imported(project, "bank.csv", "question,answer\n" + "".join(f'"{one}",a\n' for one in texts))
    assert run.json["diagnostics"] == []
    shown = " ".join(map(text, chapters(project.build()).values()))
    for one in texts:
        assert " ".join(one.replace('""', '"').split()) in shown


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("notes.txt", "Buy milk.", "bad-import"),
        ("bank.csv", "a,b\n1,2", "bad-import"),
        ("bank.csv", "question,answer\n", "bad-import"),
        ("bank.xml", moodle("essay", "Why?")[:-20], "bad-import"),
        ("bank.xml", '<?xml version="1.0"?><!DOCTYPE q [<!ENTITY a "b">]><quiz>&a;</quiz>', "bad-import"),
        ("bank.xlsx", b"PK\3\4 cut short", "bad-import"),
        ("bank.csv", "question,answer\n" + "Why?,a\n" * 5001, "limit"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_imported_gets_one_error_and_nothing_is_written(project, name, content, code):
    run = imported(project, name, content)
    assert (run.status, [one["code"] for one in run.json["diagnostics"]]) == (1, [code])
    assert not project.content.exists()


def test_a_story_that_is_there_is_left_alone(project):
    assert imported(project.write("Mine."), "bank.gift", GIFT).status == 2
    assert text_of(project) == "Mine."
