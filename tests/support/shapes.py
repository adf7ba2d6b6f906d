"""Stories of a real size, as files for `Project.write`. Each can be won and has no fault."""

import random
from itertools import pairwise

WIN = {"win.md": "---\nending: win\n---\nWon.\n"}
ENDINGS = WIN | {"lose.md": "---\nending: lose\n---\nLost.\n"}


def settings(variables):
    lines = "".join(f"  {name}: {value}\n" for name, value in variables.items())
    return {"story.yaml": f"id: shape\nautostart: true\nvariables:\n{lines}"}


def choice(label, to, needs=(), sets=()):
    condition = f" if {' and '.join(needs)}" if needs else ""
    return f'{{choice "{label}" to {to}.md{condition}{"".join(f" set game:{one}" for one in sets)}}}\n'


def hub(rooms=40):
    """Rooms in any order, with one thing to find in each."""
    hall = "".join(choice(f"Door {at}", f"room{at}") for at in range(rooms))
    hall += choice("Out", "win", [f"game:thing{at}" for at in range(rooms)])
    search = '{{reveal "Look" set game:thing{} = true}}\nThere.\n{{endreveal}}\n\n[Hall](start.md)\n'
    files = {f"room{at}.md": search.format(at) for at in range(rooms)}
    return settings({f"thing{at}": "false" for at in range(rooms)}) | files | {"start.md": hall} | WIN


def quiz(questions=30):
    question = '{{lock "Question {0}" code "{0}" once set game:marks += 1}}\nYes.\n{{endlock}}\n\n'
    page = "".join(map(question.format, range(questions)))
    page += choice("Hand in", "win", [f"game:marks >= {questions // 2}"]) + choice("Walk out", "lose")
    return settings({"marks": 0}) | {"start.md": page} | ENDINGS


def gated(locks=40):
    page = "".join(f'{{lock "Lock {at}" code "{at}"}}\nOpen.\n{{endlock}}\n\n' for at in range(locks))
    return {"story.yaml": "id: shape\ngated: true\n", "1.md": page, "2.md": "Through.\n"}


def stats(scenes=40):
    """Every choice trades one of five stats for another."""
    chance, names, files = random.Random(7), ["grit", "guile", "grace", "lore", "nerve"], {}
    for at in range(scenes):
        trades = [(*chance.sample(names, 2), chance.choice((5, 10))) for _ in range(3)]
        files[f"scene{at}.md" if at else "start.md"] = "".join(
            choice(f"Way {way}", f"scene{at + 1}", sets=[f"{gain} += {amount}", f"{loss} -= 5"])
            for way, (gain, loss, amount) in enumerate(trades)
        )
    last = "".join(choice(name, "win", [f"game:{name} >= 70"]) for name in names) + choice("Yield", "lose")
    variables = dict.fromkeys(names, "{type: percent, start: 50}")
    return settings(variables) | files | {f"scene{scenes}.md": last} | ENDINGS


def fights(foes=3):
    """Dice against skill, with luck to test and draughts to drink."""
    rolls = {"skill": "DICE(1; 6) + 6", "health": "DICE(2; 6) + 12", "luck": "DICE(1; 6) + 6"}
    start = "".join(f"{{set game:{name} = {roll}}}\n" for name, roll in rolls.items())
    files = {"start.md": start + choice("Set out", "foe0", sets=["foe = 12"])}
    alive, ahead = "game:health > 0", "game:mine > game:theirs"
    for at in range(foes):
        onward = f"foe{at + 1}" if at + 1 < foes else "win"
        files[f"foe{at}.md"] = (
            choice("Attack", f"round{at}", [alive, "game:foe > 0"])
            + choice("Drink", f"foe{at}", [alive, "game:draughts > 0"], ["draughts -= 1", "health += 4"])
            + choice("Go on", onward, [alive, "game:foe <= 0"], [f"foe = {14 + 2 * at}"])
            + choice("Die", "lose", ["game:health <= 0"])
        )
        lucky = ["foe -= IF(DICE(2; 6) <= game:luck; 2; -1)", "luck -= 1"]
        files[f"round{at}.md"] = (
            "{set game:mine = DICE(2; 6) + game:skill}\n{set game:theirs = DICE(2; 6) + 8}\n"
            f"{{set game:foe -= 2 if {ahead}}}\n{{set game:health -= 2 if game:mine < game:theirs}}\n"
            + choice("Again", f"foe{at}")
            + choice("Try your luck", f"foe{at}", [ahead, "game:luck > 0"], lucky)
        )
    return settings(dict.fromkeys([*rolls, "foe", "mine", "theirs"], 0) | {"draughts": 2}) | files | ENDINGS


