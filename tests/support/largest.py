"""Every kind, dialog and panel at its largest legal size, with long words, and a judge of their layout."""

from pathlib import Path

from support.game import settings
from support.samples import picture

GEOMETRY = Path(__file__).with_name("geometry.js").read_text("utf-8").strip().removesuffix(";")

LONG = "Featherstonehaugh"
_HINT = f'{{hint "Ask the Honourable Mrs {LONG} about the Donaudampfschifffahrtsgesellschaft."}}'
_MORSE = "A=·– B=–··· C=–·–· E=· H=···· I=·· J=·––– L=·–·· N=–· O=––– Q=––·– R=·–· S=··· T=– U=··– Y=–·––"


def grid(prompt, categories, size, term="{name}{number}"):
    names = "ABCDEFGH"[:categories]
    terms = {name: [term.format(name=name, number=number) for number in range(size)] for name in names}
    lines = [
        f'{{category "Occupation {name}" ' + " ".join(f'"{t}"' for t in terms[name]) + "}" for name in names
    ]
    for name in names[1:]:
        logic = " and ".join(f"[{a}] = [{b}]" for a, b in zip(terms["A"], terms[name], strict=True))
        lines.append(f'{{clue {logic} "Each {name} keeps to its own number, says {LONG}."}}')
    return "\n".join([f'{{grid "{prompt}"}}', *lines, _HINT, "{endgrid}"])


def _puzzle(kind, prompt, options="", body=""):
    return f'{{{kind} "{prompt}" {options}}}\n{body}\n{_HINT}\n{{end{kind}}}'


_KEYS = " ".join([LONG, *(f"K{n}" for n in range(39))])
_PLACES = "\n".join(
    f"{{option{' correct' * (n > 9)} at {n % 4 * 25 + 2} {n // 4 * 33 + 2} 20 25}}\n{LONG} {n}"
    for n in range(12)
)
_PAIRS = "\n".join(f"Mrs {LONG} {n} -> The {LONG} umbrella {n}" for n in range(20))
_SENTENCES = " ".join(f"Call on [[the Honourable Mrs {LONG} {n}]] today." for n in range(38))
_GAPS = f"{_SENTENCES}\n\n| Who | When |\n|---|---|\n| [[Jo|Joan]] | [[12]] |"

_WEATHER = """featherstonehaugh thunderstorm anticyclone barometer blizzard breeze celsius cirrus climate
cloud cumulus cyclone deluge dew downpour drizzle drought flood fog forecast frost gale gust hail haze
heatwave humidity hurricane isobar lightning mist monsoon overcast rainbow shower sleet snow squall stratus
tornado"""
FORTY_WORDS = _WEATHER.split()
_CLUED = [f"{word} -> What Mrs {LONG} calls number {n}" for n, word in enumerate(FORTY_WORDS)]

