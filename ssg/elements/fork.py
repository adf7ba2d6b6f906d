"""`{fork}`: a choice that stays on the page.

A chapter with forks is cut into stretches, each of which shows once the forks before it are answered.
"""

from dataclasses import replace
from typing import Any

from ssg.chapter.reader import ChapterReader, Read, Tags
from ssg.content import Content, Json, Node, element
from ssg.diagnostics import Diagnostic, Place, Problem
from ssg.elements.choice import LABEL, TERMS_OF_OFFER, TO, Choice, offer_fields
from ssg.elements.commands import keeps_text
from ssg.elements.conditional import DIVIDERS, Branch, read_branches
from ssg.elements.tag_options import read_options
from ssg.model import Trait
from ssg.syntax.entries import Option, TagEntry
from ssg.syntax.scanner import A_QUOTE
from ssg.syntax.tags import Tag, Token, sections, tag_name
from ssg.syntax.visible import is_blank

_SOON = r"(?s:.{0,5000}?)\{\s*+"
# A draw's or a pick's options have no label, and one of them may end in the word {fork}.
_OPTIONS_FOLLOW = (
    rf"[^{{}}\n]*+\}}(?:{_SOON}option{A_QUOTE}|[\s>]*+\{{\s*+(?:include\b|option\b{_SOON}endfork))"
)
FORK = TagEntry(
    "fork",
    "Offers options that are answered on the same page, and holds back the text below until one is picked.",
    '{fork}\n{option "Knock"}\nNobody comes.\n{option "Call out"}\nA dog barks.\n{endfork}',
    holds="markdown",
    only_before=_OPTIONS_FOLLOW,
    simplest='{fork}, with {option "Label"} on the next line',
)
OPTION = TagEntry(
    "option",
    "Begins one option of a fork, whose text shows once it is picked.",
    '{fork}\n{option "Ask for water" once if not game:proud set game:calm += 1}\nShe fills a cup.\n'
    '{option "Say nothing"}\n{endfork}',
    options=(
        LABEL,
        TO._replace(help="It leads at once to this chapter, and has no text."),
        Option("silent", "flag", "Its label does not stay on the page once it is picked."),
        *TERMS_OF_OFFER,
    ),
    inside=("fork",),
    divides=True,
)


@element
class Conversation(Node):
    """Keeps how far a chapter with forks has got."""

    type = "conversation"
    lasts_a_visit = True

    chapter: str

    def _rules(self) -> dict[str, Json]:
        return {"chapter": self.chapter}


@element
class Stretch(Node):
    type = "stretch"

    html: Content
    is_first: bool

    @property
    def template(self) -> str:
        return "elements/stretch"

    def view(self) -> dict[str, Any]:
        return {"node": self.index, "html": self.html, "first": self.is_first}

    def _rules(self) -> dict[str, Json]:
        return {}


@element
class Reply(Node):
    """An option's label and passage, once it has been picked."""

    type = "reply"

    of: int
    text: Content
    html: Content

    @property
    def template(self) -> str:
        return "elements/reply"

    def view(self) -> dict[str, Any]:
        return {"node": self.index, "text": self.text, "html": self.html}

    def _rules(self) -> dict[str, Json]:
        return {"of": self.of}


@element
class ForkOption(Choice):
    type = "fork-option"

    mark: str
    """A save remembers by this which option was picked."""
    is_silent: bool = False

    @property
    def template(self) -> str:
        return "elements/option"

    def view(self) -> dict[str, Any]:
        return {**super().view(), "leaves": bool(self.to)}

    def _rules(self) -> dict[str, Json]:
        return {**super()._rules(), "mark": self.mark}


@element
class Fork(Node):
    type = "fork"

    options: Content
    replies: Content

    @property
    def template(self) -> str:
        return "elements/fork"

    def view(self) -> dict[str, Any]:
        return {"node": self.index, "options": self.options, "replies": self.replies}

    def _rules(self) -> dict[str, Json]:
        return {"blocks": True}


@element
class ForkingBranch(Branch):
    """A branch of an `{if}` with a fork in it. It stays as it was while that fork's passage is being read."""

    type = "forking-branch"


def read_conversation(reader: ChapterReader, tokens: list[Token], place: Place) -> Content:
    """The body of a chapter with forks. Its last piece is the stretch that waits for all of them."""
    reader.traits.add(Trait.FORK)
    reader.add(Conversation(*reader.slot(), place, "", reader.chapter))
    first, *rest = _in_stretches(tokens, place)
    return reader.content([{**first, "is_first": True}, *rest])


def _in_stretches(tokens: list[Token], place: Place, is_past_a_fork: bool = False) -> list[Token]:
    """Begins and ends with a stretch. A `{goto}` ends one too, since what follows it may never be reached."""

    def stretch() -> Token:
        return {"type": "stretch", "children": [], "place": place}

    cut, is_past_a_keep = [stretch()], False
    for token in tokens:
        name = tag_name(token)
        if _holds_fork(token):
            cut += [{**token, "type": "placed_fork" if name == "fork" else "forking_if"}, stretch()]
            is_past_a_fork = True
        elif (name in ("set", "goto") or token["type"] == "decision") and (
            is_past_a_fork
            or (is_past_a_keep := is_past_a_keep or (keeps_text(token) and "top_level" in token))
        ):
            waiting = {"when_reached": True} | ({} if is_past_a_fork else {"is_above_forks": True})
            cut[-1]["children"].append(token | waiting)
            cut += [stretch()] * (name == "goto")
        else:
            cut[-1]["children"].append(token)
    return cut


