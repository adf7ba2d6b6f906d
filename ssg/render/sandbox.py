"""Jinja for a theme that may be a stranger's. It can draw the story, but reach no code and no other file."""

from typing import Any

from jinja2.sandbox import SandboxedEnvironment

# Objects from these lead to the disk.
_CLOSED = ("pathlib", "ssg.source", "ssg.media", "ssg.render.theme", "ssg.render.templates", "ssg.editor")


class ThemeSandbox(SandboxedEnvironment):
    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        return super().is_safe_attribute(obj, attr, value) and not type(obj).__module__.startswith(_CLOSED)
