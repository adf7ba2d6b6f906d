"""Sound stories, the slips that an author can make in one, and what the first finding must then be about."""

import json
import random
import re
from typing import NamedTuple

from ssg.content import operations

_SET = re.compile(
    r'(?: fail)? ?\bset (game:\w+) [-+]?= (?:"[^"]*"|\w+\([^)]*\)|[\w.:]+)(?= set| fail| id| once| if|\})'
)
_LONE_SET = re.compile(r"\{set (game:\w+) [^}]*\}")
_PRICE = re.compile(r"(game:\w+) >=? (\d+)")
_WAY = re.compile(r"(?:\]\(|(?<!from) to |\{goto )([\w-]+)\.md")


class Slip(NamedTuple):
    kind: str
    file: str
    line: int
    subject: str
    """The variable whose set is gone or whose price has risen, or the chapter that the link led to."""
    text: str
    """The whole file, with the slip in it."""


def slips_in(files, seed):
    """Every place where one can be made. The seed decides how high a price goes, and where a link points."""
    pick = random.Random(seed).choice
    texts = {name: text for name, text in files.items() if name.endswith(".md")}
    chapters = sorted({way[1] for text in texts.values() for way in _WAY.finditer(text)})
    for file, text in texts.items():
        edits = [("set", one[1], one.span(), "") for one in _LONE_SET.finditer(text)]
        edits += [
            ("set", one[1], one.span(), "") for one in _SET.finditer(text) if text[one.start() - 1] != "{"
        ]
        edits += [
            ("price", one[1], one.span(2), str(int(one[2]) + pick((1, 7, 90))))
            for one in _PRICE.finditer(text)
        ]
        for way in _WAY.finditer(text):
            if others := [id for id in chapters if id != way[1]]:
                edits.append(("link", way[1], way.span(1), pick(others)))
        for kind, subject, (start, end), new in edits:
            yield Slip(kind, file, text.count("\n", 0, start) + 1, subject, text[:start] + new + text[end:])


def is_named(slip, story, headline):
    """Whether a headline points at the slip, or at a condition that asks for what the slip took away.

    That is the variable of a deleted set. For a link it is the chapter that it led to, or anything set there.
    """
    place = headline.place
    clues = [one for node in story.nodes if node.place == place for one in getattr(node, "knowable", ())]
    tags = [place] * all(place != chapter.start for chapter in story.chapters.values()) + [
        one.place for one in clues
    ]
    if f"{slip.file}, line {slip.line}" in map(story.where, tags):
        return True
    lost = {slip.subject} if slip.kind != "price" else set()
    if slip.kind == "link":
        former = story.chapters[slip.subject]
        if place == former.start and headline.message.startswith("No route reaches"):
            return True
        lost |= {name for node in former.nodes for name in (*node.changed, node.result_name)}
    pages = (*story.chapters.values(), *story.side_pages.values())
    conditions = []
    for nodes in (page.nodes for page in pages):
        for node in (node for node in nodes if node.place == place):
            conditions += [node.test, *(node.formulas if node.type == "puzzle" else ())]
            while (earlier := node.rules.get("after")) is not None:
                conditions.append((node := nodes[earlier]).test)
    return any(step[1] in lost for one in conditions for step in operations(one) if isinstance(step[1], str))


def generate_sound_story(seed):
    """Rooms that open off each other. What a door needs is always in a room that was there before it."""
    return _CarefulAuthor(seed).files()


