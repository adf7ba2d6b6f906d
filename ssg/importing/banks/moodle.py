"""Moodle XML, as its question bank exports it."""

import base64
import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from xml.etree.ElementTree import Element, tostring

import mistune

from ssg.diagnostics import Place, Problem
from ssg.importing.banks.moodle_cloze import read_cloze
from ssg.importing.banks.moodle_formulas import our_formula, roll_between
from ssg.importing.banks.questions import (
    ESSAY,
    Choice,
    Gaps,
    Match,
    Order,
    Pick,
    Question,
    Riddle,
    Task,
    Typed,
    gap_for,
    lose_catch_all,
    number_in,
    reading,
    true_or_false,
    typed_number,
    typed_text,
    written_number,
)
from ssg.importing.banks.xml_tree import parse_xml
from ssg.importing.escaping import quoted_text
from ssg.importing.html_tree import parse_html
from ssg.importing.pictures import Pictures
from ssg.importing.rich_text import MATHS, Rich, RichText, Unfit, in_one_line

# Moodle fills these in for every question, and ssg has replies of its own that say the same.
_STOCK_REPLY = re.compile(r"Your answer is (correct|incorrect|partially correct)\.")
_VALUE = re.compile(r"\{=((?:[^{}]|\{[^{}]*\})*+)\}|\{([^{}]*)\}")
_FOR_THE_AUTHOR = ("questiontext", "answer", "subquestion", "dragbox", "selectoption", "drag", "graderinfo")


def read_moodle(text: str, file: str, pictures: Pictures) -> tuple[list[Question], bool]:
    """Also gives whether it has maths."""
    quiz = parse_xml(text, file)
    if quiz.tag != "quiz":
        raise Problem(
            "bad-import", Place(file), "This XML is not a Moodle question bank.", 'Export it as "Moodle XML".'
        )
    has_maths = any(MATHS.search(one.text or "") for one in quiz.iter("text"))
    questions: list[Question] = []
    topic = ""
    for element in quiz.findall("question"):
        if element.get("type") == "category":
            topic = _plain(element.find("category"))
            continue
        question = Question(
            int(element.get("line", 1)), _summary(element), _plain(element.find("name")), topic
        )
        rich = RichText(pictures, has_maths)
        with reading(question, rich):
            _Reading(element, question, rich, len(questions) + 1).read()
        questions.append(question)
    return questions, has_maths


def _source_of(element: Element | None) -> str:
    """Some tools put HTML straight into <text>, where it is more XML."""
    text = None if element is None else element.find("text")
    if text is None:
        return "" if element is None else element.text or ""
    return (text.text or "") + "".join(tostring(child, "unicode") for child in text)


def _plain(element: Element | None) -> str:
    return " ".join(_source_of(element).split())


def _summary(element: Element) -> str:
    lines = []
    for child in (one for one in element if one.tag in _FOR_THE_AUTHOR):
        source = " -> ".join(filter(None, map(_source_of, (child, child.find("answer")))))
        text = " ".join((parse_html(source).text if "<" in source or "&" in source else source).split())
        lines.append(f"({child.get('fraction')}%) {text}" if child.get("fraction") else text)
    return "\n".join(filter(None, lines))


def _files_in(question: Element, field: Element | None) -> dict[str, bytes]:
    """Each field has files of its own, and pasted pictures often have one name."""
    files = {}
    for file in (*question.iter("file"), *(() if field is None else field.findall("file"))):
        with suppress(ValueError):
            files[file.get("name", "")] = base64.b64decode(file.text or "")
    return files


