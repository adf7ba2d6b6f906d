"""Text as it comes from other tools, word processors and other scripts."""

import base64
import io
import random
import sys

import pytest
from PIL import Image
from unit.marked import GAME, assert_error
from unit.pages import chapters, order

OTHER_SYNTAX = {
    "A ‸%% the code\nis 4417 %% b": "<!-- your note -->",
    "‸‹!– note –>": "plain hyphens",
    "‸<!— note —>": "plain hyphens",
    "A ‸<!-- note –>": "plain hyphens",
    "‸[[Go->cellar]]": "[Go](cellar.md)",
    "‸[[cellar<-Go]]": "[Go](cellar.md)",
    "‸[[Go|the cellar][$x to 1]]": "[Go](<the cellar.md>)",
    "See ‸[[cellar]].": "[cellar](cellar.md)",
    "‸![[map.png|200]]": "](map.png)",
    "‸![[doors]]": "{include doors.md}",
    "‸<<if $x > 1>>": "{if game:",
    "‸<<set $x to 1>>": "{set game:",
    "‸(set: $x to 1)": "{set game:",
    '‸(go-to: "Vault")': "{goto ",
    "‸(if: visits is 1)[Hi]": "{if game:",
    "‸:: Cellar [dark]": '{chapter "Cellar"}',
    "‸=== cellar ===": '{chapter "cellar"}',
    "‸-> cellar": "{goto cellar.md}",
    "‸* [Go] -> cellar": "{goto cellar.md}",
    "Bye. ‸-> END": "ending: win",
    "‸VAR gold = 1": "variables:",
    "‸~ gold = gold + 1": "{set game:",
    "‸*choice": "{fork}",
    "‸*set gold +1": "{set game:",
    "You have ‸${gold}.": "{game:gold}",
    "‸{% if lamp %}": "{if game:",
    "So.‸^[An aside here.]": "[^1]",
    "Two and two? ‸{=four ~five}": "{pick ",
    "::Q1:: The sun is a ‸{~planet =star} of ours.": "{pick ",
    "Who wrote it? ‸{\n=Ada # Yes\n~Bo\n}": "{pick ",
    "The sun is cold. ‸{F}": "{pick ",
    "What is pi? ‸{#3.14:0.01}": "{riddle ",
    "When? ‸{#1822}": "{riddle ",
    "It is ‸{1:SHORTANSWER:=Berlin}.": "{riddle ",
    "‸* [choice]": "{fork}",
    "‸+ [Wait]": "{fork}",
    "‸* * [Open the door] You go in.": "{fork}",
    "‸* (key) [Ask about the key]": "{fork}",
    "We ran ‸<>\nhome.": "one paragraph",
    "‸<> and home.": "one paragraph",
    "It is ‸{a|b}.": "{draw}",
    "It is ‸{~heads|tails}.": "{draw}",
    "It is ‸{torch: light | dark}.": "{if game:",
    "‸(after: 2s)": "{reveal ",
    "‸(after: 2s)[Boo, $name.]": "{reveal ",
    "‸(text-colour: red)[Stop]": "Remove it",
    "‸<<timed>>": "{reveal ",
    "‸<<timed 2s>>": "{reveal ",
    "‸<</timed>>": "{reveal ",
    '‸<<addclass "body" "dark">>': "Remove it",
    "You have ‸$gold.": "{game:gold}",
    "It is $5, ‸$playerName.": "{game:playerName}",
    'A picture‸{width="2in" height="1in"}': "own size",
    '‸{width="2in"}': "own size",
    "A picture‸{ width=50% }": "own size",
    "## The map ‸{#id}": "by its words",
    "It is [so]‸{.underline}.": "**bold**",
    "So ‸\\(x^2\\).": "$…$",
    "‸\\[\n\\frac{1}{2} \\\\[2pt] x\n\\]": "maths: true",
    "‸\\begin{equation}\nx = 1\n\\end{equation}": "Put $$",
}
ORDINARY = """
It is 50% off, or 100%% sure, at $5 [sic] (set: three cups) (if: ever) and 20%% more.

*set apart from the rest,
he waited*, and << if only >> she said, a[[1]] or [[1, 2], [3]] -> nothing.

[[1]](https://a.example) and \\[[Go->cellar]] and `[[Go->cellar]] <<if $x>>`
and $[[a]] + {b}$ <!-- %% a %% -->

- ```
  [[Go->cellar]]
  *choice
  ```

It is $5, US$6, $7m or $USD 8 for Ke$ha; $ab$, $xy + 1$ and \\$gold. A <> B, <<à demain>>.
The sets {x | x is even}, {n|n>0}, {1, 2}, {a, b}, {1|2}, {.5} and {x=1}; {T} is true, and {#1a2b3c is not.
It was \\[sic\\] so \\[1\\], \\[see file_name\\] and \\\\(x^2\\\\) (after: tea) (see: below)[1] (also: this)[a](https://a.example).

\\(a\\) The first.

* [The map](https://a.example)
* [The map](https://a.example "Old") Is here
* [The chart][chart]
* [chart]
* [ ] Rope
* [x] Lamp
* [12]
* [Optional] A torch
+ [not mine] but hers

*[She leaves the room] Silence.*

[chart]: https://a.example

| a | b |
|---|---|
| {one} | {two} |

Code:

    (set: $x to 1)

{gaps "Fill"}
It is [[dawn|sunrise]].
{endgaps}

{match "Pair"}
Heron -> fish
Owl -> vole
-> gravel
{endmatch}
"""