def shop(gold="{type: number, start: 100, min: 0, max: 999}", wares=8):
    chance = random.Random(3)
    counter = choice("Work", "start", sets=["gold += 5"]) + choice("Leave", "cave")
    for at in range(wares):
        price, held = chance.randint(5, 40), f"game:ware{at}"
        buying = [f"gold -= {price}", f"ware{at} = true"]
        counter += choice(f"Buy {at}", "start", [f"game:gold >= {price}", f"not {held}"], buying)
        counter += choice(f"Sell {at}", "start", [held], [f"gold += {price // 2}", f"ware{at} = false"])
    cave = "".join(choice(f"Use {at}", "win", [f"game:ware{at}"]) for at in range(wares))
    variables = {"gold": gold} | {f"ware{at}": "false" for at in range(wares)}
    return settings(variables) | {"start.md": counter, "cave.md": cave + choice("Flee", "lose")} | ENDINGS


def open_shop():
    return shop(gold=100)


def wages():
    start = choice("Work", "start", sets=["gold += 5"]) + choice("Sail", "win", ["game:gold >= 20"])
    return settings({"gold": 0}) | {"start.md": start} | WIN


def calendar():
    start = "{if MOD(game:day; 7) = 0}It is market day.{endif}\n\n" + choice(
        "Sleep", "start", sets=["day += 1"]
    )
    start += choice("Sail", "win", ["game:day >= 30", "MOD(game:day; 7) = 3"])
    return settings({"day": 1}) | {"start.md": start} | WIN


def saga(chapters=1000, flags=60):
    """Each flag is decided early, and asked about for the rest of the story."""
    chance, files = random.Random(5), {}
    for at in range(chapters - 1):
        onward = f"part{at + 1}" if at + 2 < chapters else "win"
        newest = at * flags // chapters
        text = choice("Dare", onward, sets=[f"flag{newest} = true", "score += DICE(2; 6)"]) + choice(
            "Wait", onward
        )
        if newest:
            earlier = f"game:flag{chance.randrange(newest)}"
            text += choice("Recall", onward, [earlier]) + f"\n{{if {earlier}}}Bold.{{else}}Shy.{{endif}}\n"
        files[f"part{at}.md" if at else "start.md"] = text
    return settings({"score": 0} | {f"flag{at}": "false" for at in range(flags)}) | files | WIN


def interview(scenes=12, forks=5, flags=16):
    """About 350 options in nested forks, with a loop of topics in every third scene, and two moods."""
    chance, files = random.Random(3), {}

    def fork(depth, extra=""):
        lines = ["{fork}"]
        for at in range(3):
            flag, mood = f"game:flag{chance.randrange(flags)}", chance.choice(("calm", "bold"))
            condition = f" if not {flag}" * (at == 1 and not extra)
            change = chance.choice(("", f" set {flag} = true", f" set game:{mood} {chance.choice('+-')}= 1"))
            lines += [f'{{option "Say {chance.random()}"{extra}{condition}{change}}}', "A reply."]
            lines += [fork(depth - 1)] if depth and chance.random() < 0.25 else []
        return "\n".join([*lines, "{endfork}"])

    for at in range(scenes):
        name, onward = f"scene{at}" if at else "start", f"scene{at + 1}" if at + 1 < scenes else "win"
        if at % 3 == 2:
            leave = f'{{option "Enough" to {onward}.md}}\n{{endfork}}'
            text = fork(1, " once").removesuffix("{endfork}") + f"{leave}\n\n{{goto {name}.md}}\n"
        else:
            remark = "{if game:calm > game:bold}Calmly.{else}Boldly.{endif}"
            text = "".join(f"{fork(2)}\n\n{remark}\n\n" for _ in range(forks)) + f"{{goto {onward}.md}}\n"
            text = text.replace("{goto", "{goto lose.md if game:calm < -2}\n{goto") if at > 3 else text
        files[f"{name}.md"] = text
    moods = dict.fromkeys(("calm", "bold"), "{type: number, start: 0, min: -4, max: 4}")
    return settings(moods | {f"flag{at}": "false" for at in range(flags)}) | files | ENDINGS