class _Reading:
    def __init__(self, element: Element, question: Question, rich: RichText, number: int) -> None:
        self._element = element
        self._question = question
        self._rich = rich
        self._number = number
        self._source = _source_of(element.find("questiontext"))
        self._variables: dict[str, str] = {}

    def read(self) -> None:
        question, element = self._question, self._element
        kind = element.get("type", "")
        readers: dict[str, Callable[[], Task | None]] = {
            "description": lambda: None,
            "truefalse": self._true_or_false,
            "shortanswer": self._short_answer,
            "ordering": lambda: Order([self._text(one) for one in element.findall("answer")]),
            **dict.fromkeys(
                ("multichoice", "multichoiceset", "oumultiresponse", "calculatedmulti"), self._choices
            ),
            **dict.fromkeys(("numerical", "calculated", "calculatedsimple"), self._numbers),
            **dict.fromkeys(("matching", "match", "ddmatch"), self._pairs),
            **dict.fromkeys(("cloze", "multianswer"), self._cloze),
            **dict.fromkeys(("gapselect", "ddwtos"), self._missing_words),
        }
        if kind == "essay":
            raise Unfit(*ESSAY)
        if kind not in readers:
            raise Unfit(
                f'It is of the type "{kind}", for which ssg has no kind of puzzle.',
                "Write it anew as one that it has.",
            )
        question.marks = float(number_in(self._setting("defaultgrade") or "1"))
        self._roll_numbers()
        question.task = readers[kind]()
        question.text = self._text(element.find("questiontext"), self._source)
        if self._setting("image"):
            self._rich.lose(
                "Its picture is in a form that Moodle no longer writes, and is left out.", "Add it yourself."
            )
        question.hints = list(filter(None, map(self._text, element.findall("hint"))))
        question.feedback = self._reply("correctfeedback") + self._text(element.find("generalfeedback"))
        for name in ("partiallycorrectfeedback", "incorrectfeedback"):
            lose_catch_all(0, self._reply(name), self._rich)

    def _setting(self, name: str) -> str:
        return (self._element.findtext(name) or "").strip().lower()

    def _reply(self, name: str) -> Rich:
        text = self._text(self._element.find(name))
        return [] if _STOCK_REPLY.fullmatch(in_one_line(text)) else text

    def _text(self, element: Element | None, source: str | None = None) -> Rich:
        if not (source := _source_of(element) if source is None else source).strip():
            return []
        source = _VALUE.sub(self._value, source) if self._variables else source
        form = "" if element is None else element.get("format", "")
        if form == "plain_text":
            return self._rich.of_plain(source)
        html = str(mistune.html(source)) if form == "markdown" else source
        return self._rich.of_html(html, _files_in(self._element, element) if "src=" in html else None)

    def _value(self, found: re.Match[str]) -> str:
        if found[1]:
            return self._rich.slot(f"{{show ROUND({our_formula(found[1], self._variables)}; 6)}}")
        return (
            self._rich.slot(f"{{game:{self._variables[found[2]]}}}")
            if found[2] in self._variables
            else found[0]
        )

    def _roll_numbers(self) -> None:
        for definition in self._element.iterfind("dataset_definitions/dataset_definition"):
            name, low, high, decimals = (
                _plain(definition.find(one)) for one in ("name", "minimum", "maximum", "decimals")
            )
            ours = f"q{self._number}_{re.sub(r'[^A-Za-z0-9]', '_', name)}"
            self._variables[name] = ours + "_" * (ours in self._variables.values())
            places = min(6, max(0, int(number_in(decimals or "0"))))
            self._question.rolls[self._variables[name]] = roll_between(
                number_in(low), number_in(high), places
            )

    def _answers(self) -> list[tuple[Element, float, Rich]]:
        """Each with its percentage and its feedback."""
        return [
            (
                one,
                float(number_in(one.get("fraction") or one.findtext("fraction") or "0")),
                self._text(one.find("feedback")),
            )
            for one in self._element.findall("answer")
        ]

    def _choices(self) -> Pick:
        choices = [Choice(self._text(one), percent, feedback) for one, percent, feedback in self._answers()]
        several = self._setting("single") in ("false", "0") or self._element.get("type") in (
            "multichoiceset",
            "oumultiresponse",
        )
        return Pick(choices, several, self._setting("shuffleanswers") not in ("false", "0"))

    def _true_or_false(self) -> Pick:
        answers = self._answers()
        right = [
            (at, _plain(one).lower(), reply)
            for at, (one, percent, reply) in enumerate(answers)
            if percent > 0
        ]
        if len(right) != 1:
            raise Unfit("It does not say whether it is true or false.", "Write it anew.")
        [(position, word, when_right)] = right
        when_wrong = [block for _, percent, reply in answers if percent <= 0 for block in reply]
        return true_or_false(word == "true" or (word != "false" and not position), when_wrong, when_right)

    def _short_answer(self) -> Riddle:
        answers = self._answers()
        typed = [
            found
            for one, percent, reply in answers
            for found in typed_text(_plain(one), percent, reply, self._rich)
        ]
        return Riddle(typed, exact=self._setting("usecase") in ("1", "true"))

    def _numbers(self) -> Riddle:
        units = [
            ((unit.findtext("unit_name") or "").strip(), number_in(unit.findtext("multiplier") or "1"))
            for unit in self._element.iterfind("units/unit")
        ] or [("", Decimal(1))]
        if units[1:]:
            self._rich.lose(
                "It takes several units, and now any of their numbers is right without one.", "Keep one unit."
            )
        if self._setting("unitgradingtype") in ("1", "2"):
            self._rich.lose(
                "Its unit had to be given, and may now be left out.", "Ask for it apart, if it matters."
            )
        typed = []
        for one, percent, feedback in self._answers():
            if _plain(one) == "*":
                lose_catch_all(percent, feedback, self._rich)
                continue
            typed += [
                Typed(self._quantity(one, *unit), percent, [] if at else feedback)
                for at, unit in enumerate(units)
            ]
        return Riddle(typed)

    def _quantity(self, answer: Element, unit: str, factor: Decimal) -> str:
        margin = number_in(answer.findtext("tolerance") or "0")
        if not self._variables:
            return typed_number(number_in(_plain(answer)) * factor, margin * factor, unit)
        formula = our_formula(
            _plain(answer) if factor == 1 else f"({_plain(answer)}) * {factor}", self._variables
        )
        is_absolute = (answer.findtext("tolerancetype") or "").strip() == "2"
        within = written_number(margin * factor) if is_absolute else f"{written_number(margin * 100)}%"
        return formula + f" within {within}" * bool(margin) + f" unit {quoted_text(unit)}" * bool(unit)

    def _pairs(self) -> Match:
        pairs = self._element.findall("subquestion")
        is_plain = self._element.get("type") != "ddmatch"
        partners = (one.find("answer") for one in pairs)
        texts = (self._rich.of_plain(_plain(one)) if is_plain else self._text(one) for one in partners)
        return Match(list(zip(map(self._text, pairs), texts, strict=True)))

    def _cloze(self) -> Gaps:
        self._source, task, self._question.marks = read_cloze(self._source, self._rich)
        return task

    def _missing_words(self) -> Gaps:
        offered = self._element.findall("selectoption") or self._element.findall("dragbox")
        words = {str(number): parse_html(_plain(one)).text for number, one in enumerate(offered, 1)}
        if len({one.findtext("group") for one in offered}) > 1:
            self._rich.lose(
                "Its words were in groups, and now share one bank.", "See that no other word fits a gap."
            )
        used = {words.get(number, "").casefold() for number in re.findall(r"\[\[([0-9]+)\]\]", self._source)}
        self._source = re.sub(
            r"\[\[([0-9]+)\]\]", lambda gap: self._rich.slot(gap_for([words.get(gap[1], "")])), self._source
        )
        return Gaps([word for word in dict.fromkeys(words.values()) if word.casefold() not in used])
