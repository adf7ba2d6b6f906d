"""Valid input that is almost surely a mistake gets a warning."""

import pytest

ITEMS = "Sow.\nWater.\nReap.\n"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"start.md": "Go [down](the pit.md).", "the pit.md": "Dark."}, ("not-a-link", "start.md", 1, 9)),
        ({"start.md": "Look.\n\n![A map] (map.png)"}, ("not-a-link", "start.md", 3, 8)),
        (
            {"start.md": 'Hi.\n\n    {order "Farm"}\n    Sow.\n    {endorder}\n'},
            ("indented-tag", "start.md", 3, 5),
        ),
        ({"start.md": f'[order "Farm"]\n{ITEMS}[endorder]'}, ("not-a-tag", "start.md", 5, 1)),
        (
            {"start.md": '{order "Farm"}\n1.Sow\n2.Water\n3.Reap\n{endorder}'},
            ("order-item", "start.md", 2, 1),
        ),
        ({"start.md": "Hi.", "two.md.txt": "Lost."}, ("ignored-file", "two.md.txt", 1, 1)),
        ({"story.yaml": "", "a/story.yaml": "", "a/one.md": "Hi."}, ("ignored-file", "a/story.yaml", 1, 1)),
        ({"start.md": "Hi.", "story.yaml": "title: Case #1"}, ("yaml", "story.yaml", 1, 13)),
        (
            {"start.md": "Hi.", "story.yaml": "theme: mine", "../themes/mine/style.css": "p{}"},
            ("theme", "../themes/mine/style.css", 1, 1),
        ),
    ],
)
def test_a_likely_slip_is_a_warning(project, files, expected):
    assert project.problems(files) == [expected]
    assert project.ssg("build").status == 0


def test_a_link_shown_in_code_is_no_slip(project):
    assert project.problems("Write `[down](the pit.md)` or `[endorder]`.") == []


def test_a_page_template_without_the_story_is_refused(project):
    files = {"start.md": "Hi.", "story.yaml": "theme: mine", "../themes/mine/page.html": "<p>Only me</p>"}
    assert project.problems(files) == [("theme", "../themes/mine/page.html", 1, 1)]


def test_a_theme_template_can_embed_a_picture(project):
    page = project.build(
        {
            "start.md": "Hi.",
            "story.yaml": "theme: mine",
            "../themes/mine/header.html": """<img src="{{ embed('logo.svg') }}" alt="">""",
            "../themes/mine/logo.svg": "<svg/>",
        }
    )
    assert '<img src="data:image/svg+xml;base64,PHN2Zy8+"' in page


def test_a_condition_around_table_rows_is_refused(project):
    table = "| Day | Wind |\n|---|---|\n| Monday | West |\n"
    assert project.problems(table + "{if true}\n| Tuesday | North |\n{endif}") == [
        ("misplaced-tag", "start.md", 4, 1)
    ]
    assert project.problems(table + "{if true}\nIt rained.\n{endif}") == []
