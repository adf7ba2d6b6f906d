"""The paper editions as Chromium prints them, measured in the PDF."""

import io
import re
from collections import Counter, defaultdict

import pytest
from pdfminer.high_level import extract_pages
from pdfminer.layout import LTChar, LTContainer, LTCurve, LTImage, LTTextBox
from playwright.sync_api import expect
from support.game import settings
from support.kinds import ITEMS, SAMPLES
from support.largest import PUZZLES, largest
from support.needs import EXAMPLES, answers_in_sight, needs_of_example, unearned_sights
from support.paper import read_page
from support.project import ROOT
from support.reader import link, order_puzzle, paragraphs

MM = 72 / 25.4
LEAF, FILM, BOX, SQUARES, PUZZLE, CORNER, CERTIFICATE, SECTION, SHEET = range(101, 110)

# Colours move nothing, and name the shapes in the PDF: red is the sort of shape, and green its number.
TINT = f"""() => {{
  const tint = (selector, property, red) => [...document.querySelectorAll(selector)].map((shape, index) => {{
    shape.style[property] = `rgb(${{red}} ${{index}} 255)`;
    return shape;
  }});
  tint(".leaf", "stroke", {LEAF});
  tint(".film", "stroke", {FILM});
  tint("[data-box]", "stroke", {BOX});
  tint(".staircase", "background", {SQUARES});
  tint(".staircase tbody:last-child tr:last-child td:last-child", "background", {CORNER});
  tint("[id^=section-]", "background", {SECTION});
  tint("[data-tracker]", "background", {SHEET});
  tint(".certificate", "background", {CERTIFICATE});
  return tint("[data-puzzle]", "background", {PUZZLE}).map(puzzle => puzzle.firstElementChild.textContent);
}}"""


def within(inner, outer, slack=1):
    return all(
        inner[side] >= outer[side] - slack and inner[side + 2] <= outer[side + 2] + slack for side in (0, 1)
    )


def leaves(item):
    if isinstance(item, LTContainer):
        for child in item:
            yield from leaves(child)
    elif isinstance(item, LTCurve | LTImage) or (isinstance(item, LTChar) and item.get_text().strip()):
        yield item


class Printed:
    def __init__(self, page, file, paper):
        page.goto(file.as_uri())
        self.prompts = page.evaluate(TINT)
        self.pages = list(extract_pages(io.BytesIO(page.pdf(format=paper, print_background=True))))
        self.ink = [list(leaves(sheet)) for sheet in self.pages]

    def shapes(self, sort):
        """For each element of this sort in the document's order, its pieces as (page, shape)."""
        found = defaultdict(list)
        for number, ink in enumerate(self.ink):
            for shape in (shape for shape in ink if isinstance(shape, LTCurve)):
                colour = shape.non_stroking_color if shape.fill else shape.stroking_color
                if isinstance(colour, tuple | list):
                    red, green, blue = (round(channel * 255) for channel in colour)
                    if (red, blue) == (sort, 255):
                        found[green].append((number, shape))
        return [found[index] for index in sorted(found)]

    def sections_by_page(self, book):
        """The numbers of those that have any part of themselves on each page."""
        pages = [[] for _ in self.pages]
        # A certificate has a colour of its own.
        sections = [one for one in book.all("[id]") if one["id"].startswith("section-")]
        plain, framed = iter(self.shapes(SECTION)), iter(self.shapes(CERTIFICATE))
        for section in sections:
            pieces = next(framed if section.attributes.get("data-layout") == "certificate" else plain)
            for page in {page for page, _ in pieces}:
                pages[page].append(int(section["id"].removeprefix("section-")))
        return pages

    def letters(self, number):
        return [item for item in self.ink[number] if isinstance(item, LTChar)]

    def text(self, number):
        return "".join(letter.get_text() for letter in self.letters(number))

    def assert_puzzles_are_whole(self):
        puzzles = self.shapes(PUZZLE)
        assert len(puzzles) == len(self.prompts)
        for prompt, pieces in zip(self.prompts, puzzles, strict=True):
            assert len({number for number, _ in pieces}) == 1, f"{prompt} is split"

    def assert_nothing_runs_off(self):
        for number, sheet in enumerate(self.pages):
            assert any(letter.y0 > 17 * MM for letter in self.letters(number)), f"page {number + 1} is blank"
            text_area = (17 * MM, 0, sheet.width - 17 * MM, sheet.height - 15 * MM)
            for item in self.ink[number]:
                is_paper = isinstance(item, LTCurve) and item.fill and item.non_stroking_color == (1, 1, 1)
                assert is_paper or within(item.bbox, text_area), f"page {number + 1}: {item}"
        # Chromium hides an overflow by shrinking the whole document.
        for (number, frame), *_ in self.shapes(PUZZLE):
            prompt = max((c for c in self.letters(number) if within(c.bbox, frame.bbox)), key=lambda c: c.y1)
            assert prompt.size > 10.9

    def traced(self):
        """For each tracing sheet, the letters in its boxes when it is laid on its page."""
        readings = []
        boxes = [pieces[0] for pieces in self.shapes(BOX)]
        for [(page, leaf)], [(sheet, film)] in zip(self.shapes(LEAF), self.shapes(FILM), strict=True):
            assert page != sheet
            assert (film.width, film.height) == pytest.approx((leaf.width, leaf.height), abs=0.2 * MM)
            right, up = leaf.x0 - film.x0, leaf.y0 - film.y0
            framed = (
                letter.get_text().upper()
                for number, box in boxes
                if number == sheet
                for letter in self.letters(page)
                if box.x0 < letter.x0 - right
                and letter.x1 - right < box.x1
                and box.y0 < (letter.y0 + letter.y1) / 2 - up < box.y1
            )
            readings.append("".join(sorted(framed)))
        return readings


