"""With `maths: true`, TeX between dollars becomes MathML."""

import html
import re

import pytest
from support.paper import printed
from unit.marked import GAME, assert_error
from unit.pages import chapters, order, text

MATHS = f"{GAME}maths: true\n"


def build(project, source):
    assert project.problems({"story.yaml": MATHS, "start.md": source}) == []
    return chapters(project.page.read_text("utf-8"))["start"].partition("</h1>")[2]


def readings(markup):
    return [html.unescape(one) for one in re.findall(r"<annotation[^>]*>(.*?)<", markup)]


def test_tex_is_neither_tags_nor_markdown_and_has_a_plain_reading(project):
    expected = {
        r"\frac{a+1}{b}": "(a + 1)/b",
        r"2\frac{1}{2}": "2 1/2",
        r"\frac{21}{2}": "21/2",
        r"\frac{1}{2}x": "1/2 x",
        r"\frac{1}{2x}": "1/(2x)",
        "21/2": "21 / 2",
        "x^{if}": "x^(if)",
        r"\text{end}\text{else}": "endelse",
        "a*b*c": "a ∗ b ∗ c",
        "x_1 + y_2": "x₁ + y₂",
        "|x| < -3": "|x| < −3",
        r"\sqrt[3]{x^2}": "³√(x²)",
        r"\sin x": "sin x",
        r"\mbox{if } x": "if x",
        r"x \tag{1}": "x (1)",
        r"x \tag*{A}": "x A",
        r"\begin{equation}x \tag{2}\end{equation}": "x, (2)",
        r"\begin{split}x&y\\&z\end{split}": "x, y; z",
        r"\sum_{\substack{a\\b}}": "∑_(a; b)",
        r"\newcommand{\mbox}[1]{#1+#1}\mbox{a}": "a + a",
        r"\begin{cases}a&b\\c&d\end{cases}": "{a, b; c, d",
    }
    body = build(project, "| Maths |\n|---|\n" + "".join(f"| ${tex}$ |\n" for tex in expected))
    assert readings(body) == list(expected.values())
    assert "<mfrac>" in body
    assert "<em>" not in body


@pytest.mark.parametrize(
    "prose",
    ["It costs $5 and $6.", "From $5-$6, or US$7/US$8.", "Pay 5$, 6$ or 7$.", "A $ b $ c, $$ or $$$."],
)
def test_money_stays_prose(project, prose):
    assert text(build(project, f"{prose}\n")).startswith(prose[:12])
    assert "<math" not in project.page.read_text("utf-8")


def test_dollars_in_code_addresses_comments_and_around_tags_are_not_maths(project):
    body = build(
        project,
        "\\$x\\$ `$y$` [a](https://a.example/$b$c) <!-- $\\bad$ --> ${game:coins}-${game:coins}\n\n"
        "$5{if game:lamp}or 6${endif}\n\n```\n$$\n\\frac{if}\n$$\n```\n",
    )
    assert "<math" not in body
    for kept in ("$x$", "<code>$y$</code>", "https://a.example/$b$c", "$$\n\\frac{if}\n$$"):
        assert kept in body


def test_without_the_setting_a_dollar_is_text_and_nothing_is_shipped(project):
    page = project.build("So $x^2$ it is.")
    assert "So $x^2$ it is." in page
    assert "menclose" not in page


def test_display_maths_may_run_over_lines_even_in_a_quotation(project):
    body = build(project, "$$\na\n- b\n$$ and {game:coins}\n\n> $$\n> c\n> $$\n")
    assert readings(body) == ["a − b", "c"]
    assert body.count('display="block"') == 2


@pytest.mark.parametrize(
    ("source", "code", "cure"),
    [
        (r"So $é + ‸\fraq{1}{2}$.", "bad-maths", "spelling"),
        (r"So $\frac{1}{2‸$.", "bad-maths", "Close every brace"),
        ("Hi.\n\n$$\na +\n  ‸\\oops\n$$", "bad-maths", "spelling"),
        ('{riddle "Is $‸\\oops$?"}\n{answer "a"}\n{endriddle}', "bad-maths", "spelling"),
        (r"So $‸\ce{H2O}$.", "bad-maths", r"\mathrm{2H_2"),
        (r"So $‸\SI{3}{m}$.", "bad-maths", r"\mathrm{m/s^2}"),
        (r"So $\begin{split}x\end{split}\tag*{a}‸\oops$.", "bad-maths", "spelling"),
        ("‸$$\na\n\nb", "bad-maths", "End it with $$"),
        ("So $50‸%$.", "bad-maths", "\\%"),
        ("So $x = ‸{game:coins}$.", "bad-maths", "End the maths before it"),
        ('{gaps "Fill"}\n[[a]] $x = ‸[[4]]$\n{endgaps}', "bad-maths", "End the maths before it"),
        ("$$\na\n$$\n\n‸{endif}", "unopened-tag", "Remove it"),
        pytest.param("‸$" + "x^{" * 990 + "y" + "}" * 990 + "$", "limit", "Split", id="deep"),
        pytest.param("‸$" + "x" * 4001 + "$", "limit", "Split", id="long"),
    ],
)
def test_bad_maths_is_a_located_error(project, source, code, cure):
    assert_error(project, source, code, cure, settings=MATHS)


def test_a_book_has_mathml_and_its_key_and_hints_read_plainly(project):
    source = order(r"$\frac{1}{2}$", "$12$", "$1^2$", tag='{order "Sort $x_n$"}')
    source += '\n{riddle "Half?"}\n{answer "a"}\n{hint "$\\frac{1}{2}$"}\n{endriddle}\n'
    pages = printed(project, {"story.yaml": "maths: true", "start.md": source})
    assert re.search("1/2.*12.*1²", pages["answers"].text)
    book = next(page for name, page in pages.items() if name != "answers")
    assert len(book.all("mfrac")) == 1
    assert book.texts("[data-part=hint]") == ["6/7"]
