"""Runs `ssg check` with an explorer that a test has changed."""

from ssg.check import explorer
from ssg.render.linker import link

NO_SELF_CHECK = ("this.needing(selfCheck.run()", "this.needing([]")


class AlteredScript:
    """Stands in for `explorer_script`. Each change is some text of the script, and what replaces it."""

    def __init__(self, changes):
        self.changes = changes

    def __call__(self):
        script = link(("../explorer/explorer",), "explore")
        for old, new in self.changes:
            if script.count(old) != 1:
                raise LookupError(old)
            script = script.replace(old, new)
        return script


def alter_explorer(monkeypatch, *changes):
    monkeypatch.setattr(explorer, "explorer_script", AlteredScript(changes))