def _holds_fork(token: Token) -> bool:
    name = tag_name(token)
    return name == "fork" or (name == "if" and any(map(_holds_fork, token["children"])))


def _mark_closing_choices(tokens: list[Token]) -> bool:
    """Marks the choices at the end of a passage, and says whether there is nothing else in it."""
    for token in reversed(tokens):
        if tag_name(token) == "choice":
            token["ends_passage"] = True
        elif tag_name(token) == "if":
            first, later = sections(token["children"], *DIVIDERS)
            are_bare = [_mark_closing_choices(branch) for branch in (first, *(own for _, own in later))]
            if not all(are_bare):
                return False
        elif not is_blank(token):
            return False
    return True


def _read_stretch(reader: ChapterReader, token: Token) -> Stretch:
    slot = reader.slot()
    content = reader.content_inside(slot, token["children"])
    return reader.add(Stretch(*slot, token["place"], "", content, "is_first" in token))


def _read_forking_if(reader: ChapterReader, token: Token) -> Content:
    with reader.within(token["tag"]):
        place = token["tag"].place
        return read_branches(
            reader, token, "passage", lambda _, own: _in_stretches(own, place), ForkingBranch
        )


def _read_fork(reader: ChapterReader, token: Token) -> Fork:
    tag: Tag = token["tag"]
    lead, parts = sections(token["children"], "option")
    with reader.report.catching():
        read_options(reader, tag, FORK)
    _refuse_options_in_conditions(reader, token["children"])
    if not parts or not all(map(is_blank, lead)):
        reader.content(lead)  # For the errors in it.
        if not any(one.name == "option" and one.fault for one in reader.scanner.tags):
            message = "Everything in a fork belongs to an {option}, and it needs at least one."
            cure = 'Put {option "Label"} on the line after {fork}.'
            reader.report.error("fork-options", tag.place, message, cure)
    fork = reader.slot()
    options: list[ForkOption] = []
    replies: list[Reply] = []
    for option_tag, tokens in parts:
        with reader.within(tag), reader.within(option_tag):
            option = None
            with reader.report.catching():
                option = _read_option(reader, option_tag, fork.number)
                options.append(option)
            if option and option.to:
                _refuse_passage(reader, option, tokens)
            else:
                replies.append(_read_reply(reader, option, option_tag, tokens))
    return reader.add(Fork(*fork, tag.place, "", Content(options), Content(replies)))


def _refuse_options_in_conditions(reader: ChapterReader, tokens: list[Token]) -> None:
    for child in (child for token in tokens if tag_name(token) == "if" for child in token["children"]):
        if tag_name(child) == "option":
            tag, cure = child["tag"], 'Give it a condition of its own: {option "Label" if CONDITION}'
            tag.fault = Diagnostic("error", "fork-options", tag.place, "An {if} cannot hold an option.", cure)
            reader.report.extend([tag.fault])


def _read_option(reader: ChapterReader, tag: Tag, fork: int) -> ForkOption:
    given = read_options(reader, tag, OPTION)
    fields = offer_fields(reader, given)
    fields["is_silent"] = "silent" in given
    mark = reader.identity("option", fields["name"] or fields["label"])
    option = ForkOption(*reader.slot(), **fields, in_sentence=False, ends_passage=False, mark=mark)
    return reader.add(replace(option, inside=fork))


def _read_reply(reader: ChapterReader, option: ForkOption | None, tag: Tag, tokens: list[Token]) -> Reply:
    """Without an option, which had a fault, it is read only for the errors in it."""
    _mark_closing_choices(tokens)
    slot = reader.slot()
    text = option.text if option and not option.is_silent else Content()
    content = reader.content_inside(slot, _in_stretches(tokens, tag.place, is_past_a_fork=True))
    return reader.add(Reply(*slot, tag.place, "", option.index if option else slot.number, text, content))


def _refuse_passage(reader: ChapterReader, option: ForkOption, tokens: list[Token]) -> None:
    if not all(map(is_blank, tokens)):
        reader.content(_in_stretches(tokens, option.place, is_past_a_fork=True))  # For the errors in it.
        message = 'An option with "to" leaves at once, so its passage would never show.'
        cure = 'Remove "to", and end the passage with {goto …} instead.'
        reader.report.error("fork-options", option.place, message, cure)


def _refuse_fork(reader: ChapterReader, token: Token) -> Fork:
    tag: Tag = token["tag"]
    _read_fork(reader, token)  # For the errors in it.
    message = "A fork stands only at a chapter's top level, in an {if} there, or in an option's passage."
    cure = 'Move it out. To make it wait for a puzzle or a reveal, put it in {if SOLVED("its-id")}.'
    raise Problem("misplaced-tag", tag.place, message + reader.surroundings(tag), cure)


TAGS: Tags = {FORK: _refuse_fork, OPTION: None}
TOKENS: dict[str, Read] = {
    "stretch": _read_stretch,
    "placed_fork": _read_fork,
    "forking_if": _read_forking_if,
}
