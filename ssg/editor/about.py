"""All that the front end knows before it has a workbench: the table of the language, and the templates."""

from typing import Any

from ssg import limits
from ssg.editor.story_files import TEXT_SUFFIXES
from ssg.language import LANGUAGE
from ssg.render.theme import BUILT_IN
from ssg.source.media import suffixes_of
from ssg.source.setting_entries import FRONT_MATTER, STORY_SETTINGS, VARIABLE_KEYS
from ssg.starters import TEMPLATES, template_files
from ssg.syntax.functions import FUNCTIONS


def about_the_language() -> dict[str, Any]:
    return {
        "tags": _plain(LANGUAGE.entries),
        "functions": _plain(list(FUNCTIONS.values())),
        "storySettings": _plain(list(STORY_SETTINGS.values())),
        "variableKeys": _plain(list(VARIABLE_KEYS.values())),
        "chapterSettings": _plain(list(FRONT_MATTER.values())),
        "themes": [folder.name for folder in BUILT_IN.children()],
        "templates": {name: template_files(name) for name in TEMPLATES},
        "suffixes": {
            "text": TEXT_SUFFIXES,
            **{kind: suffixes_of((kind,)) for kind in ("image", "audio", "video", "font")},
        },
        "mostBytes": {"media": limits.MEDIA_FILE_BYTES, "story": limits.STORY_MEDIA_BYTES},
    }


def _plain(value: Any) -> Any:
    """With each entry's fields by name."""
    if hasattr(value, "_asdict"):
        return {name: _plain(item) for name, item in value._asdict().items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value
