"""A linear story as a plain test."""

import re

import pytest
from pdfminer.high_level import extract_pages
from support.paper import read_page

NAMES = ("Pupil A", "Pupil B", "Pupil C")
OPTIONS = "".join(
    f"{{option}}\n{{set game:{name} = RANDOM(100; 999)}}\n"
    f'{{riddle "Double {{game:{name}}}"}}\n{{marks 2}}\n{{answer game:{name} * 2 within 1% unit "m"}}\n'
    '{hint "Add it to itself."}\n{success}\nSplendid.\n{endriddle}\n'
    for name in "abcdef"
)
QUIZ = {
    "story.yaml": "id: q\nmarking: true\nvariables: {a: 0, b: 0, c: 0, d: 0, e: 0, f: 0}",
    "1.md": f"# Sums\n\nShow your working.\n\n{{pool 3}}\n{OPTIONS}{{endpool}}",
    "2.md": "Goodbye.",
}


def worksheets(project):
    (project.write(QUIZ).folder / "class.csv").write_text("\n".join(["name", *NAMES]))
    run = project.ssg("print", "--worksheet", "--players", "class.csv")
    assert run.status == 0, run.stderr
    return {file.stem: read_page(file) for file in project.page.parent.iterdir()}


def test_each_pupil_has_a_paper_of_their_own_and_a_key_that_fits_it(project):
    pages, papers = worksheets(project), []
    for name in NAMES:
        sheet = pages[name]
        papers.append(numbers := re.findall(r"Double (\d+)", sheet.text))
        key = pages["answers"].one(f"[data-answers-for={name}]")
        assert key.texts("li") == [line for one in numbers for line in (f"{int(one) * 2} m", "± 1%")]
        assert len(numbers) == sheet.text.count("[2]") == 3
        assert name in sheet.text and "Show your working." in sheet.text and "/ 6" in sheet.text
        assert not re.search("Splendid|itself|Goodbye|turn to", sheet.text) and not sheet.all("[data-check]")
    assert len(set(map(tuple, papers))) == len(NAMES)
    assert worksheets(project)["answers"].text == pages["answers"].text


def test_a_story_that_branches_is_refused(project):
    run = project.write({"start.md": "[On](end.md)", "end.md": "Done."}).ssg("print", "--worksheet")
    assert run.status == 1 and "not-linear" in run.stderr


@pytest.mark.sweep
def test_ten_short_questions_fit_on_two_pages(project, page):
    pick = '{pick "Which?"}\n{option correct}\nA\n{option}\nB\n{option}\nC\n{option}\nD\n{endpick}\n'
    files = {f"{number}.md": f"# Part {number}\n\n{pick}" for number in range(10)}
    assert project.write(files).ssg("print", "--worksheet").status == 0
    page.goto(project.page.with_name("worksheet.html").as_uri())
    page.pdf(path=project.folder / "sheet.pdf", prefer_css_page_size=True)
    assert len(list(extract_pages(project.folder / "sheet.pdf"))) <= 2
