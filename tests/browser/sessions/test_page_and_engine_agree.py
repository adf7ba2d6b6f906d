"""At every step of a random game, the moves that `ssg check` would try are those that a pointer can make."""

import json
import random
import re
from pathlib import Path

import pytest
from py_mini_racer import MiniRacer
from support import generated
from support.generated_additions import generate_with_additions
from support.generated_pages import generate_book, generate_crowded_story
from support.naive import story_in
from support.reader import arrange
from support.sessions import seeds

from ssg.check.rules import rules_to_explore
from ssg.render.linker import link

POINTER = Path(generated.__file__).with_name("pointer_moves.js").read_text("utf-8").rstrip(";\n")
# Plain puzzles and reveals are as the reader has left them. Time running out is nothing that a pointer does.
EXPLORER = """(rules, chapters, state, plain) => {
  const story = { ...rules, chapter: (id) => chapters[id] };
  const scene = sceneOf(story, state, (node) => plain[node.key] ?? undefined);
  return allMoves(scene)
    .filter(({ node }) => scene.nodes[node].type !== "timer")
    .flatMap((move) => withTries(scene.nodes[move.node], [move]));
}"""
LOOK = """nodes => ({
  plain: Object.fromEntries(nodes.filter(node => node.key).map(({key}) => [key, pointer.plainResult(key)])),
  controls: nodes.map(({type}, index) => {
    const control = pointer.controlOf(type, index);
    const root = control?.closest("[data-node]");
    const keys = [...root?.querySelectorAll(":scope > * > .keypad [data-key]") ?? []];
    return pointer.reach(control) && {
      keys: keys.map(key => key.textContent),
      options: [...control.options ?? []].map(option => option.value),
      room: control.maxLength,
    };
  }),
})"""
OPENERS = ("puzzle", "reveal", "spot")


@pytest.fixture(scope="module")
def moves_of():
    with MiniRacer() as v8:
        v8.eval(f"var movesOf = {link(('../explorer/explorer',), EXPLORER)}")
        yield lambda *given: json.loads(v8.eval(f"JSON.stringify(movesOf(...{json.dumps(given)}))"))


