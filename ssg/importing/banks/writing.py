"""Each question in our language, as a person would write it."""

import re
from itertools import cycle
from string import ascii_lowercase

from ssg.importing.banks.questions import Gaps, Match, Order, Pick, Question, Riddle
from ssg.importing.escaping import as_a_line, escaped, quoted, quoted_text
from ssg.importing.rich_text import Block, Loss, Rich, in_one_line, in_paragraphs
from ssg.source.not_imported import not_imported

_BY_LETTER = re.compile(
    r"(?i)^(?:both |only )?\(?[a-e]\)?(?:, \(?[a-e]\)?)*,? (?:and|or|&) \(?[a-e]\)?(?: only)?\.?$"
)


def written_question(question: Question, name: str, source: str) -> str:
    """`name` is its id, and `source` the name of the file that it came from."""
    title = question.name or in_one_line(question.text)[:50] or question.original.partition("\n")[0][:50]
    whose = f'"{title}" ({source}, line {question.line})'
    if fault := question.fault:
        message = f"{whose} is left out. {fault.what}" if question.is_counted else fault.what
        return not_imported(message, fault.cure, question.original)
    text = _Puzzle(question, name).text if question.task else in_paragraphs(question.text)
    if question.rolls:
        # A pool keeps the numbers for the whole game.
        sets = "".join(f"{{set game:{variable} = {roll}}}\n" for variable, roll in question.rolls.items())
        text = f"{{pool 1}}\n{{option}}\n{sets}{text}\n{{endpool}}"
    comments = (not_imported(f"{whose} has changed. {loss.what}", loss.cure) for loss in question.losses)
    return "\n\n".join([*comments, text])


class _Puzzle:
    def __init__(self, question: Question, name: str) -> None:
        self._question = question
        self._success = list(question.feedback)
        self._above, self._prompt, self._body = _split(question)
        match task := question.task:
            case Pick():
                task = self._as_meant(task)
                kind, options, lines = (
                    "pick",
                    " shuffled" * task.shuffled + " several" * task.several,
                    self._options(task),
                )
            case Riddle():
                kind, options, lines = "riddle", "", self._answers(task)
            case Gaps():
                kind, options = "gaps", " bank" * (task.decoys is not None) + " exact" * task.exact
                lines = [f"{{decoy {' '.join(map(quoted_text, task.decoys))}}}"] if task.decoys else []
                self._above, self._prompt, self._body = [], "Fill in what is missing.", question.text
            case Match():
                kind, options, lines = (
                    "match",
                    "",
                    [f"{_side(left)} -> {_side(right)}".strip() for left, right in task.pairs],
                )
            case Order():
                kind, options, lines = "order", "", [as_a_line(in_one_line(item)) for item in task.items]
        if kind in ("match", "order"):
            self._above, self._body = self._above + self._body, []
        head = [f"{{{kind} {quoted(self._prompt)}{options}}}", f"{{id {quoted_text(name)}}}"]
        head += [f"{{marks {question.marks:.6g}}}"] * (question.marks != 1)
        hints = [f"{{hint {quoted(in_one_line(hint))}}}" for hint in question.hints]
        success = ["{success}", in_paragraphs(self._success)] if self._success else []
        puzzle = "\n".join(
            filter(None, [*head, in_paragraphs(self._body), *lines, *hints, *success, f"{{end{kind}}}"])
        )
        self.text = "\n\n".join(filter(None, [in_paragraphs(self._above), puzzle]))

    def _lose(self, what: str, cure: str) -> None:
        if (what, cure) not in self._question.losses:
            self._question.losses.append(Loss(what, cure))

    def _as_meant(self, pick: Pick) -> Pick:
        """Options that speak of each other keep their order, and have their letters."""
        texts = [in_one_line(one.text) for one in pick.choices]
        if any(map(_BY_LETTER.search, texts)) and all(
            one.text and one.text[0].is_sentence for one in pick.choices
        ):
            lettered = (
                one._replace(text=[Block(f"({letter}) {one.text[0].markdown}"), *one.text[1:]])
                for letter, one in zip(cycle(ascii_lowercase), pick.choices)
            )
            pick = pick._replace(choices=list(lettered), shuffled=False)
        if any("of the above" in text.lower() for text in texts):
            pick = pick._replace(shuffled=False)
        if not pick.several and sum(one.percent >= 100 for one in pick.choices) > 1:
            self._lose(
                "Any one of its right options would do, and now pupils tick them all.", "Reword it to say so."
            )
            choices = [one._replace(percent=100 * (one.percent >= 100)) for one in pick.choices]
            pick = pick._replace(choices=choices, several=True)
        return pick

    def _options(self, pick: Pick) -> list[str]:
        lines: list[str] = []
        praise: Rich = []
        shares = {round(one.percent) for one in pick.choices if one.percent > 0}
        if pick.several and len(shares) > 1:
            self._lose(
                "Its right options had different weights, and now have the same.", "Split it if that matters."
            )
        for text, percent, feedback in pick.choices:
            is_right = percent > 0 if pick.several else percent >= 100
            if percent > 0 and not is_right:
                self._lose(
                    f'"{in_one_line(text)}" earned {percent:g}% of the marks, and is now wrong.',
                    "See that this is fair.",
                )
            because = f" because {quoted(in_one_line(feedback))}" if feedback else ""
            if is_right and feedback:
                praise += (
                    [Block(f"{in_one_line(text)}: {in_one_line(feedback)}")] if pick.several else feedback
                )
            lines += ["{option correct}" if is_right else f"{{option{because}}}", in_paragraphs(text)]
        self._success = praise + self._success
        return lines

    def _answers(self, riddle: Riddle) -> list[str]:
        lines: list[str] = []
        praise: Rich = []
        for written, percent, feedback in riddle.answers:
            if 0 < percent < 100:
                self._lose(
                    f"The answer {written} earned {percent:g}% of the marks, and is now wrong.",
                    "See that this is fair.",
                )
            if percent >= 100:
                lines.append(f"{{answer {written}{' exact' * riddle.exact}}}")
                praise += (block for block in feedback if block not in praise)
            elif feedback:
                lines.append(f"{{wrong {written} {quoted(in_one_line(feedback))}}}")
        self._success = praise + self._success
        return lines


def _split(question: Question) -> tuple[Rich, str, Rich]:
    """What stands above the puzzle, its prompt, and what stands in it below that."""
    text = question.text
    sentences = [at for at, block in enumerate(text) if block.is_sentence]
    asking = [at for at in sentences if text[at].markdown.rstrip("*").endswith("?")]
    # The prompt names the question in results, so it is the paragraph that asks, if one does.
    at = (asking or sentences)[0] if sentences else None
    if at is None:
        return [], escaped(question.name) or "Answer this question.", text
    return text[:at], text[at].markdown, text[at + 1 :]


def _side(text: Rich) -> str:
    return as_a_line(re.sub("--?>|→", "&rarr;", in_one_line(text))) if text else ""
