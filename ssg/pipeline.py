"""From a source path to pages in memory. Every command starts here, and nothing here writes."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ssg.assemble.story import make_story
from ssg.cache import StoryCache
from ssg.chapter.reader import StoryContext
from ssg.diagnostics import Place, Report
from ssg.model import Settings, Story
from ssg.render.labels import check_labels, translated_labels
from ssg.render.page import PAGE, Publishing, shelf_page, story_files
from ssg.render.templates import ThemeTemplates
from ssg.render.theme import BASE, find_theme, theme_homes
from ssg.runner import Runner
from ssg.source.discovery import SETTINGS_FILE, StorySource, find_stories
from ssg.source.settings import read_settings
from ssg.source.story_files import story_path
from ssg.source.volumes import Location


@dataclass(frozen=True)
class Site:
    stories: dict[str, Story]
    """By folder on the shelf. A story that stands alone is under ""."""
    pages: dict[str, list[bytes]]
    """By path below the output folder, each in pieces. Not fit to publish if the report has errors."""
    reports: dict[str, Report]
    """Each story's own problems, by folder. One without chapters is here, though not in `stories`."""

    @property
    def faulty(self) -> set[str]:
        return {folder for folder, report in self.reports.items() if report.fails()}


class Loaded(NamedTuple):
    story: Story
    templates: ThemeTemplates
    cache: StoryCache


def build_site(source: Location, report: Report, runner: Runner, publishing: Publishing) -> Site:
    site = Site({}, {}, {})
    runner.library.begin_again()
    shelf_templates = None
    sources = find_stories(source, report)
    of_files = list(report)
    for found in sources:
        own = site.reports[found.folder] = Report()
        own.extend(
            one
            for one in of_files
            if not found.folder or Path(one.place.file).is_relative_to(found.home.path)
        )
        if not found.chapter_files:
            continue
        story, templates, cache = load_story(found, source, own, runner)
        _check_id_is_free(story, found, site, own)
        site.stories[found.folder] = story
        with own.catching():
            files = story_files(story, templates, runner, cache, own, publishing, bool(found.folder))
            site.pages.update({f"{found.folder}/{path}".lstrip("/"): file for path, file in files.items()})
        cache.save()
        report.extend(own)
        if found.folder:
            shelf_templates = shelf_templates or templates
    if shelf_templates:
        with report.catching():
            site.pages[PAGE] = [shelf_page(site.stories, shelf_templates, report)]
    return site


def load_story(found: StorySource, source: Location, report: Report, runner: Runner) -> Loaded:
    """`source` is what the command was given, near which themes are looked for."""
    load = partial(_load, found, source, runner)
    own = Report()
    settings, is_enough, block = read_settings(found, own)
    loaded = load(settings, own if is_enough else Report())
    if block:
        with own.catching():
            if settings.cover:
                found.files.read(story_path("", settings.cover), settings.places["cover"])
        if fault := next((one for one in own if one.severity == "error" and block.holds(one.place)), None):
            message = f"{fault.message} So all of story: is ignored, as if it were another tool's."
            cure = f"{fault.cure} If it is another tool's, give it another name."
            report.warning(fault.code, fault.place, message, cure)
            return load(Settings(places={"story": block.key_place}), report)
    report.extend(own)
    return loaded


def _load(found: StorySource, source: Location, runner: Runner, settings: Settings, report: Report) -> Loaded:
    theme = BASE
    with report.catching():
        place = settings.places.get("theme", Place(str(found.root)))
        theme = find_theme(settings.theme, place, theme_homes(source), report)
        check_labels(settings, theme, report)
    templates = ThemeTemplates(
        theme,
        {**translated_labels(settings.language), **settings.labels},
        runner.library,
        runner.host.trusts_themes,
    )
    cache = runner.cache_for(found.home, repr(settings), len(found.chapter_files))
    story = make_story(
        found, StoryContext(found.files, settings, runner.host.to_mathml), runner, cache, report
    )
    # One slip in a declared name leaves every use of it wrong.
    report.gather_repeats(("unknown-variable", "unknown-option", "unknown-field"))
    return Loaded(story, templates, cache)


def _check_id_is_free(story: Story, found: StorySource, site: Site, report: Report) -> None:
    for folder, other in site.stories.items():
        if other.id.lower() == story.id.lower():
            place = story.settings.places.get("id", Place(str(found.root / SETTINGS_FILE)))
            message = f"This story has the same id as {folder}, so readers' saves would mix."
            report.error("duplicate-id", place, message, "Give one of them another id in its story.yaml.")
