"""Twice the story takes about twice the work to print. Calls are counted, since time is too fickle."""

import cProfile
import pstats

import pytest
from support.paper import run_print


def with_rules(count):
    rules = "".join(f'  - {{if: "game:t = {at + 1}", to: c{at}.md}}\n' for at in range(count))
    chapters = "".join(
        f'{{chapter "c{at}"}}\n{{choice "Poke" to c{at}.md set game:t += 1}}\n[On](c{(at + 1) % count}.md)\n'
        for at in range(count)
    )
    return {"story.yaml": f"variables: {{t: 0}}\nwhenever:\n{rules}", "start.md": f"[Go](c0.md)\n{chapters}"}


def with_prizes(count):
    items = "".join(f"  k{at}: {{start: false, inventory: true}}\n" for at in range(count))
    chapters = "".join(
        f'{{chapter "c{at}"}}\n{{lock "Lock {at}" code "1" set game:k{at} = true}}\nOpen.\n{{endlock}}\n'
        f'{{choice "On" to c{at + 1}.md if game:k{at}}}\n[Map](start.md)\n'
        for at in range(count)
    )
    return {
        "story.yaml": f"notebook: _notes.md\nvariables:\n{items}",
        "_notes.md": "".join(f"{{if game:k{at}}}\nKey {at}.\n{{endif}}\n" for at in range(count)),
        "start.md": f'[Go](c0.md)\n{chapters}{{chapter "c{count}"}}\nThe end.',
    }


def calls_to_print(project, files):
    with cProfile.Profile() as profile:
        run = run_print(project, files)
    assert run.status == 0, run.stderr
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("story", [with_rules, with_prizes])
@pytest.mark.sweep
def test_printing_is_linear(project, story):
    calls_to_print(project, story(2))  # Compiles the templates.
    small, middling, large = (calls_to_print(project, story(count)) for count in (15, 30, 60))
    assert large - middling < 2.1 * (middling - small)
