"""`ssg check`: the build's checks, then every route of each story."""

import json
from collections.abc import Mapping
from functools import partial
from pathlib import Path

import click

from ssg.check.findings import Checked, check_story
from ssg.check.report import report_page
from ssg.check.walkthrough import walkthrough_markdown
from ssg.diagnostics import Report
from ssg.model import Json, Story
from ssg.output import publish_file
from ssg.pipeline import Site, build_site
from ssg.reporting import as_json, tally
from ssg.terminal import Status, print_diagnostics


def run_check(
    source: Path, style: str, seconds: float, report_file: Path | None, walkthrough_file: Path | None
) -> Report:
    report = Report()
    site = build_site(source, report)
    checked: dict[str, Checked] = {}
    for folder, story in site.stories.items():
        if folder not in site.faulty:
            with Status() as status:
                checked[folder] = check_story(story, seconds, report, partial(_show_progress, status, story))
    for file, make in ((report_file, report_page), (walkthrough_file, walkthrough_markdown)):
        if file and checked:
            with report.catching():
                publish_file(file, make(checked.values()), "check")
    if style == "json":
        click.echo(
            json.dumps(
                {
                    "diagnostics": [as_json(found, source) for found in report],
                    **_verdicts(site, checked, report),
                }
            )
        )
    else:
        print_diagnostics(report)
        for folder, story in site.stories.items():
            click.echo(f"{story.title}: {_summary(checked.get(folder))}")
        if tally(report):
            click.echo(f"{tally(report)}.")
    return report


def _show_progress(status: Status, story: Story, states: int, chapters: int) -> None:
    status.show(f"Playing {story.title}: {states:,} states, {chapters:,} of {len(story.chapters):,} chapters")


def _verdicts(site: Site, checked: Mapping[str, Checked], report: Report) -> dict[str, Json]:
    unplayed = {"verdict": "failed", "endings": []}
    verdicts = {
        folder: checked[folder].as_json() if folder in checked else unplayed for folder in site.stories
    }
    if any(found.code == "output" for found in report):
        verdicts = {folder: {**verdict, "verdict": "failed"} for folder, verdict in verdicts.items()}
    verdicts |= dict.fromkeys(sorted(site.faulty - set(verdicts)), unplayed)
    return verdicts.get("", {"stories": verdicts}) if verdicts else unplayed


def _summary(checked: Checked | None) -> str:
    if checked is None:
        return "failed. Its routes are played once it builds."
    endings = sum(route is not None for route in checked.endings.values())
    states = f"{checked.states:,} state" + "s" * (checked.states != 1)
    return (
        f"{checked.verdict}. Reached {endings} of {len(checked.endings)} endings and "
        f"{len(checked.reached):,} of {len(checked.story.chapters):,} chapters, in {states}."
    )