def adventure(seed, rooms=30, variables=45):
    """A map with locked doors, and things to carry, combine, put in place and take back."""
    chance = random.Random(seed)
    names = ["start", *(f"room{at}" for at in range(1, rooms))]
    text, declared = dict.fromkeys(names, ""), {}

    def new(kind, declaration="false"):
        declared[name := f"{kind}{len(declared)}"] = declaration
        return name

    def act(room, label, needs, sets):
        text[room] += choice(label, room, needs, sets)

    def found(known):
        """A thing that lies in one of these rooms."""
        thing = new("thing", "{type: dropdown, options: [lying, held, placed, gone], start: lying}")
        act(chance.choice(known), f"Take {thing}", [f'game:{thing} = "lying"'], [f'{thing} = "held"'])
        return thing

    def combined(known):
        parts, whole = [found(known), found(known)], new("tool")
        needs = [f'game:{part} = "held"' for part in parts]
        act(
            chance.choice(known),
            f"Make {whole}",
            needs,
            [*(f'{part} = "gone"' for part in parts), f"{whole} = true"],
        )
        return f"game:{whole}"

    portable = []

    def placed(known):
        """The door is open only while a thing stands in its place, and another door may need that thing."""
        if not portable or chance.random() < 0.6:
            portable.append(found(known))
        thing, stand, room = chance.choice(portable[-2:]), new("stand"), chance.choice(known)
        act(
            room,
            f"Put {thing} on {stand}",
            [f'game:{thing} = "held"'],
            [f'{thing} = "placed"', f"{stand} = true"],
        )
        act(room, f"Clear {stand}", [f"game:{stand}"], [f'{thing} = "held"', f"{stand} = false"])
        latch = new("latch")
        act(
            chance.choice(known), f"Pull {latch}", [f"game:{stand}", f"not game:{latch}"], [f"{latch} = true"]
        )
        return f"game:{latch}"

    def unlocked(known):
        key, door = found(known), new("door")
        lock = f'{{lock "Open {door}" code "1" set game:{door} = true}}\nOpen.\n{{endlock}}'
        text[chance.choice(known)] += f'\n{{if game:{key} = "held"}}\n{lock}\n{{endif}}\n\n'
        return f"game:{door}"

    def obstacle(known):
        return chance.choice((combined, placed, placed, unlocked))(known[-12:])

    for at, room in enumerate(names[1:], 1):
        parent = chance.choice(names[max(0, at - 5) : at])
        is_locked = at > 3 and len(declared) < (variables - 9) * at / rooms
        needs = [obstacle(names[:at])] if is_locked else []
        text[parent] += choice(f"To {room}", room, needs)
        text[room] += choice(f"To {parent}", parent)
        if at > 5 and chance.random() < 0.25:
            text[room] += choice("Slide down", chance.choice(names[: at - 1]))
    last = []
    while len(declared) < variables:
        last.append(obstacle(chance.sample(names, 12)))
    text[names[-1]] += choice("Escape", "win", last)
    return settings(declared) | {f"{name}.md": body for name, body in text.items()} | WIN


def rules(count=200, rooms=10):
    """A clock that any room moves on, with a rule of `whenever` for each of its times."""
    names = ["start", *(f"room{at}" for at in range(1, rooms)), "win"]
    files = {
        f"{name}.md": choice("Wait", name, sets=["time += 1"]) + choice("On", onward)
        for name, onward in pairwise(names)
    }
    listed = "".join(
        f'  - {{if: "game:time = {at + 1}", to: {names[at % rooms]}.md}}\n' for at in range(count)
    )
    declared = settings({"time": "{type: number, start: 0, max: 300}"})["story.yaml"]
    return {"story.yaml": f"{declared}whenever:\n{listed}"} | files | WIN


def alarms(count=200, each=20):
    """Levers in several rooms, each with a rule of its own."""
    listed = "".join(f'  - {{if: "game:lever{at}", to: start.md}}\n' for at in range(count))
    files = switches(count, each)
    return files | {"story.yaml": f"{files['story.yaml']}whenever:\n{listed}"}


def switches(count=1000, each=10):
    """Unrelated variables, each decided in one chapter and asked about at the end."""
    files = {}
    for first in range(0, count, each):
        text = "".join(
            f'{{reveal "Lever {at}" set game:lever{at} = true}}\nClick.\n{{endreveal}}\n\n'
            for at in range(first, first + each)
        )
        files[f"part{first}.md" if first else "start.md"] = text + choice("On", f"part{first + each}")
    tally = "".join(f"{{if game:lever{at}}}Up.{{else}}Down.{{endif}}\n\n" for at in range(count))
    last = tally + choice("Out", "win", ["game:lever0"]) + choice("Give up", "lose", ["not game:lever0"])
    return (
        settings({f"lever{at}": "false" for at in range(count)}) | files | {f"part{count}.md": last} | ENDINGS
    )


def chain(count=100):
    """One {if} with a branch for each lever, all of which set something."""
    branches = "".join(
        f"{{{'elseif' if at else 'if'} game:lever{at}}}\nIt is up.\n{{set game:first = {at}}}\n"
        for at in range(count)
    )
    levers = "".join(
        choice(f"Lever {at}", "start", sets=[f"lever{at} = not game:lever{at}"]) for at in range(count)
    )
    start = levers + choice("Look", "dial") + choice("Out", "win", [f"game:first = {count - 1}"])
    variables = {"first": 0} | {f"lever{at}": "false" for at in range(count)}
    return (
        settings(variables) | {"start.md": start, "dial.md": f"{branches}{{endif}}\n\n[Back](start.md)"} | WIN
    )