@pytest.fixture(params=["A4", pytest.param("Letter", marks=pytest.mark.sweep)])
def print_out(request, project, page):
    """Runs `ssg print`, checks the layout of every file, and returns them by name."""

    def print_out(*arguments):
        run = project.ssg("print", *arguments)
        assert run.status == 0, run.stderr
        files = {file.stem: Printed(page, file, request.param) for file in project.page.parent.glob("*.html")}
        for printed in files.values():
            printed.assert_puzzles_are_whole()
            printed.assert_nothing_runs_off()
        return files

    return print_out


@pytest.mark.parametrize("story", EXAMPLES)
@pytest.mark.sweep
def test_the_example_books(print_out, project, story):
    files = print_out(ROOT / "content" / story)
    assert set(files) == {"book", "answers"}
    book, markup, needs = (
        files["book"],
        read_page(project.page.with_name("book.html")),
        needs_of_example(story),
    )
    assert len(book.prompts) == len(markup.all("[data-puzzle]"))
    pages = book.sections_by_page(markup)
    assert {number for page in pages for number in page} == set(needs)
    assert unearned_sights(pages, needs) == []
    assert answers_in_sight(markup, pages, needs, sides=(-1, 1)) == []
    for pieces in book.shapes(SHEET):
        assert len({page for page, _ in pieces}) == 1, "the reader's sheet is split"
    if story == "brass-wren":
        assert (
            "Answerit" in book.text(0) and book.text(0).count("turnto") == 2
        )  # One is in the note on numbers.
        # The pages of a reader who has yet to open the tower.
        assert "fourwheels" in book.text(1) + book.text(2)
        assert "Wilf" not in book.text(0) + book.text(1) + book.text(2)
        [accusation] = [at for at in range(len(pages)) if "Anameisahardthing" in book.text(at)]
        assert not any("crackstoffee" in book.text(accusation + side) for side in (-1, 0, 1))


def test_values_that_make_up_a_code_stay_together_on_a_long_sheet(project, page):
    items = [f"item{number}: false" for number in range(30)]
    digits = [f"digit{number}: 0" for number in range(8)]
    assert (
        project.write({"start.md": "Dawn.", "story.yaml": settings(*items, *digits)}).ssg("print").status == 0
    )
    book = Printed(page, project.page.with_name("book.html"), "Letter")
    assert len({page for page, _ in book.shapes(SHEET)[0]}) == 2
    assert [book.text(at).count("digit") for at in range(len(book.pages)) if "digit" in book.text(at)] == [8]


@pytest.mark.sweep
def test_the_example_packets(print_out):
    story = ROOT / "content" / "orchard-post"
    packets = print_out(story, "--players", story / "_players.csv")
    del packets["answers"]
    assert [packet.traced() for packet in packets.values()] == [["AENORST"]] * 6


def test_a_certificate_with_a_long_name_keeps_to_its_page(project, page):
    (project.folder / "list.csv").write_text(
        "name,tree,fruit\nMaximiliana Wolkenstein-Featherstonehaughs,417,Worcester Pearmain apple"
    )
    assert project.ssg("print", ROOT / "content" / "orchard-post", "--players", "list.csv").status == 0
    packet = Printed(page, next(project.page.parent.glob("Max*")), "Letter")
    packet.assert_nothing_runs_off()
    assert {number for number, _ in packet.shapes(CERTIFICATE)[0]} == {1}
    assert all(len(packet.text(number)) > 100 for number in range(len(packet.pages))), (
        "a page is all but empty"
    )


def test_the_orchard_post_can_be_finished_on_screen(project, page):
    assert project.ssg("build", ROOT / "content" / "orchard-post").status == 0
    page.goto(project.page.as_uri() + "#5-record")
    link(page, "your own note").click()
    expect(page.locator("[data-puzzle=cryptogram] .cipher-line")).to_have_count(9)


