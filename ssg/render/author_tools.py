"""What a preview adds to a story's page."""

from markupsafe import Markup

from ssg.diagnostics import Report
from ssg.model import Story
from ssg.render.styles import stylesheet
from ssg.render.templates import BUILT_IN_TEMPLATES

TOOL_PARTS = ("preview/boxes", "preview/restart", "preview/swapping", "preview/tools")


def author_tools(story: Story, report_address: str | None) -> str:
    style = Markup(stylesheet(BUILT_IN_TEMPLATES, ["preview/tools"], Report(), whole_page=False))
    return BUILT_IN_TEMPLATES("preview/tools", story=story, author=report_address, style=style)