class Game:
    def __init__(self, page, story, moves_of, seed):
        self.page, self.story, self.moves_of = page, story, moves_of
        self.rules, self.chapters = rules_to_explore(story)
        self.chance = random.Random(seed)
        self.made = []
        page.evaluate(POINTER)

    def save(self):
        """A game that has nothing to remember yet is not saved."""
        return self.page.evaluate("pointer.save()") or {
            "chapter": self.rules["start"],
            "facts": {},
            "past": [],
        }

    def step(self):
        """Compares what is on offer, and makes one move. False if there is none."""
        save = self.save()
        self.facts, self.nodes = save["facts"], self.chapters[save["chapter"]]["nodes"]
        self.written = self.story.chapters[save["chapter"]].nodes
        seen = self.page.evaluate(LOOK, self.nodes)
        self.controls = seen["controls"]
        state = {"chapter": save["chapter"], "facts": self.facts}
        moves = self.moves_of(self.rules, self.chapters, state, seen["plain"])
        plain = [index for index in self.pressable() if self.is_plain(index)]
        by_pointer = {
            (index, result)
            for index in self.pressable()
            if index not in plain
            for result in self.results(index)
        }
        assert {(move["node"], move.get("correct")) for move in moves} == by_pointer, (state, self.made)
        for move in (one for one in moves if "value" in one):
            assert self.can_enter(move["node"], move["value"]), move

        moves += [{"node": index, "correct": True} for index in plain]
        if not moves:
            return False
        index = self.chance.choice(sorted({move["node"] for move in moves}))
        move = self.chance.choice([one for one in moves if one["node"] == index])
        self.made.append((save["chapter"], self.written[index].label, move))
        self.make(move)
        if index not in plain:
            self.assert_made(move, save)
        return True

    def pressable(self):
        return [index for index, control in enumerate(self.controls) if control]

    def is_plain(self, index):
        return self.nodes[index]["type"] in OPENERS and not self.nodes[index].get("game")

    def results(self, index):
        """A wrong check is a move only if something comes of it."""
        node = self.nodes[index]
        if node["type"] != "puzzle":
            return [None]
        return [True] * (self.answer(index) is not None) + [False] * bool(
            node.get("once") or node.get("fail")
        )

    def answer(self, index):
        """What to type, or the keys to press, going by the values that the reader is shown."""
        puzzle, keys = self.written[index], self.controls[index]["keys"]
        if puzzle.kind != "lock":
            return puzzle.board.answer
        if any(fact not in self.facts for fact in puzzle.board.values):
            return None
        code = re.sub(r"\{(game:\w+)\}", lambda found: str(self.facts[found[1]]), puzzle.board.answer[0])
        if puzzle.board.script != "keypad":
            return code
        presses = [key for word in code.split() for key in ([word] if word in keys else word)]
        return presses if set(presses) <= set(keys) else None

    def can_enter(self, index, value):
        options, room = self.controls[index]["options"], self.controls[index]["room"]
        return value in options if options else 0 < len(str(value).encode("utf-16-le")) // 2 <= room

    def make(self, move):
        index, node = move["node"], self.nodes[move["node"]]
        root = self.page.locator(f'[data-stage] [data-node="{index}"]')
        if node["type"] == "puzzle":
            self.fill_in(root, index, move["correct"])
        if self.controls[index]["options"]:
            root.locator("select").select_option(move["value"])
            return
        self.page.mouse.click(
            *self.page.evaluate("given => pointer.reach(pointer.controlOf(...given))", [node["type"], index])
        )
        if node["type"] in ("ask", "any-number"):
            move.setdefault("value", self.rules["variables"][node["fact"]].get("max"))
            self.page.keyboard.insert_text(str(move["value"]))
            self.page.keyboard.press("Tab")

    def fill_in(self, root, index, is_correct):
        answer, keys = self.answer(index), self.controls[index]["keys"]
        if keys:
            # No code here is the first key over and over.
            presses = answer if is_correct else [keys[0]] * max(12, len(answer or ()))
            root.evaluate(
                "(root, at) => at.forEach(one => root.querySelectorAll('[data-key]')[one].click())",
                [keys.index(key) for key in presses],
            )
        elif self.written[index].kind == "lock":
            root.locator("[data-answer]").first.fill(answer if is_correct else "9" * 12)
        elif is_correct:
            arrange(root, answer)

    def assert_made(self, move, before):
        """It is a step, unless it cannot be calculated or is the answer that was there already."""
        node, after = self.nodes[move["node"]], self.save()
        if "value" in move and self.facts.get(node["fact"]) == move["value"]:
            return
        if len(after["past"]) == len(before["past"]):
            assert self.page.get_by_text("could not calculate").count(), self.made
            self.page.reload()
            self.page.evaluate(POINTER)
        elif "correct" in move:
            assert after["facts"].get(f"result:{node['key']}", {}).get("solved", False) == move["correct"], (
                self.made
            )


def play(project, read, moves_of, files, seed, steps):
    # What a reader can know is the author's word, and nothing that the page holds them to.
    texts = {
        name: re.sub(r"\{knowable .*\n", "", text) for name, text in files.items() if isinstance(text, str)
    }
    page = read(files | texts | {"story.yaml": f"{files['story.yaml']}\nautostart: true\n"})
    game = Game(page, story_in(project.content), moves_of, seed)
    while len(game.made) < steps and game.step():
        pass
    assert game.made


@pytest.mark.parametrize("seed", seeds(plain=1, sweep=6))
def test_spots_keypads_labels_and_questions(project, read, moves_of, seed):
    play(project, read, moves_of, generate_crowded_story(seed), seed, steps=25)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(6))
def test_decisions_lists_and_kept_text(project, read, moves_of, seed):
    play(project, read, moves_of, generate_with_additions(seed), seed, steps=15)


GENERATORS = (
    generated.generate_room,
    generated.generate_conversation,
    generated.generate_tricky_story,
    generated.generate_story,
    generated.generate_open_story,
    generate_book,
)


@pytest.mark.parametrize("seed", seeds(plain=1, sweep=12))
def test_every_other_kind_of_story(project, read, moves_of, seed):
    files = GENERATORS[seed % len(GENERATORS)](seed // len(GENERATORS))
    play(project, read, moves_of, files, seed, steps=15)
