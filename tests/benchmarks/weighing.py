"""What pages weigh."""

from support.kinds import ITEMS, SAMPLES
from support.project import ROOT, Project
from support.weight import weight_without_prose

EVERY_ELEMENT = """
{set game:coins += DICE(1; 6)}
{ask "Name?" into game:name}
{if game:coins > 2}{game:coins}{endif}
{chat}
A: b
{endchat}
{draw}
{option}
c
{enddraw}
{reveal "d"}
{pick "e"}
{option correct}
![f](f.svg)
{option}
g
{endpick}
{endreveal}
{choice "h" to end.md}
"""


def weigh_pages(root):
    order = '{order "a"}\nb\nc\nd\n{endorder}\n'
    every_kind = "".join(sample.source() + "\n" for sample in SAMPLES.values())
    stories = {
        "one ordering puzzle": {"start.md": order},
        "ordering puzzles, links and saves": {"start.md": order + "[e](end.md)", "end.md": order},
        "every kind and element": {
            "story.yaml": f"linear: true\ngated: true\nvariables: {{coins: 0, name: x, {', '.join(ITEMS)}}}",
            "start.md": every_kind + EVERY_ELEMENT,
            "end.md": "i",
            "f.svg": "<svg/>",
        },
    }
    print("\nBytes gzipped, without prose and media")
    for number, (name, files) in enumerate(stories.items()):
        print(f"{name:36}{weight_without_prose(Project(root / f'weight-{number}').build(files)):8,}")
    examples = Project(root)
    examples.ssg("build", ROOT / "content")
    for page in sorted(examples.page.parent.glob("*/index.html")):
        print(f"{page.parent.name:36}{weight_without_prose(page.read_text('utf-8')):8,}")
