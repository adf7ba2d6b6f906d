"""What checking came to, for one story or a shelf of them."""

from typing import Any

from ssg.check.checked import Checked
from ssg.check.findings import check_story
from ssg.host import Host
from ssg.pipeline import Site
from ssg.results import Result
from ssg.source.volumes import Location

_WORST_FIRST = ("failed", "not-proved", "proved")


class CheckResult(Result):
    def __init__(self, source: Location, strict: bool) -> None:
        super().__init__(source, "check", strict)
        self.site = Site({}, {}, {})
        self.checked: dict[str, Checked] = {}
        """By folder, the stories that build."""

    def play(self, site: Site, seconds: float, host: Host) -> None:
        self.site = site
        for folder, story in site.stories.items():
            if folder not in site.faulty:
                self.checked[folder] = check_story(story, seconds, self.report, host)

    @property
    def verdict(self) -> str:
        """On a shelf, the worst."""
        return str(min((one["verdict"] for one in self._by_story().values()), key=_WORST_FIRST.index))

    @property
    def unplayed(self) -> list[str]:
        """The titles of the stories that do not build."""
        site, name = self.site, self.source.name
        titles = [story.title for folder, story in site.stories.items() if folder not in self.checked]
        titles += sorted(folder or name for folder in site.faulty - set(site.stories))
        return titles or [name] * (not self.checked)

    def as_json(self) -> dict[str, Any]:
        stories = self._by_story()
        return {**super().as_json(), **stories.get("", {"stories": stories})}

    def _by_story(self) -> dict[str, dict[str, Any]]:
        site, unplayed = self.site, {"verdict": "failed", "winnable": None, "endings": list[Any]()}
        folders = [*site.stories, *sorted(site.faulty - set(site.stories))] or [""]
        verdicts = {one: self.checked[one].as_json() if one in self.checked else unplayed for one in folders}
        if any(found.code == "output" for found in self.report):
            return {folder: {**verdict, "verdict": "failed"} for folder, verdict in verdicts.items()}
        return verdicts