def assert_warnings(project, code, cures):
    """Each source is a chapter of its own, with ‸ where its one warning must point."""
    files, expected = {"story.yaml": GAME}, {}
    for number, (source, cure) in enumerate(cures.items()):
        files[f"{number}.md"] = source.replace("‸", "").encode()
        lines = source.partition("‸")[0].split("\n")
        expected[code, "warning", f"{number}.md", len(lines), len(lines[-1]) + 1] = cure
    found = {
        tuple(one[key] for key in ("code", "severity", "file", "line", "column")): one["cure"]
        for one in project.diagnostics(files)
    }
    assert sorted(found) == sorted(expected)
    assert [(cure, found[key]) for key, cure in expected.items() if cure not in found[key]] == []


def test_another_tools_syntax_is_a_warning_with_our_spelling(project):
    assert_warnings(project, "other-syntax", {f"Hi.\n\n{one}": cure for one, cure in OTHER_SYNTAX.items()})


def test_another_tools_front_matter_is_a_warning(project):
    sources = ['+++\ntitle = "A"\n+++', '---\ntitle = "A"\n---', '{\n"title": "A"\n}', "Title: A\nDate: 2020"]
    assert_warnings(project, "other-syntax", {f"‸{one}\n\nHi.": "two lines of ---" for one in sources})


def test_it_is_found_once_in_an_included_file(project):
    files = {"start.md": "{include _a.md}\n\n{include _a.md}", "_a.md": "---\ndate: 1\n---\nA %% b %%"}
    assert project.problems(files) == [("other-syntax", "_a.md", 4, 3)]


@pytest.mark.parametrize("settings", ["maths: true", ""])
def test_prose_code_comments_maths_and_puzzles_get_no_warning(project, settings):
    prose = ORDINARY if settings else ORDINARY.replace("$[[a]] + {b}$", "")
    assert project.problems({"story.yaml": settings, "start.md": prose}) == []


def test_with_maths_on_any_latex_brackets_are_a_warning(project):
    source = "Let \\(x\\) be \\[y = 2\\], not `\\(z\\)` or $\\left[a\\right]$."
    assert project.problems({"story.yaml": "maths: true", "start.md": source}) == [
        ("other-syntax", "start.md", 1, 5),
        ("other-syntax", "start.md", 1, 14),
    ]


def test_a_tab_before_a_tag_or_a_link_is_a_warning(project):
    sources = ['‸{choice "Go" to 1.md}', "‸{set game:coins = 1}", "She went ‸[down](1.md)."]
    assert_warnings(project, "indented-tag", {f"Hi.\n\n\t{one}": "Remove the indent" for one in sources})


def test_lettered_items_are_a_warning(project):
    lists = [
        ("‸a) Mix", "b) Bake", "c) Eat"),
        ("‸I. Mix", "II. Bake", "III. Eat"),
        ("Mix", "‸(b) Bake", "Eat"),
    ]
    assert_warnings(project, "order-item", {order(*items): "letter" for items in lists})


def test_an_initial_is_no_letter_of_a_list(project):
    assert project.problems(order("A. Lincoln", "U. Grant", "R. Hayes")) == []


def test_an_uneven_table_is_a_warning_at_its_row(project):
    head = "| a | b |\n|---|---|\n| 1 \\| 2 | {game:coins} |\n"
    sources = [f"{head}‸| 1 |", f"{head}‸| 1 | `2|3` |", "a | b\n--|--\n‸1 | 2 | 3", "> | a | b |\n> ‸|---|"]
    cures = {**dict.fromkeys(sources, "as many cells"), f"{head}‸| 1 | 2": "end it with |"}
    assert_warnings(project, "uneven-table", cures)


