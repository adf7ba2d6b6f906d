"""What `ssg check` writes and says."""

from pathlib import Path

import click

from ssg.check.site import CheckResult
from ssg.cli.terminal import print_diagnostics
from ssg.native.output import publish_file
from ssg.reporting import tally


def write_report(result: CheckResult, file: Path) -> None:
    """Even with nothing to play it is written, or an earlier verdict would stand."""
    from ssg.check.report import report_page

    with result.report.catching():
        publish_file(file, report_page(result.checked.values(), unplayed=result.unplayed), "check")


def write_walkthrough(result: CheckResult, file: Path) -> None:
    from ssg.check.walkthrough import walkthrough_markdown

    if result.checked:
        with result.report.catching():
            publish_file(file, walkthrough_markdown(result.checked.values()), "check")


def print_verdicts(result: CheckResult) -> None:
    print_diagnostics(result.report)
    for folder, story in result.site.stories.items():
        checked = result.checked.get(folder)
        said = (
            f"{checked.verdict}. {checked.summary}"
            if checked
            else "failed. Its routes are played once it builds."
        )
        click.echo(f"{story.title}: {said}")
    if tally(result.report):
        click.echo(f"{tally(result.report)}.")
