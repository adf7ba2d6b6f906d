"""Reads each sentence of `ssg check` as an author would, and tests it against the naive search.

A sentence that is not known here fails, so no new wording goes untested.
"""

import json
import re
from collections import Counter

from ssg.content import operations
from ssg.elements.commands import Note

_NAME = r'game:[\w:]+|BEFORE\(game:\w+\)|VISITS\("[^"]+"\)'
_VALUE = r'true|false|-?[\d.]+|"[^"]*"'
_NOUNS = {"choice": ("choice", "return", "fork-option", "spot"), "branch": ("branch", "forking-branch")}
# The comparison of findings has tested these.
_TESTED_AS_FINDINGS = re.compile(
    r"No route reaches a winning ending|A reader (can|who goes)|From here on only|Failing “"
    r"|On every route, the step|This (story|chapter) (has|marks)|This cannot be calculated"
    r"|Nobody sees the text"
)
_UNWRITTEN = {"stretch", "conversation", "passage", "spot-passage", "reply", "continue", "landmark", "tally"}
_SENTENCES, _CLAUSES = [], []


def _reads(table, pattern):
    def add(test):
        table.append((re.compile(pattern), test))
        return test

    return add


class Claims:
    """`ask` calls a function of what naive.js returned for the story."""

    def __init__(self, story, naive, ask):
        self.story, self.naive, self.ask = story, naive, ask
        self.nodes = {(id, node.index): node for id, one in story.chapters.items() for node in one.nodes}
        self.tested = Counter()

    def test(self, finding):
        found = finding.diagnostic
        self.route = finding.route
        for place, message, cure in filter(None, [(found.place, found.message, found.cure), found.cause]):
            try:
                self._test(place, message, cure)
            except AssertionError as error:
                error.add_note(f"{self.story.where(place)}: {message} = {cure}")
                raise

    def _test(self, place, message, cure):
        self.place = place
        message = re.sub(r'HAS\((game:\w+); "(\w+)"\)', r"\1:\2", message)
        self.tags = [
            at
            for at, node in self.nodes.items()
            if node.place == place and node.type not in _UNWRITTEN and not isinstance(node, Note)
        ]
        if scope := re.match(r"Where “(.+?)” includes it(?: \(time (\d+) of (\d+)\))?, (.)", message):
            self.tags = [at for at in self.tags if at[0] == scope[1]]
            assert len(self.tags) == int(scope[3] or 1)
            self.tags = [self.tags[int(scope[2] or 1) - 1]]
            message = scope[4].upper() + message[scope.end() :]
        self.taken = self.naive["taken"]
        if scope := re.match(r"Without Previous or Contents, (.)", message):
            self.taken, message = self.naive["takenInOrder"], scope[1].upper() + message[scope.end() :]
        for sentence in re.split(r"(?<=\.) (?=[A-Z])", message):
            if not _TESTED_AS_FINDINGS.match(sentence):
                self._by(_SENTENCES, sentence.removesuffix("."))
        for where in re.findall(r"The set at (.+?) might help, but never happens", cure):
            self.tested["never happens"] += 1
            changes = [(at, one) for at in self.at(where) for one in self.nodes[at].assignments]
            ran = [one for at, one in changes if self.has_run(at, [one])]
            assert any(one not in ran for _, one in changes)
        for label, where in re.findall(r"“(.*)” \((.+?)\) leads here, but is never open", cure):
            self.tested["never open"] += 1
            assert not any(self.is_offered(at) for at in self.at(where) if self.nodes[at].label == label)

    def _by(self, table, words):
        for pattern, test in table:
            if match := pattern.fullmatch(words):
                self.tested[test.__name__] += 1
                return test(self, *match.groups())
        raise AssertionError(f"Nothing tests these words: {words}")

    def at(self, where):
        return [at for at, node in self.nodes.items() if self.story.where(node.place) == where]

    def fact(self, name):
        name = re.sub(r"BEFORE\(game:(.*)\)", rf"before:{self.tags[0][0]}:\1", name)
        return re.sub(r'VISITS\("(.*)"\)', r"visits:\1", name)

    def is_shown(self, at):
        return at[0] in self.naive["seen"] and self.naive["seen"][at[0]][at[1]]

    def is_offered(self, at):
        return f"{at[0]} {at[1]}" in self.naive["offered"]

    def has_run(self, at, assignments=None):
        ran = self.naive["assigned"].get(f"{at[0]} {at[1]}", [])
        return any(one in ran for one in assignments or self.nodes[at].assignments)

    def values(self, formula):
        """What it comes to wherever the tag's condition is looked at. None where it has no value."""
        values = [value for at in self.tags for value in self.ask("valuesAt", *at, formula)]
        assert values, "No reader comes to it."
        return values

    def setters(self, fact):
        return [at for at, node in self.nodes.items() if fact in node.changed]

    def depends_on_the_tag(self, at):
        """Whether a chain of passages, ways and conditions leads from the tag to a node or a chapter."""
        met, pending = set(), [at]
        while pending:
            id, index = at = pending.pop()
            if at in met:
                continue
            met.add(at)
            if index is None:
                pending += [
                    way
                    for way, node in self.nodes.items()
                    if node.target == id and id not in self.naive["seen"]
                ]
                continue
            node = self.nodes[at]
            pending += [(id, node.rules.get("of", node.inside)), (id, node.rules.get("after", index))]
            if index in self.story.chapters[id].resolution.gated:
                pending += [
                    one for one, other in self.nodes.items() if one[0] == id and other.type == "puzzle"
                ]
            for name, subject, *_ in (step for tree in node.formulas for step in operations(tree)):
                if name in ("get", "EXISTS"):
                    pending += self.setters(subject)
                elif name == "VISITED":
                    pending.append((subject, None))
                elif name in ("SOLVED", "FAILED"):
                    pending += [one for one, other in self.nodes.items() if other.result_name == subject]
        return not met.isdisjoint(self.tags)

    @_reads(_SENTENCES, r"No route reaches this chapter")
    def unreached(self):
        [id] = [id for id, chapter in self.story.chapters.items() if chapter.start == self.place]
        assert id not in self.naive["seen"]

    @_reads(
        _SENTENCES, r"(?:No route ever shows this|This) (choice|branch)(?:(?: never shows)?, because (.*))?"
    )
    def never_shows(self, noun, reason):
        assert all(self.nodes[at].type in _NOUNS[noun] and not self.is_shown(at) for at in self.tags)
        assert self.tags or not reason
        self.because(reason)

    @_reads(_SENTENCES, r"This choice never opens, because (.*)")
    def never_opens(self, reason):
        assert all(self.nodes[at].type in _NOUNS["choice"] and not self.is_offered(at) for at in self.tags)
        self.because(reason)

    @_reads(_SENTENCES, r"Nobody can (?:solve|know the answer to) this puzzle, because (.*)")
    def unsolvable(self, reason):
        assert not any(self.naive["solvable"].get(f"{id} {index}") for id, index in self.tags)
        self.because(reason)

    @_reads(_SENTENCES, r"No reader can ever take “.*”")
    @_reads(_SENTENCES, r"The timer never moves a reader")
    def never_taken(self):
        assert self.tags and not any(f"{id} {index}" in self.taken for id, index in self.tags)

    @_reads(_SENTENCES, r"No reader can go on from this chapter to the next")
    def no_next(self):
        self.tags = [at for at in self.tags if self.nodes[at].rules.get("next")]
        self.never_taken()

    @_reads(
        _SENTENCES, r"(?:No route ever takes this \{goto\}|This rule never moves a reader)(?:, because (.*))?"
    )
    def never_sends(self, reason):
        self.never_taken()
        self.because(reason)

    @_reads(_SENTENCES, r"No route gets past this (?:fork|\{goto\})")
    def stops(self):
        for id, index in (at for at in self.tags if self.nodes[at].type in ("fork", "goto", "later")):
            assert self.nodes[id, index].type != "goto" or id not in self.naive["read"]
            assert not self.ask("getsPast", id, index)

    @_reads(_SENTENCES, r"No route ever shows the passage of “.*”")
    def passage_never_shows(self):
        assert not any(self.is_shown((at[0], self.nodes[at].passage.index)) for at in self.tags)

    @_reads(
        _SENTENCES,
        r"The \{set\} below it \((.*)\) (changes|has its turn to change) (\S+) before any of this text shows",
    )
    def set_below(self, where, does, fact):
        sets = [at for at in self.at(where) if fact in self.nodes[at].changed]
        below = [at for at in sets if any(at[0] == id and at[1] > index for id, index in self.tags)]
        assert below and (does != "changes" or any(map(self.has_run, below)))

    @_reads(_SENTENCES, r"A visit counts only once the reader has left the chapter")
    def own_visit(self):
        asked = [step for at in self.tags for step in operations(self.ask("conditionOf", *at))]
        assert any(one in asked for id, _ in self.tags for one in (["VISITED", id], ["get", f"visits:{id}"]))

    @_reads(_SENTENCES, r"(At that point|Before that step) (.*)")
    def quoted_values(self, when, values):
        facts = self.ask("factsAfter", self.route.raw[: None if when == "At that point" else -1])
        for words in values.split(", "):
            fact, _, value = words.removesuffix(" has no value").partition(" = ")
            assert facts.get(fact) == (json.loads(value) if value else None)

    @_reads(
        _SENTENCES,
        r"This stays shut for a reader who gets stuck in “(.*)” while (\S+) (?:is (.*)|has no value)",
    )
    def stays_shut(self, id, fact, value):
        assert f"stuck {id}" in self.ask("replay", self.route.raw)
        assert self.ask("factsAfter", self.route.raw).get(fact) == (value and json.loads(value))
        assert self.tags and not any(self.ask("holdsAfter", self.route.raw, *at) for at in self.tags)
        self.lacking = fact

    @_reads(_SENTENCES, r"They have no way to (.*), where that could change")
    def no_way_back(self, listed):
        sources = set(re.findall(r"“(.*?)”", listed))
        assert sources <= {id for id, _ in self.setters(self.lacking)} & self.naive["seen"].keys()
        assert sources.isdisjoint(self.ask("chaptersAfter", self.route.raw))

    @_reads(_SENTENCES, r"No way leads here from (.*), where that could change")
    def no_way_here(self, listed):
        for source in re.findall(r"“(.*?)”", listed):
            assert source in self.naive["seen"]
            assert {id for id, _ in self.tags}.isdisjoint([source, *self.ask("chaptersAfter", source)])

    def because(self, reason):
        for clause in reason.split(", and ") if reason else ():
            self._by(_CLAUSES, clause)

    @_reads(_SENTENCES, r"That is because (.*)")
    def further_reason(self, reason):
        self.because(reason)

    @_reads(_CLAUSES, r"later spots (always cover it|cover it whenever its condition holds)")
    def covered(self, when):
        for spot in map(self.nodes.get, self.tags):
            assert True not in self.values(spot.uncovered if when == "always cover it" else spot.test)
            assert spot.test == spot.uncovered or True in self.values(spot.test[1])

    @_reads(_SENTENCES, r"It lies under (.*)")
    def covers(self, listed):
        for label in re.findall(r"“(.*?)”", listed):
            assert any(
                at[0] == own[0] and at > own and self.is_shown(at) and node.area.meets(self.nodes[own].area)
                for at, node in self.nodes.items()
                for own in self.tags
                if node.label == label
            )

    @_reads(_CLAUSES, r"its condition never holds here")
    def never_holds(self):
        tests = {json.dumps(self.ask("conditionOf", *at)) for at in self.tags}
        assert all(True not in self.values(json.loads(test)) for test in tests)

    @_reads(_CLAUSES, r"an earlier branch always shows instead")
    def earlier_branch(self):
        for id, index in self.tags:
            earlier = []
            while (index := self.nodes[id, index].after) is not None:
                earlier.append(set(self.ask("valuesAt", id, index, self.nodes[id, index].test)))
            assert any(values <= {True} for values in earlier)

    @_reads(_CLAUSES, r"nothing sets (game:[\w:]+(?: or game:[\w:]+)*)")
    def nothing_sets(self, names):
        assert not any(map(self.setters, names.split(" or ")))

    @_reads(_CLAUSES, rf"nothing sets (game:[\w:]+) to ({_VALUE})")
    def nothing_sets_to(self, fact, value):
        value = json.loads(value)
        assert value not in self.ask("valuesOf", fact)
        changes = [one for at in self.setters(fact) for one in self.nodes[at].assignments]
        assert {"fact": fact, "value": value} not in changes

    @_reads(_CLAUSES, r"what sets (game:[\w:]+) lies behind it")
    def behind(self, fact):
        assert self.setters(fact) and fact not in self.naive["changed"]
        assert all(map(self.depends_on_the_tag, self.setters(fact)))

    @_reads(
        _CLAUSES,
        rf"what could (?:set|change|make) (game:[\w:]+) (to|from|high|low) (?:{_VALUE}|enough)"
        " lies behind it",
    )
    def partly_behind(self, fact, _):
        def waits(at):
            changes = [one for one in self.nodes[at].assignments if one["fact"] == fact]
            return not all(self.has_run(at, [one]) for one in changes or [None]) and self.depends_on_the_tag(
                at
            )

        assert any(map(waits, self.setters(fact)))
        # No assignment that does run makes the condition true, anywhere in the story.
        tests = [step for at in self.tags for step in self.ask("partsAbout", *at, fact)]
        assert any(not self.ask("everTurns", test) for test in tests)

    @_reads(_CLAUSES, r"“(.*)” lies behind it")
    def named_behind(self, name):
        if name in self.story.chapters:
            assert name not in self.naive["seen"] and self.depends_on_the_tag((name, None))
        else:
            named = [at for at, node in self.nodes.items() if node.result_name == name]
            assert named and all(map(self.depends_on_the_tag, named))
            assert not any(self.nodes[at].rules["key"] in self.naive["opened"] for at in named)

    @_reads(_CLAUSES, r'(VISITED|SOLVED|FAILED)\("(.*)"\) is always (true|false) here')
    def always_answers(self, question, name, answer):
        assert set(self.values([question, name])) == {answer == "true"}

    @_reads(_CLAUSES, rf"({_NAME}) is always ((?:{_VALUE})(?: or (?:{_VALUE}))*) here(, if it has a value)?")
    def always(self, name, values, may_lack):
        named = {json.loads(value) for value in values.split(" or ")}
        assert set(self.values(["get", self.fact(name)])) == named | ({None} if may_lack else set())

    @_reads(_CLAUSES, rf"({_NAME}) can be at most (\S+) here")
    def at_most(self, name, bound):
        assert max(set(self.values(["get", self.fact(name)])) - {None}) == float(bound)

    @_reads(_CLAUSES, rf"({_NAME}) is always at least (\S+) here(, if it has a value)?")
    def at_least(self, name, bound, may_lack):
        values = set(self.values(["get", self.fact(name)]))
        assert (min(values - {None}), None in values) == (float(bound), bool(may_lack))

    @_reads(_CLAUSES, rf"({_NAME}) never has a value here")
    def no_value(self, name):
        assert set(self.values(["get", self.fact(name)])) == {None}

    @_reads(_CLAUSES, rf"({_NAME}) never has such a value here")
    def no_such_value(self, name):
        tests = [step for at in self.tags for step in self.ask("partsAbout", *at, self.fact(name))]
        assert any(True not in self.values(test) for test in tests)
