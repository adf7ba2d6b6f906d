"""Small working stories to start from, one in each folder here."""

import json
import uuid
from pathlib import Path

TEMPLATES = ("story", "escape-room", "lesson", "quiz")


def template_files(template: str) -> dict[str, str]:
    """Its settings have the blanks `{id}` and `{title}`."""
    return {file.name: file.read_text("utf-8") for file in (Path(__file__).parent / template).iterdir()}


def starter_files(template: str, title: str) -> dict[str, str]:
    files = template_files(template)
    quoted = json.dumps(title, ensure_ascii=False)
    files["story.yaml"] = files["story.yaml"].replace("{id}", str(uuid.uuid4())).replace("{title}", quoted)
    return files


def title_for(folder_name: str) -> str:
    name = folder_name.replace("-", " ").replace("_", " ").strip() or "My story"
    return name[0].upper() + name[1:]
