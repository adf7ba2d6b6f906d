"""The page's own engine, run without a browser. Games, moves and saves pass as JSON."""

import json
from functools import cache

from py_mini_racer import MiniRacer

from ssg.diagnostics import Report
from ssg.model import Story
from ssg.render.linker import link
from ssg.render.rules import chapter_rules, story_rules
from ssg.render.script_modules import RUNTIME
from support.stages import load

_MODULES = tuple(sorted(f"engine/{path.stem}" for path in (RUNTIME / "engine").glob("*.js")))

# Plain puzzles and reveals count as solved, so that whatever they hide is on show.
_HOST = """(rules, chapters, seed) => {
  enforceFootprints();
  const story = { ...rules, chapter: (id) => chapters[id] };
  const random = () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let bits = Math.imul(seed ^ (seed >>> 15), seed | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
  const chance = (roll) => roll.sample(random);
  const stepOf = (state, move) => (source) => play(story, state, move, source);
  const gameAt = (state) => state && { state, past: [], round: 1 };
  return {
    begin: () => gameAt(begin(story, chance)),
    try_to_begin: () => gameAt(outcomeOf((source) => begin(story, source), chance).state),
    moves: (game) => allMoves(sceneOf(story, game.state, () => ({ solved: true }))),
    step(game, move) {
      const step = (source) => takeStep(story, game.state, move, source);
      const { state: taken, rolls, failure = null } = outcomeOf(step, chance);
      return { game: taken ? withStep(game, taken.state, taken.moved) : game, rolls, failure };
    },
    asks_number: (game, { node }) => "decimals" in chapters[game.state.chapter].nodes[node],
    back: withoutStep,
    outcomes: (game, move) => [...outcomesOf(stepOf(game.state, move))],
    samples: (game, move, count) =>
      Array.from({ length: count }, () => outcomeOf(stepOf(game.state, move), chance)),
    save: (game) => toSave(story, game, "2000-01-01T00:00:00.000Z"),
    fault: (save) => faultOf(story, save),
    load: (save) => fromSave(story, save, chance),
  };
}"""


def rules_with_ways_back(chapter):
    """As readers get them, and with what the footprint of a `return` has to declare."""
    rules = chapter_rules(chapter)
    for node in rules["nodes"]:
        node |= {"sends": chapter.resolution.returns_to} if node["type"] == "return" else {}
    return rules


def engine_script(source, seed=0, additions=""):
    """An expression for an object with the functions of `_HOST`, playing a story or the one in a folder."""
    story = source
    if not isinstance(source, Story):
        report = Report()
        story = load(source, report).story
        assert not report.fails(), list(report)
    chapters = {name: rules_with_ways_back(chapter) for name, chapter in story.chapters.items()}
    host = f"(eval({json.dumps(additions)}), {_HOST})" if additions else _HOST
    return f"{link(_MODULES, host)}(...{json.dumps([story_rules(story), chapters, seed])})"


@cache
def _context():
    context = MiniRacer()
    context.eval("var engines = []")
    return context


class Engine:
    """Has each function of `_HOST` as a method. The seed decides its rolls."""

    def __init__(self, source, seed=0, additions=""):
        self._index = _context().eval(f"engines.push({engine_script(source, seed, additions)})") - 1

    def __getattr__(self, name):
        def call(*arguments):
            result = f"engines[{self._index}].{name}(...{json.dumps(arguments)})"
            return json.loads(_context().eval(f"JSON.stringify({result} ?? null)"))

        return call
