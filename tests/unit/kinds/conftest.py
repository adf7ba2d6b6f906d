import json

import pytest
from py_mini_racer import MiniRacer

from ssg.render.linker import link


@pytest.fixture(scope="module")
def javascript():
    """Calls a function of a runtime module once for each list of arguments."""
    with MiniRacer() as context:

        def call(module, name, calls):
            results = f"{json.dumps(calls)}.map((given) => run(...given))"
            return json.loads(context.eval(f"((run) => JSON.stringify({results}))({link((module,), name)})"))

        yield call
