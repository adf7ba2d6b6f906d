"""Raised and lowered text, as plain characters."""

_SIGNS = {
    "sup": dict(zip("0123456789+-−=()ni ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ ", strict=True)) | {"o": "°"},
    "sub": dict(zip("0123456789+-−=()aeoxnhklmpst ", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₒₓₙₕₖₗₘₚₛₜ ", strict=True)),
}


def in_script(text: str, script: str) -> str:
    """`script` is "sup" or "sub"."""
    signs, text = _SIGNS[script], text.replace("\xa0", " ")
    if set(text) <= signs.keys():
        return "".join(map(signs.__getitem__, text))
    if text in ("st", "nd", "rd", "th"):
        return text
    return f"{'^' if script == 'sup' else '_'}({text.strip()})"
