"""`ssg edit --export`: the editor as a folder of static files, with the build in a zip for Pyodide."""

import json
from collections.abc import Iterator
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from ssg.editor.about import about_the_language
from ssg.editor.archive import pack
from ssg.editor.front_end import front_end_files
from ssg.fingerprint import digest
from ssg.native.output import publish
from ssg.render.linker import shortened_modules
from ssg.render.theme import BUILT_IN

PURE_LIBRARIES = {
    **{
        name: name
        for name in ("chardet", "jinja2", "markupsafe", "mistune", "rjsmin", "tinycss2", "webencodings")
    },
    "yaml": "pyyaml",
    "openpyxl": "openpyxl",
    "et_xmlfile": "et_xmlfile",
}
"""All that the build needs under Pyodide, each with the name of its distribution."""

_PACKAGE = Path(__file__).parent.parent
_NOT_FOR_PYODIDE = ("cli/", "native/", "serve/", "editor/web/", "_generated/editor", "_themes/")
_NATIVE = (".so", ".pyd", ".pyc", ".c", ".pyi", ".pxd")
_WORKS_OFFLINE = "service-worker.js"


def export_editor(out: Path) -> None:
    files = {address: file.read_bytes() for address, file in front_end_files().items()}
    python = dict(_own_files()) | dict(_library_files())
    files["licences.txt"] += _python_licences()
    version = digest(b"".join(content for _, content in sorted((python | files).items()))).hex()[:12]
    about = {
        **about_the_language(),
        "form": "static",
        "home": "",
        "title": "My story",
        "version": version,
        "neighbours": [],
    }
    files |= {"python.zip": pack(python), "about.json": json.dumps(about).encode()}
    # A browser sees that there is a new version by the bytes of this script.
    edition = {"version": version, "files": sorted(files.keys() - {_WORKS_OFFLINE})}
    files[_WORKS_OFFLINE] = f"self.edition = {json.dumps(edition)};\n\n".encode() + files[_WORKS_OFFLINE]
    publish(out, {address: [content] for address, content in files.items()}, "edit")


def _files_in(folder: Path, prefix: str) -> Iterator[tuple[str, Path]]:
    for file in folder.rglob("*"):
        if file.is_file() and file.suffix not in _NATIVE:
            yield f"{prefix}/{file.relative_to(folder).as_posix()}", file


def _own_files() -> Iterator[tuple[str, bytes]]:
    left_out = (*_NOT_FOR_PYODIDE, *["_generated/runtime"] * (not shortened_modules()))
    own = (one for one in _files_in(_PACKAGE, "ssg") if not one[0].removeprefix("ssg/").startswith(left_out))
    return ((name, file.read_bytes()) for name, file in (*own, *_files_in(BUILT_IN.path, "ssg/_themes")))


def _library_files() -> Iterator[tuple[str, bytes]]:
    for name in PURE_LIBRARIES:
        spec = find_spec(name)
        assert spec and spec.origin
        origin = Path(spec.origin)
        found = _files_in(origin.parent, name) if spec.submodule_search_locations else [(origin.name, origin)]
        yield from ((path, file.read_bytes()) for path, file in found)


def _python_licences() -> bytes:
    notices = []
    for name in ("story-ssg", *PURE_LIBRARIES.values()):
        installed = distribution(name)
        texts = [file.read_text("utf-8") for file in installed.files or () if file.name.startswith("LICEN")]
        notices.append("\n".join([f"\n\n{name} {installed.version}\n", *texts]))
    return "".join(notices).encode()