@pytest.mark.parametrize("title", ["!Hola amigos", "!Hola", "! Qué tal", "&Co at l'hôtel"])
def test_a_title_is_as_typed(project, title):
    page = project.build(f"---\nnote: é山😀\ntitle: {title}\n---\nHi.")
    assert f">{title.replace('&', '&amp;').replace(chr(39), '&#39;')}</h1>" in page


def test_east_asian_text_has_bold_and_no_gaps(project):
    expected = {
        "**鍵は赤い。**箱を開ける。": "<strong>鍵は赤い。</strong>箱を開ける。",
        "彼は*「鍵」*と言った": "彼は<em>「鍵」</em>と言った",
        "**열쇠(key)**는\n빨갛다": "<strong>열쇠(key)</strong>는\n빨갛다",
        "鍵は\n赤い。\n**箱。**\n**開**\nOK": "鍵は赤い。<strong>箱。</strong><strong>開</strong>\nOK",
        "`鍵。**箱`と\\*箱  \n鍵": "<code>鍵。**箱</code>と*箱<br />\n鍵",
    }
    body = chapters(project.build("\n\n".join(expected)))["start"]
    assert [one for one in expected.values() if f"<p>{one}</p>" not in body] == []


def test_only_code_whose_rows_line_up_is_kept_from_wrapping(project):
    blocks = ["hall -- cellar\n  |\nattic", "QWERT\nASDFG", "Dear Ada,\nCome at once.  Bring the key."]
    page = project.build("".join(f"```\n{block}\n```\n\n" for block in blocks))
    assert ["drawing" in pre.partition(">")[0] for pre in page.split("<pre")[1:]] == [True, True, False]


def test_comparisons_may_be_written_with_their_signs(project):
    def built(*signs):
        source = "".join(f"{{if game:coins{sign}1}}a{{endif}}\n" for sign in signs)
        return project.build({"story.yaml": GAME, "start.md": source})

    assert built(" ≥ ", "≤", "≠") == built(" >= ", "<=", "!=")


def test_a_long_pasted_picture_works(project):
    file = io.BytesIO()
    Image.frombytes("RGB", (200, 200), random.Random(1).randbytes(120_000)).save(file, "PNG")
    assert (
        project.problems(f"![Noise](data:image/png;base64,{base64.b64encode(file.getvalue()).decode()})")
        == []
    )
    assert 'alt="Noise"' in project.page.read_text("utf-8")


def test_a_bare_formula_is_shown_its_tag(project):
    assert_warnings(project, "not-a-tag", {"A ‸{ROUND(1)}": "{show ROUND(1)}", "‸{DICE(1; 6)}": "{set game:"})


@pytest.mark.parametrize(
    ("source", "code", "cure"),
    [
        ("A ‸{ROUND(game:coins)}", "unknown-tag", "{show ROUND(game:coins)}"),
        ("A ‸{IF(game:lamp; 1; 2)}", "unknown-tag", "{show IF(game:lamp; 1; 2)}"),
        ("A {game:coins ‸+ 1}", "bad-tag", "{show game:coins + 1}"),
        ("[x](‸{game:name}.md)", "misplaced-tag", "Move it into the text"),
        ("![x](‸{game:name}.png)", "misplaced-tag", "Move it into the text"),
        ("[x](end.md#‸{game:name})", "misplaced-tag", "Move it into the text"),
        ("[x][a]\n\n[a]: ‸{game:name}.md", "misplaced-tag", "Move it into the text"),
        ('<a href="‸{game:name}.md">x</a>', "misplaced-tag", "Move it into the text"),
    ],
)
def test_a_value_in_the_wrong_form_or_place_has_one_true_cause(project, source, code, cure):
    assert_error(project, source, code, cure, settings=f"{GAME}html: true")
    assert len(project.diagnostics()) == 1


def test_identical_headings_take_linear_work(project):
    def lines_run(headings):
        count = 0

        def trace(frame, _event, _argument):
            nonlocal count
            count += 1
            return trace

        project.write("## Same\n\n" * headings)
        earlier = sys.gettrace()
        sys.settrace(lambda frame, *_: trace if "chapter" in frame.f_code.co_filename else None)
        try:
            assert project.ssg("build", "--no-cache").status == 0
        finally:
            sys.settrace(earlier)
        return count

    assert 10 * lines_run(300) >= lines_run(3000) > 3000
    assert 'id="start:same-2999"' in project.page.read_text("utf-8")
