"""The stages behind `ssg.api`, for tests that look at what one hands to the next."""

from ssg.check.findings import check_story
from ssg.diagnostics import Report
from ssg.native.host import NATIVE
from ssg.paper.editions import _copies, _Job
from ssg.pipeline import load_story
from ssg.runner import Runner
from ssg.source.discovery import find_stories
from ssg.source.volumes import Location


def load(source, report):
    """The one story at a path, or in some files, with its templates and its cache."""
    location = Location.holding(source) if isinstance(source, dict) else Location(source)
    [found] = find_stories(location, report)
    return load_story(found, location, report, Runner(NATIVE))


def load_for_paper(source, report):
    """The story with its pools dealt, as a book has it, and its templates."""
    story, templates, *_ = load(source, report)
    [found] = find_stories(Location(source), report)
    job = _Job(found, story, templates, None, Runner(NATIVE), report)
    [(_, dealt, _)] = _copies(job, [], "book.html")
    return dealt, templates


def play(story, seconds=600):
    return check_story(story, seconds, Report(), NATIVE)
