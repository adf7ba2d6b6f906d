"""`ssg new`: a small working story to start from."""

import json
import os
import uuid
from pathlib import Path

from ssg.diagnostics import WrongCall
from ssg.native.output import write_files
from ssg.source.story_files import normalized

TEMPLATES = ("story", "escape-room", "lesson")
_STARTERS = Path(__file__).parent / "starters"


def create_story(folder: Path, template: str) -> None:
    content = folder / "content"
    if os.path.lexists(content) and (not content.is_dir() or any(content.iterdir())):
        raise WrongCall(f"{content} already exists, and nothing in it was touched. Choose another folder.")
    name = normalized(folder.resolve().name).replace("-", " ").replace("_", " ").strip() or "My story"
    title = json.dumps(name[0].upper() + name[1:], ensure_ascii=False)
    files = {content / file.name: file.read_text("utf-8") for file in (_STARTERS / template).iterdir()}
    settings = content / "story.yaml"
    files[settings] = files[settings].replace("{id}", str(uuid.uuid4())).replace("{title}", title)
    write_files({path: [text.encode()] for path, text in files.items()})