def forks(count=200, options=2):
    """One chapter, with its forks in a row."""
    fork = "".join(
        f'{{option "Say {{0}}.{at}"{" set game:mood += 1" * (at == 0)}}}\nA reply.\n' for at in range(options)
    )
    text = "".join(
        f"{{fork}}\n{fork.replace('{0}', str(at))}{{endfork}}\n\nShe waits.\n\n" for at in range(count)
    )
    needed = min(3, count)
    text += choice("Go", "win", [f"game:mood >= {needed}"]) + choice(
        "Sulk", "lose", [f"game:mood < {needed}"]
    )
    return settings({"mood": 0}) | {"start.md": text} | ENDINGS


def voyage(seed=1, chapters=90, variables=40):
    """A published kind of game: scenes with forks, a shared countdown and status line, and ways back."""
    chance, names = random.Random(seed), ["start", *(f"scene{at}" for at in range(1, chapters)), "win"]
    flags = [f"flag{at}" for at in range(variables - 3)]
    files = {
        "_tick.md": "{set game:air -= 1 if game:air > 0}\n{goto lose.md if game:air = 0}\n",
        "_status.md": "{if game:air < 10}You gasp.{endif} {if game:trust > 1}She stays close.{endif}\n",
    }
    for at, name in enumerate(names[:-1]):
        newest = at * len(flags) // chapters
        known, flag = f"game:{chance.choice(flags[: newest + 1])}", flags[newest]
        text = (
            "{include _tick.md}\n" * (at % 3 == 1)
            + "{include _status.md}\n\n"
            + "The corridor goes on. " * 20
        )
        text += f"\n\n{{if {known}}}\nYou remember.\n{{endif}}\n\n" * (newest > 0)
        if at % 2:
            text += (
                f'\n\n{{fork}}\n{{option "Search" set game:{flag} = true}}\nFound.\n'
                f'{{option "Talk" set game:trust += 1}}\nShe nods.\n{{option "Rest" if game:tanks > 0 '
                "set game:tanks -= 1 set game:air += 5}\nBetter.\n{endfork}"
            )
        text += "\n\n" + choice("On", names[at + 1])
        text += choice("Short cut", names[min(chapters, at + 3)], [known]) * (at % 4 == 3)
        text += choice("Back", names[at - 2]) * (at % 10 == 9)
        files[f"{name}.md"] = text
    numbers = {
        "air": f"{{start: {chapters // 3 + 5}, min: 0, max: 99}}",
        "trust": "{start: 0, min: 0, max: 3}",
        "tanks": 2,
    }
    return settings(numbers | dict.fromkeys(flags, "false")) | files | ENDINGS


def _declaring(files, name):
    listed = files["story.yaml"] + "variables:\n" * ("variables:" not in files["story.yaml"])
    return files | {"story.yaml": f"{listed}  {name}: false\n"}


def _needing(files, condition, endings):
    """Every way to these endings gains a condition."""
    for ending in endings:
        way = f" to {ending}.md"
        files = {
            name: text.replace(f"{way} if ", f"{way}\0 if {condition} and ")
            .replace(f"{way}}}", f"{way} if {condition}}}")
            .replace(f"{way} set", f"{way} if {condition} set")
            .replace("\0", "")
            for name, text in files.items()
        }
    return files


def _before_the_gate(files, text):
    return files | {"1.md": files["1.md"] + text}


def with_trap(files):
    """One careless step, halfway through, shuts every ending."""
    if "1.md" in files:
        return _before_the_gate(files, '{lock "One try" code "0" once}\nOpen.\n{endlock}\n')
    chapters = [name for name in files if name.endswith(".md") and name not in ENDINGS]
    name = chapters[len(chapters) // 2]
    files = _needing(_declaring(files, "cursed"), "not game:cursed", ("win", "lose"))
    return files | {name: files[name] + '\n{reveal "Touch it" set game:cursed = true}\nCold.\n{endreveal}\n'}


def with_lost_key(files):
    """The win needs a key that is only given to those who have it."""
    giving = '\n{if game:key}\n{reveal "Lift the mat" set game:key = true}\nA key.\n{endreveal}\n{endif}\n'
    files = _declaring(files, "key")
    if "1.md" in files:
        door = choice("Unlock", "3", ["game:key"]) + choice("Stay", "2")
        linear = {"story.yaml": "linear: true\n" + files["story.yaml"], "3.md": WIN["win.md"]}
        return files | linear | {"2.md": ENDINGS["lose.md"] + door + giving}
    files = _needing(files, "game:key", ("win",))
    return files | {"start.md": files["start.md"] + giving}
