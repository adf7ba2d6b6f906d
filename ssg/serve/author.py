"""The report and its routes for one build of the preview, worked out when first asked for."""

import json
import threading

from ssg.check.checked import Checked
from ssg.check.findings import check_story
from ssg.check.report import replayable, report_page
from ssg.diagnostics import Report
from ssg.host import Host
from ssg.model import Story

# Shorter than `ssg check` allows, since someone is waiting for the page.
_SECONDS = 8


class AuthorPages:
    def __init__(self, story: Story, play_address: str, built: Report, host: Host) -> None:
        self._host = host._replace(show_progress=Host().show_progress)
        self._report = Report()
        self._report.extend(built)
        self._story = story
        self._play_address = play_address
        self._checked: Checked | None = None
        self._lock = threading.Lock()

    def report(self) -> str:
        return report_page([self._check()], self._play_address)

    def routes(self) -> str:
        return json.dumps(
            [{"title": title, "route": route.raw} for title, route in replayable(self._check())]
        )

    def _check(self) -> Checked:
        with self._lock:
            self._checked = self._checked or check_story(self._story, _SECONDS, self._report, self._host)
            return self._checked