class _CarefulAuthor:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.settings = {"id": f"sound-{seed}", "variables": {}}
        self.rooms, self.forks, self.notes = {"start": []}, {"start": []}, []
        self.purse, self.count = 0, 0

    def files(self):
        names = self.random.sample(
            ("attic", "barn", "cellar", "dock", "mill", "tower", "yard"), self.pick((2, 3, 4))
        )
        for name in names:
            self.add_room(name, self.pick(list(self.rooms)[-2:]))
        self.rooms[names[-1]].append(self.door("home", self.lock()))
        files = {"home.md": "---\nending: win\n---\nHome.\n"}
        if self.random.random() < 0.4:
            self.rooms[self.pick(list(self.rooms))].append('{choice "Give up" to lost.md}')
            files["lost.md"] = "---\nending: lose\n---\nLost.\n"
        if self.random.random() < 0.2:
            self.settings["timer"] = {"minutes": 5, "to": "late.md"}
            files["late.md"] = "---\nending: lose\n---\nLate.\n"
        if self.notes and self.random.random() < 0.3:
            files["_aside.md"] = f"{{if {self.pick(self.notes)}}}\nYou feel ready.\n{{endif}}\n"
            for name in names[-2:]:
                self.rooms[name].append("{include _aside.md}")
        for name, blocks in self.rooms.items():
            files[f"{name}.md"] = "\n\n".join([f"# The {name}", *self.forks[name], *blocks]) + "\n"
        yaml = "".join(f"{key}: {json.dumps(value)}\n" for key, value in self.settings.items() if value)
        return files | {"story.yaml": yaml}

    def name(self, word):
        self.count += 1
        return f"{word}{self.count}"

    def declare(self, word, **declaration):
        name = self.name(word)
        self.settings["variables"][name] = declaration
        return f"game:{name}"

    def add_room(self, name, parent):
        condition = self.lock() if self.random.random() < 0.75 else None
        self.rooms[parent].append(self.door(name, condition))
        self.rooms[name], self.forks[name] = [f"[Back]({parent}.md)"], []

    def door(self, to, condition):
        if condition is None:
            return self.pick((f"[To the {to}]({to}.md)", f'{{choice "To the {to}" to {to}.md}}'))
        self.notes.append(condition)
        way = f"[To the {to}]({to}.md)"
        doors = [
            f'{{choice "To the {to}" to {to}.md if {condition}}}',
            f'{{choice "To the {to}" to {to}.md if {condition} else "It is shut."}}',
            f"{{if {condition}}}\n{way}\n{{endif}}",
            f'{{lock "The {to} door" code "7"}}\n{{knowable {condition}}}\n{way}\n{{endlock}}',
        ]
        return self.pick(doors)

    def lock(self):
        """Puts what a condition needs into the rooms so far, and gives the condition."""
        first = self.pick(
            (self.key, self.key, self.used_key, self.coins, self.coins, self.word, self.memory)
        )()
        return f"{first} and {self.key()}" if self.random.random() < 0.15 else first

    def give(self, change, once=False):
        room, label = self.pick(list(self.rooms)), self.name("Find ")
        givers = [
            f'{{reveal "{label}" set {change}}}\nIt is yours.\n{{endreveal}}',
            f'{{lock "{label}" code "3" set {change}}}\nIt is yours.\n{{endlock}}',
            f'{{choice "{label}" to {room}.md once set {change}}}',
            *[f"{{set {change}}}"] * (not once and room != "start"),
        ]
        if self.forks[room] or self.random.random() < 0.85:
            self.rooms[room].append(self.pick(givers))
        else:
            self.forks[room].append(f'{{fork}}\n{{option "{label}" once set {change}}}\nYes.\n{{endfork}}')

    def key(self):
        key = self.declare("key", start=False, inventory=True)
        self.give(f"{key} = true")
        return key

    def used_key(self):
        key, opened = self.declare("tool", start=False, inventory=True), self.declare("open", start=False)
        self.give(f"{key} = true", once=True)
        use = f'{{use "{self.name("Use ")}" item {key} set {key} = false set {opened} = true}}\n{{enduse}}'
        self.rooms[self.pick(list(self.rooms))].append(use)
        return opened

    def coins(self):
        start, gains = self.pick((0, 2, 20)), [self.pick((1, 5)) for _ in range(self.pick((1, 2)))]
        coins = self.declare("coins", start=start)
        for gain in gains:
            self.give(f"{coins} += {gain}", once=True)
        price = start + sum(gains)
        if self.random.random() < 0.5:
            return f"{coins} >= {price}"
        ticket, room = self.declare("ticket", start=False), self.pick(list(self.rooms))
        buying = f"if {coins} >= {price} set {coins} -= {price} set {ticket} = true"
        self.rooms[room].append(f'{{choice "{self.name("Buy ")}" to {room}.md {buying}}}')
        return ticket

    def word(self):
        word = self.declare("word", type="text", **self.pick(({}, {"start": "gull"})))
        self.give(f'{word} = "tern"')
        return f'{word} = "tern"'

    def memory(self):
        room, id = self.pick(list(self.rooms)), self.name("clue")
        if self.random.random() < 0.5:
            self.rooms[room].append(f'{{reveal "Read {id}" id "{id}"}}\nSo that is it.\n{{endreveal}}')
            return f'SOLVED("{id}")'
        self.rooms[room].append(f"[Look at {id}]({id}.md)")
        self.rooms[id], self.forks[id] = [f"[Back]({room}.md)"], []
        return f'VISITED("{id}")'
