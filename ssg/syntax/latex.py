"""Reads maths as LaTeX's users write it, or says what to write instead."""

import re

from ssg.host import ToMathML

AS_MONEY = "For a dollar sign, write \\$."

_MACROS = {
    **dict.fromkeys(("mbox", "hbox", "textnormal"), r"\text{#1}"),
    **dict.fromkeys(("ensuremath", "smash"), "{#1}"),
    "textsuperscript": r"^{\text{#1}}",
    "textsubscript": r"_{\text{#1}}",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "tag": r"\qquad\text{(#1)}",
    # A macro's name cannot end in a star. This one is as long as `tag*`, so that places hold.
    "tagS": r"\qquad\text{#1}",
}
_DEFINED = re.compile(r"\\(?:(?:new|provide)command\*?|def|let)[\s{]*+\\([A-Za-z]+)")
_NUMBERED = re.compile(r"\\begin\s*\{(?:equation|align|gather|multline)\*?\}")
_SPLIT = re.compile(r"(\\(?:begin|end)\s*\{)split(?=\})")
_INSTEAD = {
    r'"\ce"': r"Write chemistry upright, with _ for counts and ^ for charges: \mathrm{2H_2 + O_2 \to 2H_2O}.",
    **dict.fromkeys((r'"\SI"', r'"\si"', r'"\pu"'), r"Write the unit upright: 9.8\,\mathrm{m/s^2}."),
    r'"\label"': r"Remove it. To number a line, write \tag{1}.",
    r'"\DeclareMathOperator"': r"Write \operatorname{name} wherever you use it.",
    **dict.fromkeys(
        ('"eqnarray', '"alignat', '"flalign'), r"Write \begin{aligned} x &= 1 \\ y &= 2 \end{aligned}."
    ),
    '"displaymath"': "Remove it, since the dollars do its work.",
    '"smallmatrix"': "Write matrix instead.",
    '"tabular"': "Write array instead, or make a Markdown table.",
    "text mode": r"End the text before the maths: \text{if } x > 0.",
    "Unknown environment": "Check its spelling. Those that work include aligned, cases, array and pmatrix.",
    "Unknown": (
        "Check its spelling, and leave a space between a command and a letter after it. "
        f"If it comes from a LaTeX package, write it out with plain commands. {AS_MONEY}"
    ),
}


def to_mathml(tex: str, is_display: bool, convert: ToMathML) -> str:
    """Raises the converter's `BadTeX`."""
    left_alone = set(_DEFINED.findall(tex))
    # Only a numbered environment has a column for a tag. Elsewhere the tag follows its line.
    if _NUMBERED.search(tex):
        left_alone.add("tag")
    else:
        tex = tex.replace(r"\tag*", r"\tagS")
    macros = {name: text for name, text in _MACROS.items() if name not in left_alone}
    return convert(_SPLIT.sub(r"\1aligned", tex), is_display, macros)


def offset_as_typed(tex: str, offset: int) -> int:
    """The converter counts in a text where each `split` has become `aligned`."""
    for split in _SPLIT.finditer(tex):
        offset -= (len("aligned") - len("split")) * (split.end() < offset)
    return offset


def cure_for(reason: str) -> str:
    otherwise = r"Close every brace, and give each command all its parts, as in \frac{1}{2} or x^{2}."
    return next((cure for sign, cure in _INSTEAD.items() if sign in reason), f"{otherwise} {AS_MONEY}")
