"""XML as a tree whose elements know their lines."""

from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from ssg import limits
from ssg.diagnostics import Place, Problem


def parse_xml(text: str, file: str) -> Element:
    """Each element has its line as the attribute `line`."""
    parser, builder = expat.ParserCreate(), TreeBuilder()
    parser.buffer_text = True
    skipped, depth = text[: text.find("<")].count("\n"), 0

    def here() -> Place:
        return Place(file, parser.CurrentLineNumber + skipped, parser.CurrentColumnNumber + 1)

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > limits.NESTING:
            raise Problem(
                "limit",
                here(),
                f"This is nested past the limit of {limits.NESTING} levels.",
                "Export it again.",
            )
        builder.start(name, {**attributes, "line": str(here().line)})

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(name)

    def refuse_entity(*_declaration: object) -> None:
        raise Problem(
            "bad-import", here(), "This file declares entities, which no export does.", "Export it again."
        )

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, refuse_entity
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        is_short = not text.rstrip().endswith("</quiz>")
        message = (
            "This file is cut short."
            if is_short
            else f"This XML cannot be read: {expat.ErrorString(error.code)}."
        )
        raise Problem("bad-import", here(), message, "Export or download it again.") from None
    return builder.close()
