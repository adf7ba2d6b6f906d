"""What counts as a tag, and what stays prose."""

import textwrap

import pytest
from unit.pages import ITEMS, chapters, order, parts, text


@pytest.mark.parametrize(
    "source",
    [
        order(tag='{ORDER "Farm"}').replace("endorder", "EndOrder"),
        order(tag="{order “Farm”}"),
        order(tag="{order „Farm“}"),
        order(tag='{order “Farm"}'),
        order(tag='{order\u00a0"Farm"}'),
        order(tag='{ order  "Farm" }'),
        order().replace("\n", "  \n"),
        order().replace("\n", "\u00a0\n"),
        order().replace("\n", "\n\n"),
        order().rstrip(),
        order("Sow", "<!-- Weed", "Hoe -->", "Water", "Reap"),
    ],
)
def test_spellings_of_one_puzzle(project, source):
    assert project.build(source) == project.build(order())


def test_quoted_text_takes_quotes_braces_and_markdown(project):
    page = project.build(order(tag=r'{order "The \"lean\" *years* {sic} | 2"}'))
    assert parts(page, "prompt") == ['The "lean" years {sic} | 2']
    assert "<em>years</em>" in page


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ('Type `{order "Farm"}` there.', 'Type {order "Farm"} there.'),
        ('```\n{order "Farm"}\n{endordr}\n```', '{order "Farm"} {endordr}'),
        ('Like so:\n\n    {order "Farm"}', 'Like so: {order "Farm"}'),
        ('\\{order "Farm"}', '{order "Farm"}'),
        ("The set {2, 3, 5} and {sic} and {} and }{", "The set {2, 3, 5} and {sic} and {} and }{"),
        ("{laughter}", "{laughter}"),
        ("{{ 6 * 7 }} {% raw %}", "{{ 6 * 7 }} {% raw %}"),
        ('Dawn.\n\n<!--\n{order "Farm"}\n\n{endordr}\n-->\n\nDusk.', "Dawn. Dusk."),
        ("Dawn <!-- {endorder} --> breaks.", "Dawn breaks."),
        ("Salt &mdash; pepper", "Salt — pepper"),
    ],
)
def test_prose(project, source, shown):
    assert project.problems(source) == []
    assert text(chapters(project.build())["start"]) == f"start {shown}"


@pytest.mark.parametrize(
    ("source", "code", "line", "column", "cure"),
    [
        (order(tag='{ordr "Farm"}'), "unknown-tag", 1, 1, "{order}"),
        *(
            (order().replace("endorder", slip), "unknown-tag", 5, 1, "{endorder}")
            for slip in ("endoder", "end order", "/order", "end-order")
        ),
        (order(*ITEMS, "{sucess}", "Bread."), "unknown-tag", 5, 1, "{success}"),
        (order(*ITEMS, '{hnit "Seeds."}'), "unknown-tag", 5, 1, "{hint}"),
        ('{jigsaw "Farm"}', "unknown-tag", 1, 1, "\\{"),
        ('Now {order "Farm"} begins.', "misplaced-tag", 1, 5, "own line"),
        (order(tag='Now: {order "Farm"}'), "misplaced-tag", 1, 6, "own line"),
        ('## Été {hint "Seeds."}', "misplaced-tag", 1, 8, "own line"),
        ('![a {hint "Seeds."}](data:image/svg+xml,%3Csvg/%3E)', "misplaced-tag", 1, 5, "\\{"),
        (order(tag='{order once "Farm"}'), "option-order", 1, 8, '{order "Farm" once}'),
    ],
)
def test_a_slip_is_one_error_with_its_cure(project, source, code, line, column, cure):
    [found] = project.diagnostics(source)
    assert (found["severity"], found["code"], found["line"], found["column"]) == ("error", code, line, column)
    assert cure in found["cure"]


@pytest.mark.parametrize("html", ["true", "false"])
@pytest.mark.parametrize(
    "before",
    [
        "Barn",
        "# Barn",
        "- Barn",
        "1. Barn",
        "- Yard\n  - Barn",
        "> Barn",
        "> - Barn",
        "- > Barn",
        "<div>Barn</div>",
        "| a | b |\n|---|---|\n| Barn | d |",
        "a | b\n---|---\nBarn | d",
    ],
)
def test_tags_need_no_blank_line(project, before, html):
    source = f"{before}\n" + order(*ITEMS, "{success}", before.replace("Barn", "Loft")) + "Dusk."
    body = chapters(project.build({"start.md": source, "story.yaml": f"html: {html}"}))["start"]
    lead, _, puzzle = body.partition("data-puzzle")
    assert "Barn" in lead
    assert all(lead.count(f"<{name}>") == lead.count(f"</{name}>") for name in ("li", "blockquote", "table"))
    assert sorted(parts(puzzle, "label")) == sorted(ITEMS)
    assert "Loft" in puzzle.partition('data-part="success"')[2]
    assert puzzle.rstrip().endswith("</div>\n<p>Dusk.</p>") or puzzle.rstrip().endswith("</div><p>Dusk.</p>")


@pytest.mark.parametrize(("lead", "indent"), [("", "> "), ("- Chores\n\n", "  ")])
def test_puzzle_inside_a_quotation_or_list(project, lead, indent):
    assert sorted(parts(project.build(lead + textwrap.indent(order(), indent)), "label")) == sorted(ITEMS)
    faulty = lead + textwrap.indent(order(*ITEMS, "Sow"), indent)
    assert project.problems(faulty) == [("order-duplicate", "start.md", 5 + lead.count("\n"), 3)]


def test_raw_html_is_text_unless_allowed(project):
    assert project.problems("Press <kbd>Q</kbd>.") == [("raw-html", "start.md", 1, 7)]
    assert "Press &lt;kbd&gt;Q&lt;/kbd&gt;." in project.build()
    assert project.problems({"story.yaml": "html: true"}) == []
    assert "Press <kbd>Q</kbd>." in project.build()


@pytest.mark.parametrize("danger", ["</script>", "</noscript>", "<!--"])
def test_text_cannot_break_out_of_the_page(project, danger):
    def story(word):
        source = order(*ITEMS, f"`{word}`", tag=f'{{order "Farm `{word}`"}}')
        return project.build(
            {"story.yaml": f'title: "{word}"\nlabels:\n  Solved: "{word}"', "start.md": source}
        )

    page = story(danger)
    assert page.count(danger) == story("harmless").count(danger)
    assert danger in parts(page, "label")
    assert parts(page, "prompt") == [f"Farm {danger}"]
