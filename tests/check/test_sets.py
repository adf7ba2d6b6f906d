"""The decision diagrams must behave as plain sets of states do, and equal sets must be the same node."""

import json
import random
from itertools import product

import pytest
from py_mini_racer import MiniRacer

from ssg.render.linker import link

# The middle fact has enough values for the short cuts that long lists of codes get.
SIZES = (3, 50, 2)
STATES = list(product(*map(range, SIZES)))
HELPERS = """({
  union, intersect, without, collectGarbage,
  setOf: (states) => states.reduce((all, state) =>
    union(all, state.reduceRight((below, code, level) => having(level, [code], below), ALL)), NONE),
  holds: (set, states) => states.map((state) => includes(set, (level) => state[level])),
  keep: (sets) => hold(sets).length,
  count: (set) => Math.round(2 ** stateCounter(() => false)(set)),
  forget: (set, level) => forgetting([level])(set),
  recode: (set, level, after) => recoding(level, (code) => after[code])(set),
  unrecode: (set, level, after) => unrecoding(level, after)(set),
  oneOf,
})"""


class Store(MiniRacer):
    def __init__(self):
        super().__init__()
        self.eval(f"var helpers = {link(('../explorer/sets/operations',), HELPERS)}")

    def do(self, name, *given):
        return json.loads(self.eval(f"JSON.stringify(helpers.{name}(...{json.dumps(given)}))"))

    def set_of(self, states):
        return self.do("setOf", list(states))

    def states_in(self, node):
        return {state for state, is_in in zip(STATES, self.do("holds", node, STATES), strict=True) if is_in}


@pytest.fixture
def store():
    with Store() as one:
        yield one


def samples(sizes=(0, 1, 3, 12, 60, 150, 280)):
    chance = random.Random(1)
    return [set(chance.sample(STATES, size)) for size in sizes]


@pytest.mark.parametrize(
    ("name", "plain"), [("union", set.union), ("intersect", set.intersection), ("without", set.difference)]
)
def test_two_sets_combine_as_plain_ones_do(store, name, plain):
    sets = [(states, store.set_of(states)) for states in samples()]
    for (first, a), (second, b) in product(sets, repeat=2):
        assert store.do(name, a, b) == store.set_of(plain(first, second))


def test_a_set_has_just_its_own_states_and_can_count_and_pick_them(store):
    for states in samples()[1:]:
        node = store.set_of(states)
        assert (store.states_in(node), store.do("count", node)) == (states, len(states))
        [picked] = store.states_in(store.do("oneOf", node))
        assert picked in states


@pytest.mark.parametrize("level", range(len(SIZES)))
def test_one_fact_can_be_forgotten_or_changed_forwards_and_backwards(store, level):
    chance, codes = random.Random(level), range(SIZES[level])
    after = [sorted(chance.sample(codes, 1 + code % 2)) for code in codes]

    def changed(state, codes):
        return {(*state[:level], code, *state[level + 1 :]) for code in codes}

    for states in samples((1, 12, 150)):
        node = store.set_of(states)
        forgotten = {other for state in states for other in changed(state, codes)}
        later = {other for state in states for other in changed(state, after[state[level]])}
        earlier = {state for state in STATES if changed(state, after[state[level]]) & states}
        assert store.states_in(store.do("forget", node, level)) == forgotten
        assert store.do("recode", node, level, after) == store.set_of(later)
        assert store.do("unrecode", node, level, after) == store.set_of(earlier)


def test_held_sets_stay_the_same_nodes_while_the_store_grows_and_is_collected(store):
    sets = samples((150,) * 16)
    nodes = list(map(store.set_of, sets))
    assert [store.set_of(sorted(states)) for states in sets] == nodes
    store.do("keep", nodes[::2])
    assert store.do("collectGarbage")
    assert [store.set_of(sorted(states)) for states in sets][::2] == nodes[::2]
    assert list(map(store.states_in, nodes[::2])) == sets[::2]
