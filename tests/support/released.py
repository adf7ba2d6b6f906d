"""What the tests of every frozen release do."""

import contextlib
import json
import re

from support.servers import static_host


def choose_theme(project, theme):
    for settings in project.content.glob("*/story.yaml"):
        text = settings.read_text("utf-8")
        settings.write_text(re.sub(r"theme: \S+", f"theme: {theme}", text), "utf-8")


@contextlib.contextmanager
def hosted_shelf(project, page):
    """Gives a function that builds the shelf in a theme and returns its address. An uncaught error fails."""
    errors = []
    page.on("pageerror", errors.append)
    with static_host(project.page.parent) as address:

        def build(theme):
            choose_theme(project, theme)
            assert project.ssg("build", "--strict").status == 0
            return address

        yield build
    assert not errors


def fill_storage(page, address, text):
    page.goto(address)
    page.evaluate(
        "stores => { for (const area in stores) Object.assign(window[area], stores[area]) }", json.loads(text)
    )


def within(earlier, now):
    """`now`, less the fields that later releases have added and the wording, which may improve."""
    if isinstance(earlier, dict) and isinstance(now, dict):
        wording = {key: earlier[key] for key in ("message", "cure") if key in earlier and now.get(key)}
        return {key: within(earlier[key], now.get(key)) for key in earlier} | wording
    if isinstance(earlier, list) and isinstance(now, list) and len(earlier) == len(now):
        return list(map(within, earlier, now))
    return now


def story_that_replaces(labels):
    replaced = {label: f"~{label}" for label in labels.splitlines()}
    return {"story.yaml": f"labels: {json.dumps(replaced, ensure_ascii=False)}", "start.md": "Hello."}
