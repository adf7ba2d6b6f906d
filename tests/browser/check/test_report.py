"""The page that `ssg check --report` writes."""

import pytest
from playwright.sync_api import expect
from support.game import game
from support.reader import assert_accessible, button, centre

STORY = game(
    {
        "start.md": """
            # The gate

            {lock "The padlock" code "4711" set game:coins += 1}
            {hint "Cologne."}
            {note category "codes"}
            {note mechanic "recall"}
            {note theme "perfume"}
            {note emotion "pride"}
            {note load 4}
            {endlock}

            {riddle "The sphinx"}
            {answer "man"}
            {note load 1}
            {endriddle}

            {choice "Pay" to home.md if game:coins > 0}
            {choice "Swim" to sea.md}
            """,
        "home.md": "---\nending: win\n---\n# The hearth",
        "sea.md": "---\nending: lose\n---\n# The deep",
        "attic.md": "---\nending: lose\n---\n# The rafters",
    },
    "coins: 0",
    "spare: false",
)


@pytest.fixture
def report(project, page):
    def report(files=STORY):
        project.write(files).ssg("check", "--report", "report.html")
        page.goto((project.folder / "report.html").as_uri())
        return page

    return report


def box(page, chapter):
    return page.locator(f'[data-place][data-name^="{chapter} "]')


def cells(page, table):
    rows = page.locator(f"[{table}] tr").all()[1:]
    return [[text.strip() for text in row.locator("th, td").all_inner_texts()] for row in rows]


def test_it_loads_nothing_else(report, page):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    expect(report().locator("[data-verdict]")).to_have_text("proved")
    assert requested == [page.url]


def test_the_map_marks_endings_puzzles_conditions_and_findings(report):
    page = report()
    for chapter, marks in {"start": "start · ◆ 2", "home": "win", "sea": "lose"}.items():
        expect(box(page, chapter).locator(".marks")).to_have_text(marks)
    expect(page.locator(".way")).to_have_count(2)
    expect(page.locator(".way.conditional")).to_have_count(1)
    expect(page.locator(".unreached")).to_have_attribute("data-name", "attic The rafters")
    expect(box(page, "attic").locator("circle.warning")).to_be_visible()
    box(page, "home").click()
    expect(page.locator("[data-card]:visible")).to_contain_text("The hearth")


def test_the_map_pans_and_zooms(report):
    page = report()
    start, frame = box(page, "start").locator("rect"), page.locator("[data-map]")
    frame.scroll_into_view_if_needed()
    (x, y), width = centre(start), start.bounding_box()["width"]
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 50, y + 30)
    page.mouse.up()
    assert centre(start) == pytest.approx((x + 50, y + 30), abs=1)
    frame.press("ArrowRight")
    assert centre(start)[0] < x
    button(page, "Zoom in").click()
    assert start.bounding_box()["width"] > width * 1.2
    button(page, "Whole story").click()
    assert start.bounding_box()["width"] == pytest.approx(width, abs=1)
    frame.hover()
    page.mouse.wheel(0, 200)
    page.wait_for_function(
        "([rect, width]) => rect.getBoundingClientRect().width < width * 0.8",
        arg=[start.element_handle(), width],
    )


def test_search_brings_each_match_to_the_middle(report):
    page = report()
    search, status = page.get_by_label("Find a chapter", exact=True), page.locator("[data-matches]")
    search.fill("RAFTERS")
    expect(status).to_have_text("1 of 1")
    middle = centre(page.locator("[data-map]"))
    assert centre(box(page, "attic").locator("rect")) == pytest.approx(middle, abs=2)
    search.fill("the")
    search.press("Enter")
    expect(status).to_have_text("2 of 4")
    search.fill("cellar")
    expect(status).to_have_text("None")


def test_variables_show_their_uses_and_flag_the_unused(report):
    assert cells(report(), "data-variables") == [
        ["coins", "number", "0", "start:3 start:17", "start:3"],
        ["spare unused", "yesno", "false", "nowhere", "nowhere"],
    ]


def test_the_worksheet_and_its_average_load(report):
    page = report()
    assert cells(page, "data-worksheet") == [
        ["The padlock", "lock", "codes", "recall", "perfume", "pride", "yes", "4", "1", "a changed value"],
        ["The sphinx", "riddle", "", "", "", "", "no", "1", "0", "nothing"],
    ]
    expect(page.locator("[data-average-load]")).to_have_text("2.5")


def test_authors_text_stays_text(report):
    text = "</script><s>a</s> &amp;"
    page = report(
        {
            "story.yaml": f'title: "{text}"\nvariables:\n  name: "{text}"',
            "start.md": f'---\ntitle: "{text}"\n---\n{{lock "{text}" code "{text}"}}\n'
            f'{{note theme "{text}"}}\n{{choice "{text}" to end.md}}\n{{endlock}}',
            "end.md": "The end.",
        }
    )
    expect(page.locator("h1")).to_have_text(text)
    for selector in ("[data-worksheet]", "[data-walk]", '[data-card="0"]'):
        expect(page.locator(selector)).to_contain_text(text)
    expect(page.locator("[data-variables]")).to_contain_text(text)
    expect(page.locator("s")).to_have_count(0)


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.sweep
def test_axe_finds_nothing(report, page, scheme):
    page.emulate_media(color_scheme=scheme)
    report().locator("details").evaluate_all("all => all.forEach(details => { details.open = true })")
    assert_accessible(page)


def test_a_slip_is_one_finding_and_one_dot(report):
    files = {"start.md": "[On](door.md)", "door.md": '{choice "Open" to hall.md if game:key}'}
    page = report(
        game(files | {"hall.md": "[On](home.md)", "home.md": "---\nending: win\n---\n"}, "key: false")
    )
    [finding] = page.locator(".finding.error, .finding.warning").all()
    expect(finding.locator("p").first).to_contain_text("never opens, because nothing sets game:key")
    expect(finding.get_by_text("unreachable-chapter").first).to_be_hidden()
    finding.get_by_text("5 findings follow from this").click()
    expect(finding.get_by_text("unreachable-chapter")).to_have_count(2)
    expect(page.locator("[data-place]:has(circle.error)")).to_have_attribute("data-name", "door door")
    box(page, "home").click()
    expect(page.locator("[data-card]:visible")).to_contain_text("follows from door:1")


def test_the_map_has_the_ways_of_options_gotos_and_rules(report):
    story = """
        {chapter "start"}
        {fork}
        {option "Run" to yard.md}
        {option "Bet" set game:coins = 0}
        {option "Doze"}
        {goto bed.md}
        {endfork}
        {goto start.md}
        {chapter "yard"}
        {chapter "bed"}
        {chapter "ditch"}
        """
    page = report(game({"all.md": story}, extra='whenever: [{if: "game:coins = 0", to: ditch.md}]'))
    expect(page.locator("[data-place]")).to_have_count(4)
    expect(page.locator(".unreached")).to_have_count(0)
    box(page, "start").click()
    card = page.locator("[data-card]:visible")
    for way in ("yard by “Run”", "bed by “{goto bed.md}”", "ditch by “whenever game:coins = 0”"):
        expect(card).to_contain_text(f"To {way}")
