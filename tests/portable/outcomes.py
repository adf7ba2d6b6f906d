"""What the library makes of some stories, as JSON. It runs under any Python."""

import hashlib
import json
from pathlib import Path

from ssg.api import build, check, paper


def outcomes_in(folder):
    return json.dumps({story.name: outcome_of(story) for story in sorted(Path(folder).iterdir())})


def outcome_of(story):
    paths = [file for file in story.rglob("*") if file.is_file()] if story.is_dir() else [story]
    root = story if story.is_dir() else story.parent
    files = {file.relative_to(root).as_posix(): file.read_bytes() for file in paths}
    results = {make.__name__: make(files) for make in (build, check, paper)}
    digests = {
        path: hashlib.sha256(content).hexdigest()
        for one in results.values()
        for path, content in one.files.items()
    }
    return {"files": digests, **{name: result.as_json() for name, result in results.items()}}
