"""JavaScript, in an embedded V8."""

import json
import threading
from collections.abc import Callable
from typing import TypeVar

from py_mini_racer import JSEvalException, MiniRacer

from ssg.host import Call, ScriptError
from ssg.native.interrupts import interruptibly

Result = TypeVar("Result")


def with_script(script: str, work: Callable[[Call], Result]) -> Result:
    unwanted = threading.Event()

    def run() -> Result:
        with MiniRacer() as v8:

            def call(text: str) -> str:
                if unwanted.is_set():
                    raise KeyboardInterrupt
                return str(v8.eval(f"call({json.dumps(text)})"))

            try:
                v8.eval(f"var call = {script}")
                return work(call)
            except JSEvalException as error:
                raise ScriptError(str(error)) from None

    return interruptibly(run, unwanted.set)