def test_wide_tables_fit_with_their_words_whole(print_out, project):
    def table(cell):
        rows = [[cell(row, column) for column in "abcdefghijklmno"] for row in "xyz"]
        rows.insert(1, ["---"] * 15)
        return "".join(f"| {' | '.join(row)} |\n" for row in rows) + "\n"

    tables = table("Wednesday{}{}".format) + table("{}{}".format) + table(lambda *_: "WWW MMM")
    project.write(tables + f"| {'long' * 40} | b |\n|---|---|\n| c | d |\n\n" + order_puzzle())
    book = print_out()["book"]
    words = " ".join(box.get_text() for sheet in book.pages for box in sheet if isinstance(box, LTTextBox))
    assert {f"Wednesday{row}{column}" for row in "xyz" for column in "abcdefghijklmno"} <= {
        *re.findall(r"Wednesday\w\w", words)
    }
    assert min(letter.size for letter in book.letters(0)) > 7.9


def largest_grid(wording="See the log."):
    names = ["Berth", "Skipper", "Cargo", "Harbour", "Flag", "Mascot", "Weather", "Supper"]
    terms = [[f"{name} number {number}" for number in range(8)] for name in names]
    lines = ['{grid "The whole fleet"}']
    for name, row in zip(names, terms, strict=True):
        lines.append("{category " + " ".join(f'"{text}"' for text in [name, *row]) + "}")
    for first, *others in list(zip(*terms, strict=True))[:-1]:
        logic = " and ".join(f"[{first}] = [{other}]" for other in others)
        lines.append(f'{{clue {logic} "{wording}"}}')
    return "\n".join([*lines, "{endgrid}\n"])


def large_puzzles():
    picture = '<svg xmlns="http://www.w3.org/2000/svg" width="600" height="800"><circle r="{}"/></svg>'
    options = "".join(f"{{option{' correct' * (n == 5)}}}\n![Seal {n}]({n}.svg)\n" for n in range(12))
    message = "The crate leaves the harbour at three, and nobody must see it go. "
    puzzles = [
        order_puzzle([f"Carry crate {number} up from the quay to the loft." for number in range(20)]),
        f'{{pick "Which seal is forged?"}}\n{options}{{endpick}}\n',
        f'{{cryptogram "The long telegram"}}\n{message * 6}\n{{endcryptogram}}\n',
        '{cryptogram "One word"}\nLlanfairpwllgwyngyllgogerychwyrndrobwll\n{endcryptogram}\n',
        '{crossing "The long number" number "07741952"}\n{endcrossing}\n',
        f'{{overlay "The full page" chain "CRATES"}}\n{message * 20}\n{{endoverlay}}\n',
    ]
    return puzzles, {f"{n}.svg": picture.format(60 + 20 * n) for n in range(12)}


@pytest.mark.sweep
def test_a_book_with_every_kind_and_the_largest_of_each(print_out, project):
    large, pictures = large_puzzles()
    puzzles = [sample.source(prompt=kind) for kind, sample in SAMPLES.items()] + large
    project.write({"start.md": paragraphs(9).join(puzzles), "story.yaml": settings(*ITEMS), **pictures})
    book = print_out()["book"]
    assert len(book.prompts) == len(puzzles)
    assert book.traced() == ["AEHRT", "ACERST"]
    assert book.shapes(PUZZLE)[0][0][0] == 0, "the title is alone on its page"


def test_the_largest_match_gaps_and_keypad_stay_on_the_page(project, page):
    files = {name: text for name, text in largest().items() if name.endswith(".svg")}
    files["story/start.md"] = "\n".join(PUZZLES[kind] for kind in ("match", "gaps", "lock"))
    run = project.write({name.removeprefix("story/"): text for name, text in files.items()}).ssg("print")
    assert run.status == 0, run.stderr
    Printed(page, project.page.with_name("book.html"), "Letter").assert_nothing_runs_off()


def test_the_largest_grid_comes_in_whole_pieces_with_squares_for_a_pencil(project, page):
    run = project.write(largest_grid(wording="The log goes on and on about it. " * 6)).ssg("print")
    assert run.status == 0, run.stderr
    book = Printed(page, project.page.with_name("book.html"), "Letter")
    book.assert_nothing_runs_off()
    assert [len({number for number, _ in pieces}) for pieces in book.shapes(SQUARES)] == [1] * 6
    assert min(min(square.width, square.height) for [(_, square)] in book.shapes(CORNER)) > 5.4 * MM
    pairs = page.locator(".square.edge").evaluate_all("""edges => edges.map(edge => {
      const right = edge.getBoundingClientRect().right - 5;
      const above = [...edge.closest("table").rows[0].cells]
        .find(cell => cell.getBoundingClientRect().right > right);
      return [above.textContent, edge.closest("tbody").querySelector("th").textContent].sort().join();
    })""")
    assert list(Counter(pairs).values()) == [8] * 28
