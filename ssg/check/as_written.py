"""The facts behind lists and `BEFORE` have names that no author writes."""

import re
from collections.abc import Callable
from dataclasses import replace

from ssg.check.reasons import literal
from ssg.diagnostics import Cause, Diagnostic
from ssg.model import BEFORE, Story


def rewording_for(story: Story) -> Callable[[Diagnostic], Diagnostic]:
    names = {fact: one.label for fact, one in story.variables.items() if fact.startswith(BEFORE)}
    for variable in (one for one in story.settings.variables.values() if one.type == "list"):
        names |= {variable.member(one): f"HAS({variable.fact}; {literal(one)})" for one in variable.options}
    any_name = re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)")

    def reworded(text: str) -> str:
        return any_name.sub(lambda found: names[found[0]], text)

    def reword(found: Diagnostic) -> Diagnostic:
        cause = found.cause and Cause(
            found.cause.place, reworded(found.cause.message), reworded(found.cause.cure)
        )
        return replace(found, message=reworded(found.message), cure=reworded(found.cure), cause=cause)

    return reword
