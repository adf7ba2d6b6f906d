"""Reads printed pages as a player does: from their markup, with nothing of ssg's."""

import math
import re
from html.parser import HTMLParser

_VOID = {"meta", "link", "img", "br", "hr", "input"}


class Element:
    def __init__(self, tag, attributes):
        self.tag, self.attributes, self.children = tag, dict(attributes), []

    def __getitem__(self, name):
        return self.attributes[name]

    def all(self, selector):
        """Descendants by `tag`, `[attribute]` or `[attribute=value]`."""
        name, _, value = selector.strip("[]").partition("=")
        found = []
        for child in self.children:
            if isinstance(child, Element):
                has = name in child.attributes and (not value or child[name] == value)
                found += [child] * (has if selector[0] == "[" else child.tag == name) + child.all(selector)
        return found

    def one(self, selector):
        (found,) = self.all(selector)
        return found

    def texts(self, selector):
        return [found.text for found in self.all(selector)]

    def numbers(self, *names):
        return tuple(float(n) for name in names for n in re.findall(r"-?[\d.]+", self[name]))

    @property
    def raw(self):
        return "".join(child if isinstance(child, str) else child.raw for child in self.children)

    @property
    def text(self):
        return " ".join(self.raw.split())


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("", {})]

    def handle_startendtag(self, tag, attributes):
        self.open[-1].children.append(Element(tag, attributes))

    def handle_starttag(self, tag, attributes):
        self.handle_startendtag(tag, attributes)
        if tag not in _VOID:
            self.open.append(self.open[-1].children[-1])

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag

    def handle_data(self, data):
        self.open[-1].children.append(data)


def read_page(file):
    parser = _Parser()
    parser.feed(file.read_text("utf-8"))
    return parser.open[0].one("main")


def run_print(project, files, players=None):
    """`players` is the list's text or bytes."""
    project.write(files)
    if players is None:
        return project.ssg("print")
    (project.folder / "list.csv").write_bytes(players if isinstance(players, bytes) else players.encode())
    return project.ssg("print", "--players", "list.csv")


def printed(project, files, players=None):
    """Every page, by its file's name without the extension."""
    run = run_print(project, files, players)
    assert run.status == 0, run.stderr
    return {file.stem: read_page(file) for file in (project.folder / "build").iterdir()}


def located(run):
    """Each diagnostic as (severity and code, file, line)."""
    found = re.findall(r"^(.+?):(\d+):\d+: (\w+\[[\w-]+\])", run.stderr, re.M)
    return [(code, file, int(line)) for file, line, code in found]


def rule_lines(puzzle):
    """For each pair of symbols, every digit as (distance from their line, digit), nearest first."""
    plate = puzzle.one("[data-plate]")
    for pair in puzzle.all("[data-pair-of-symbols]"):
        first, second = (
            [shape.numbers("transform") for shape in plate.all("path") if shape["d"] == drawn["d"]]
            for drawn in pair.all("path")
        )
        (x1, y1), (x2, y2) = min(first, key=lambda at: at[1]), max(second, key=lambda at: at[1])
        digits = [(*digit.numbers("x", "y"), digit.text) for digit in plate.all("text")]
        length = math.dist((x1, y1), (x2, y2))
        yield sorted((abs((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) / length, d) for x, y, d in digits)


def ruled_number(puzzle):
    return "".join(line[0][1] for line in rule_lines(puzzle))


def traced_key(pages):
    """Lays the sheet on the page. Each boxed letter, and the one that its arrow points to."""
    page, sheet = pages.one("[data-page]"), pages.one("[data-sheet]")
    assert page.numbers("width", "height", "viewbox") == sheet.numbers("width", "height", "viewbox")
    crosses, rings = ([m.numbers("transform") for m in s.all("[data-register]")] for s in (page, sheet))
    assert crosses == rings and len(set(rings)) == 2
    rows = [(row.numbers("transform")[1], row.all("text")) for row in page.all("g")]
    glyphs = [(*glyph.numbers("x"), y, glyph.text) for y, row in rows for glyph in row]
    letters = {}
    for box in sheet.all("[data-box]"):
        left, top, width, height = box.numbers("x", "y", "width", "height")
        ((x, y, letter),) = [g for g in glyphs if 0 <= g[0] - left <= width and 0 <= g[1] - top <= height]
        assert (x, y) == (left + width / 2, top + height / 2)
        letters[x, y] = letter.upper()

    def beside(end):
        return letters[min(letters, key=lambda centre: math.dist(centre, end))]

    arrows = sheet.all("[data-arrow]")
    key = {beside(arrow.numbers("x1", "y1")): beside(arrow.numbers("x2", "y2")) for arrow in arrows}
    assert sorted(key) == sorted(key.values()) == sorted(letters.values())
    return key


def cipher_lines(pages):
    return [line.text for line in pages.all("[class=cipher-line]")]


def follow(book, turn):
    number = turn.text.strip("()↩ ").removeprefix("turn to ")
    (section,) = [s for s in book.all("section") if s.texts("[class=number]") == [number]]
    assert turn["href"] == f"#{section['id']}"
    return section


def check_total(start, numbers):
    """The rule at the back of the book."""
    total = start
    for number in numbers:
        total = str((int(total) + int(number)) * 3).zfill(len(start))[-len(start) :]
    return total


def passes(puzzle, numbers):
    start, ends = re.search(r"start at (\d+).*end on (.*)", puzzle.one("[data-check]").text).groups()
    return check_total(start, numbers) in re.findall(r"\d+", ends)


def numbers_of(book, answer):
    """A written answer, by the tables at the back."""
    rows = [row.texts("td") for row in book.one("[data-checking]").all("tr")]
    values = {digit: digit for digit in "0123456789"}
    for letters, numbers in zip(rows[::2], rows[1::2], strict=True):
        values.update(zip(letters, numbers, strict=True))
    return [values[mark] for mark in answer.upper() if mark in values]


def forced_pages(book):
    """The numbers of the sections between each two forced page breaks. A spare page has none."""
    pages, breaks_after = [[]], False
    for child in (one for one in book.children if isinstance(one, Element)):
        classes = set(child.attributes.get("class", "").split())
        if breaks_after or classes & {"new-page", "sheet"}:
            pages += [[]] * bool(pages[-1] or "data-spare" in child.attributes)
        if "data-spare" in child.attributes:
            pages.append([])
        elif child.attributes.get("id", "").startswith("section-"):
            pages[-1].append(int(child["id"].removeprefix("section-")))
        breaks_after = bool(classes & {"sheet", "gate"})
    return pages if pages[-1] else pages[:-1]
