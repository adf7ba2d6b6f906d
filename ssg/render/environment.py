"""Jinja as themes get it. The package's build uses this too, to translate the built-in templates."""

import hashlib
from collections.abc import Callable, MutableMapping
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any, cast

import jinja2

Kind = type[jinja2.Environment]

TRANSLATED = Path(__file__).resolve().parent.parent / "_generated/templates"
_OPTIONS: dict[str, Any] = {"autoescape": True, "trim_blocks": True, "lstrip_blocks": True}


def new_environment(find: Callable[[str], tuple[str, str] | None], kind: Kind) -> jinja2.Environment:
    """`find` gives a template's text and its file, by its name."""
    return kind(loader=_Loader(find), undefined=jinja2.StrictUndefined, auto_reload=False, **_OPTIONS)


def translate(name: str, text: str, file: str, kind: Kind = jinja2.Environment) -> str:
    """Into Python, which is most of the cost of a short build."""
    return kind(**_OPTIONS).compile(text, name, file, raw=True)


def translation_of(name: str, text: str) -> Path:
    """It is named after all that it is made from, so it is never stale."""
    recipe = repr((jinja2.__version__, _OPTIONS, name, text)).encode("utf-8", "surrogatepass")
    return TRANSLATED / f"{hashlib.sha256(recipe).hexdigest()[:24]}.txt"


@lru_cache(maxsize=1024)
def _code_of(name: str, text: str, file: str, kind: Kind) -> CodeType:
    """A template that is ready is one of ours, and needs no sandbox."""
    ready = translation_of(name, text)
    return compile(
        ready.read_text("utf-8") if ready.exists() else translate(name, text, file, kind), file, "exec"
    )


class _Loader(jinja2.BaseLoader):
    def __init__(self, find: Callable[[str], tuple[str, str] | None]) -> None:
        self._find = find

    def load(
        self, environment: jinja2.Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> jinja2.Template:
        if not (found := self._find(name)):
            raise jinja2.TemplateNotFound(name)
        # Jinja chains a template's globals to the environment's, which costs more than a link's markup.
        code = _code_of(name, *found, cast(Any, type(environment)))
        return environment.template_class.from_code(environment, code, dict(globals or {}))
