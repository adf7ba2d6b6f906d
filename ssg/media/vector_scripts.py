"""Whether an SVG is safe as a file of its own, which a browser can open as a page of the author's site.

It goes by what is known to be harmless, so a way to run a script that nobody thought of is refused too.
"""

import re
from xml.parsers import expat

_SVG = "http://www.w3.org/2000/svg"
_EDITORS = (
    "http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd",
    "http://www.inkscape.org/namespaces/inkscape",
)
_DRAWING_ELEMENT = re.compile(
    "svg|g|defs|symbol|use|switch|view|title|desc|style|image|path|rect|circle|ellipse|line|polyline|polygon"
    "|text|tspan|textPath|flow(?:Root|Region|Para|Span)|marker|pattern|clipPath|mask|stop"
    "|(?:linear|radial)Gradient|filter|fe[A-Z][A-Za-z]+|animate(?:Transform|Motion)?|mpath|set"
)
_HARMLESS_LINK = re.compile(r"#|data:,\Z|data:image/(?:png|jpeg|gif|webp|avif|bmp);base64,")
_ACTIVE_ATTRIBUTE = re.compile(r"on.*|href|src|base", re.I)


class _NotOnlyDrawing(Exception):
    pass


def only_draws(content: bytes) -> bool:
    """`content` is as it will be published."""
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartElementHandler = _check_element
    parser.XmlDeclHandler = lambda _version, encoding, _alone: _need((encoding or "utf-8").lower() == "utf-8")
    # A stylesheet can turn the file into any page, and a DOCTYPE's own rules can add attributes.
    parser.ProcessingInstructionHandler = lambda *_: _need(False)
    parser.StartDoctypeDeclHandler = lambda _name, _system, _public, has_rules: _need(not has_rules)
    try:
        parser.Parse(content, True)
    except (_NotOnlyDrawing, expat.ExpatError):
        return False
    return True


def _check_element(full_name: str, attributes: dict[str, str]) -> None:
    space, _, name = full_name.rpartition(" ")
    _need(space in _EDITORS or (space == _SVG and _DRAWING_ELEMENT.fullmatch(name)))
    for full_key, value in attributes.items():
        key = full_key.rpartition(" ")[2]
        if key == "href":
            # Whatever an <image> holds is only ever shown as a picture.
            _need(_HARMLESS_LINK.match(value) or (name == "image" and value.startswith("data:image/")))
        else:
            changed = value.rpartition(":")[2].strip() if key == "attributeName" else key
            _need(not _ACTIVE_ATTRIBUTE.fullmatch(changed))


def _need(condition: object) -> None:
    if not condition:
        raise _NotOnlyDrawing
