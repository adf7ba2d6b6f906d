"""The workbench under Pyodide. `web/hosts/worker.js` sends it the files, and lends it a canvas and Temml."""

import json
import py_compile
import sys
import zipfile
from collections.abc import Mapping
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any

from pyodide.ffi import to_js

from ssg.browser import BROWSER
from ssg.editor.workbench import Workbench
from ssg.fingerprint import digest
from ssg.host import BadTeX
from ssg.media.metadata import bare_gif, bare_png, bare_webp
from ssg.prepared import DAMAGED, Prepared, Unusable
from ssg.source.volumes import Location

_WITHOUT_NOTES = {"image/gif": bare_gif, "image/png": bare_png, "image/webp": bare_webp}
_UNREADABLE = (
    DAMAGED[0].removesuffix(".") + ", or this browser cannot read it.",
    "Save it again as JPEG or PNG.",
)


class _PictureWanted(BaseException):
    """A browser decodes pictures only between calls, so the request is made again once it has."""


class InWorker:
    def __init__(self, typeset: Any) -> None:
        self._typeset = typeset
        self._files: dict[str, str | bytes] = {}
        self._pictures: dict[str, Prepared | None] = {}
        self._bench = Workbench(BROWSER._replace(prepare_raster=self._raster, to_mathml=self._mathml))

    def take_file(self, path: str, content: Any) -> None:
        self._files[path] = content if isinstance(content, str) else content.to_bytes()

    def forget_file(self, path: str) -> None:
        self._files.pop(path, None)

    def answer(self, request: str, given: str) -> Any:
        """JSON, or else the key, the bytes and the setting of a picture that it needs first."""
        try:
            return json.dumps(self._bench.answer(request, Location.holding(self._files), json.loads(given)))
        except _PictureWanted as wanted:
            return to_js(list(wanted.args))

    def take_picture(self, key: str, made: Any) -> None:
        """`made` is false for one that the browser cannot read."""
        self._pictures[key] = None
        if made:
            content = made.bytes.to_bytes()
            bare = _WITHOUT_NOTES[made.type](content) if made.isOriginal else content
            self._pictures[key] = Prepared(bare, made.type, made.width, made.height, made.ground)

    def _raster(self, content: bytes, keeps_pixels: bool) -> Prepared:
        key = f"{digest(content).hex()}{keeps_pixels}"
        if key not in self._pictures:
            raise _PictureWanted(key, content, keeps_pixels)
        if not (picture := self._pictures[key]):
            raise Unusable(*_UNREADABLE)
        return picture

    def _mathml(self, tex: str, is_display: bool, macros: Mapping[str, str]) -> str:
        made = json.loads(self._typeset(tex, is_display, json.dumps(macros)))
        if "fault" in made:
            raise BadTeX(made["offset"], made["fault"])
        return str(made["markup"])


def with_bytecode(archive: str, unpacked_in: str) -> Any:
    """A copy of a zip of Python, with the modules in use compiled. Only Pyodide's own Python can do that."""
    files = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with zipfile.ZipFile(archive) as source, zipfile.ZipFile("/tmp/copy.zip", "w") as copy:
        for name in source.namelist():
            copy.writestr(name, content := source.read(name))
            if name.endswith(".py") and f"{unpacked_in}/{name}" in files:
                Path("/tmp/source.py").write_bytes(content)
                mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
                py_compile.compile(
                    "/tmp/source.py", "/tmp/made.pyc", f"{unpacked_in}/{name}", invalidation_mode=mode
                )
                copy.write("/tmp/made.pyc", f"{name}c" if archive == unpacked_in else cache_from_source(name))
    return to_js(Path("/tmp/copy.zip").read_bytes())
