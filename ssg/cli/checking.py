"""`ssg check`: the build's checks, then every route of each story."""

import json
from collections.abc import Mapping
from functools import partial
from pathlib import Path

import click

from ssg.check.checked import Checked
from ssg.check.findings import check_story
from ssg.check.report import report_page
from ssg.check.walkthrough import walkthrough_markdown
from ssg.cli.terminal import Status, print_diagnostics
from ssg.diagnostics import Report
from ssg.media.library import MediaLibrary
from ssg.model import Json, Story
from ssg.native.output import publish_file, write_files
from ssg.pipeline import Site, build_site
from ssg.reporting import as_json, tally


def run_check(
    source: Path, style: str, seconds: float, report_file: Path | None, walkthrough_file: Path | None
) -> Report:
    report = Report()
    with Status() as status:
        site = build_site(source, report, library=MediaLibrary(write_files, status.show_media))
    checked: dict[str, Checked] = {}
    for folder, story in site.stories.items():
        if folder not in site.faulty:
            with Status() as status:
                checked[folder] = check_story(story, seconds, report, partial(_show_progress, status, story))
    if report_file:
        unplayed = [story.title for folder, story in site.stories.items() if folder not in checked]
        unplayed += sorted(folder or source.name for folder in site.faulty - set(site.stories))
        # Even with nothing to play it is written, or an earlier verdict would stand.
        page = report_page(checked.values(), unplayed=unplayed or [source.name] * (not checked))
        with report.catching():
            publish_file(report_file, page, "check")
    if walkthrough_file and checked:
        with report.catching():
            publish_file(walkthrough_file, walkthrough_markdown(checked.values()), "check")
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


def _show_progress(status: Status, story: Story, chapters: int) -> None:
    status.show(f"Playing {story.title}: {chapters:,} of {len(story.chapters):,} chapters")


def _verdicts(site: Site, checked: Mapping[str, Checked], report: Report) -> dict[str, Json]:
    unplayed: Json = {"verdict": "failed", "winnable": None, "endings": []}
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
    return f"{checked.verdict}. {checked.summary}"
