"""Makes the package's generated files, in `ssg/_generated`, as a wheel or an editable install is built.

Each product is one function. The package works without any of them, so a failure is only a warning.
"""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

sys.path.insert(0, str(Path(__file__).parent))

from ssg.render.environment import TRANSLATED, translate, translation_of
from ssg.render.script_modules import RUNTIME, SHORTENED, read_for_one_scope, sources_digest

_MOST_SECONDS = 120
_EDITOR = Path(__file__).parent / "ssg/editor"
_LIBRARIES = SHORTENED.parent / "editor"
_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")
_TERSER = "npm:terser@5.51.4"
# Each module is compressed alone, so that no code moves to another. Then all are renamed as one scope.
_SHORTEN = """
const { minify } = await import(Deno.args[0]);
const compressed = [];
for (const source of await new Response(Deno.stdin.readable).json()) {
  const options = { ecma: 2020, parse: { module: true }, mangle: false, compress: { passes: 2 } };
  compressed.push((await minify(source, options)).code);
}
const whole = compressed.map((code) => `${code}$cut$;`).join("");
const options = { ecma: 2020, parse: { module: true }, compress: false, mangle: { toplevel: true } };
const { code } = await minify(whole, options);
console.log(JSON.stringify(code.split("$cut$;").slice(0, -1)));
"""


def shorten_runtime() -> None:
    """Every module of the runtime with short names, and what the linker needs to know of it."""
    sources = sources_digest()
    if SHORTENED.exists() and sources in SHORTENED.read_text("utf-8"):
        return
    SHORTENED.unlink(missing_ok=True)
    names = sorted(file.relative_to(RUNTIME).with_suffix("").as_posix() for file in RUNTIME.rglob("*.js"))
    modules = read_for_one_scope(names)
    codes = _run_deno(_SHORTEN, _TERSER, [module.code for module in modules.values()])
    shortened = {name: modules[name]._replace(code=code) for name, code in zip(modules, codes, strict=True)}
    SHORTENED.parent.mkdir(exist_ok=True)
    SHORTENED.write_text(json.dumps({"sources": sources, "modules": shortened}), "utf-8")


def translate_templates() -> None:
    """The built-in themes' templates as Python."""
    shutil.rmtree(TRANSLATED, ignore_errors=True)
    TRANSLATED.mkdir(parents=True)
    for theme in (Path(__file__).parent / "themes").iterdir():
        for file in theme.rglob("*.html"):
            name, text = file.relative_to(theme).as_posix(), file.read_text("utf-8")
            translation_of(name, text).write_text(translate(name, text, name), "utf-8")


def fetch_editor_libraries() -> None:
    """CodeMirror as one file, and what the editor needs to run without a server, with their licences."""
    wanted = [_EDITOR / "package.json", _EDITOR / "web/libraries.js", Path(__file__)]
    recipe = hashlib.sha256(b"".join(file.read_bytes() for file in wanted)).hexdigest()
    receipt = _LIBRARIES.with_suffix(".txt")
    if receipt.exists() and receipt.read_text("utf-8") == recipe and _LIBRARIES.exists():
        return
    shutil.rmtree(_LIBRARIES, ignore_errors=True)
    with TemporaryDirectory() as folder:
        for file in wanted[:2]:
            shutil.copy(file, folder)
        made, packages = Path(folder, "made"), Path(folder, "node_modules")
        _deno(folder, "install", "--quiet", "--no-lock")
        _deno(
            folder,
            "bundle",
            "--quiet",
            "--no-lock",
            "--minify",
            "--platform=browser",
            "-o",
            "made/libraries.js",
            "libraries.js",
        )
        (made / "pyodide").mkdir()
        for name in _PYODIDE:
            shutil.copyfile(packages / "pyodide" / name, made / "pyodide" / name)
        shutil.copyfile(packages / "temml/dist/temml.mjs", made / "temml.js")
        (made / "licences.txt").write_text(_licences_in(packages), "utf-8")
        shutil.copytree(made, _LIBRARIES)
    receipt.write_text(recipe, "utf-8")


def _licences_in(packages: Path) -> str:
    """Bundling drops them from the code."""
    notices = {}
    for file in (
        *packages.glob(".deno/*/node_modules/*/package.json"),
        *packages.glob(".deno/*/node_modules/@*/*/package.json"),
    ):
        about = json.loads(file.read_bytes())
        texts = [licence.read_text("utf-8") for licence in file.parent.glob("LICENSE*")]
        home = about.get("homepage") or about.get("repository") or ""
        heading = f"{about['name']} {about['version']} ({about.get('license')})"
        notices[heading] = "\n".join([heading, home["url"] if isinstance(home, dict) else home, "", *texts])
    return "\n\n".join(notices[heading] for heading in sorted(notices))


def _run_deno(script: str, package: str, given: object) -> Any:
    """The script gets an npm package's name as its argument, reads JSON and prints JSON."""
    with TemporaryDirectory() as folder:
        Path(folder, "script.js").write_text(script, "utf-8")
        arguments = ("run", "--quiet", "--no-lock", "--allow-env", "script.js", package)
        return json.loads(_deno(folder, *arguments, given=json.dumps(given).encode()))


def _deno(folder: str, *arguments: str, given: bytes = b"") -> bytes:
    return subprocess.run(
        ["deno", *arguments],
        cwd=folder,
        env={**os.environ, "DENO_DIR": f"{folder}/deno", "DENO_NO_UPDATE_CHECK": "1"},
        input=given,
        stdout=subprocess.PIPE,
        timeout=_MOST_SECONDS,
        check=True,
    ).stdout


class GeneratedFiles(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for product in (shorten_runtime, translate_templates, fetch_editor_libraries):
            try:
                product()
            except (ImportError, OSError, subprocess.SubprocessError) as error:
                self.app.display_warning(f"Going on without {product.__name__}: {error}")
