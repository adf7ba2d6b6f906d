"""Makes the package's generated files, in `ssg/_generated`, as a wheel or an editable install is built.

Each product is one function. The package works without any of them, so a failure is only a warning.
"""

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
_TERSER = "npm:terser@5.51.4"
# Each module is compressed alone, so that no code moves to another. Then all are renamed as one scope.
_SHORTEN = """
const { minify } = await import(Deno.args[0]);
const compressed = [];
for (const source of await new Response(Deno.stdin.readable).json()) {
  compressed.push((await minify(source, { ecma: 2020, mangle: false, compress: { passes: 2 } })).code);
}
const whole = compressed.map((code) => `${code}$cut$;`).join("");
const { code } = await minify(whole, { ecma: 2020, compress: false, mangle: { toplevel: true } });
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


def _run_deno(script: str, package: str, given: object) -> Any:
    """The script gets an npm package's name as its argument, reads JSON and prints JSON."""
    with TemporaryDirectory() as folder:
        Path(folder, "script.js").write_text(script, "utf-8")
        done = subprocess.run(
            ["deno", "run", "--quiet", "--no-lock", "--allow-env", "script.js", package],
            cwd=folder,
            env={**os.environ, "DENO_DIR": folder, "DENO_NO_UPDATE_CHECK": "1"},
            input=json.dumps(given).encode(),
            stdout=subprocess.PIPE,
            timeout=_MOST_SECONDS,
            check=True,
        )
    return json.loads(done.stdout)


class GeneratedFiles(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for product in (shorten_runtime, translate_templates):
            try:
                product()
            except (ImportError, OSError, subprocess.SubprocessError) as error:
                self.app.display_warning(f"Going on without {product.__name__}: {error}")
