"""Pyodide as a host. It has one thread, its own JavaScript, and neither picture codecs nor maths."""

from collections.abc import Callable
from typing import Any

from pyodide.code import run_js
from pyodide.ffi import JsException

from ssg.host import Call, Host, ScriptError


def _with_script(script: str, work: Callable[[Call], Any]) -> Any:
    try:
        return work(run_js(script))
    except JsException as error:
        raise ScriptError(str(error)) from None


BROWSER = Host(with_script=_with_script)