PUZZLES = {
    "crossword": _puzzle("crossword", "Forty words", "showwrong", "\n".join(_CLUED)),
    "wordsearch": _puzzle("wordsearch", "Thirty words", "hard", "\n".join(_CLUED[:30])),
    "order": _puzzle("order", "Twenty items", "", "\n".join(f"Call on {LONG} number {n}" for n in range(20))),
    "lock": _puzzle("lock", f"The {LONG} strongbox", 'code "12345678"')
    + "\n"
    + _puzzle("lock", "Forty keys", f'code "{f"{LONG} " * 20}" keypad "{_KEYS}"')
    + "\n"
    + _puzzle("lock", "A dial", 'code "1901" keypad "1 2 3 4 5 6 7 8 9 * 0 #"'),
    "riddle": _puzzle("riddle", "A riddle", "", f'Who is {LONG}?\n{{answer "nobody"}}'),
    "pick": _puzzle(
        "pick",
        "Twelve pictures",
        "",
        "\n".join(
            f"{{option{' correct' * (n == 11)}}}\n![Card {n}](card{n}.svg) {LONG} {n}" for n in range(12)
        ),
    )
    + "\n"
    + _puzzle("pick", "Two texts", "", f"{{option}}\n{LONG}\n{{option correct}}\nNobody")
    + "\n"
    + _puzzle("pick", "Twelve places", 'several showwrong on "card0.svg" "A map"', _PLACES),
    "cryptogram": "\n".join(
        _puzzle("cryptogram", prompt, options, "Incontestabilities: a jolly quality, constables.")
        for prompt, options in [
            ("Letters", "showkey"),
            ("Morse", f'symbols "{_MORSE}" showkey'),
            ("Book", 'book "_page.txt"'),
        ]
    ),
    "grid": "\n".join(
        [
            grid("Eight by eight", 8, 8, f"Mrs {LONG} {{name}}{{number}}"),
            grid("Five by five", 5, 5, "Term {name}{number}"),
            grid("Seven terms", 2, 7),
        ]
    ),
    "crossing": _puzzle("crossing", "Eight digits", 'number "20873145"'),
    "overlay": _puzzle(
        "overlay", "A full page", 'chain "HEART"', f"The harbour master, {LONG}, is out. " * 25
    ),
    "use": _puzzle("use", "Twelve items", "item game:i0", f"What would Mrs {LONG} use?"),
    "match": _puzzle("match", "Twenty pairs", "", _PAIRS + "".join(f"\n-> Decoy {n}" for n in range(10)))
    + "\n"
    + _puzzle("match", "Pictures", "", f"![A](card0.svg) -> {LONG}\n{LONG} -> ![B](card1.svg)"),
    "gaps": _puzzle("gaps", "Forty gaps", "", _GAPS) + "\n" + _puzzle("gaps", "Forty words", "bank", _GAPS),
}


def largest(theme="base", language="en"):
    """A shelf with one linear game, which has a chapter for each kind."""
    variables = [
        f"v{n}: {{type: percent, start: 50, label: The patience of Mrs {LONG}}}" for n in range(12)
    ] + [f"i{n}: {{type: yesno, start: true, inventory: true, label: {LONG}’s umbrella}}" for n in range(12)]
    extra = f"theme: {theme}\nlanguage: {language}\nlinear: true"
    files = {
        "story.yaml": settings(*variables, f"name: Mrs {LONG}", autostart=False, extra=extra).replace(
            "Market day", f"The remarkable disappearance of the Honourable Mrs {LONG}"
        ),
        "start.md": f'# {LONG}\n\n{{ask "What does Mrs {LONG} call you?" into game:name}}\n\n'
        f'{{reveal "Question Mrs {LONG}"}}\nShe sniffs.\n{{endreveal}}\n\n'
        f"{{chat}}\n{LONG}: Well?\n{{endchat}}\n\n"
        f'{{choice "Bribe Mrs {LONG}" to lock.md if game:v0 > 60 else "She is not in the mood."}}\n',
        "_page.txt": "A line to pass over.\n" * 10 + "one two three four five six seven eight nine ten "
        "jollyqualityconstables\n",
        "zenith.md": f"# Mrs {LONG} is found\n",
        **{f"{kind}.md": f"# The {kind}\n\n{source}\n" for kind, source in PUZZLES.items()},
        **{f"card{n}.svg": picture(1200 + n, 900) for n in range(12)},
    }
    return {f"story/{name}": content for name, content in files.items()}


def conversation(theme="base", language="en"):
    """Another game for that shelf. Its first option opens a fork, whose own first option ends in Continue."""
    speech = f"“Well,” says the Honourable Mrs {LONG}, and goes on for some time. " * 6
    label = f"Ask the Honourable Mrs {LONG} about the Donaudampfschifffahrtsgesellschaft"
    extra = f'theme: {theme}\nlanguage: {language}\nwhenever: [{{if: "game:coins = 0", to: street.md}}]'
    start = f"""# Tea

{speech} You could {{reveal "{label}"}}, quietly{{endreveal}}.

{{fork}}
{{option "{label}"}}
{speech}
{{fork}}
{{option "{label} again" set game:coins = 0}}
{speech}
{{endfork}}
{{option "Bribe Mrs {LONG}" if game:coins > 60 else "She is not in the mood."}}
{{option "Leave" to street.md}}
{{endfork}}
{{goto start.md}}
"""
    return {
        "talk/story.yaml": settings(id="talk", extra=extra),
        "talk/start.md": start,
        "talk/street.md": "Rain.",
    }
