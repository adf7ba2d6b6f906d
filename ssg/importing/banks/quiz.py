"""A bank's questions as the files of a marked quiz."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from ssg.importing.banks.questions import Question
from ssg.importing.banks.writing import written_question
from ssg.importing.escaping import escaped, free_name
from ssg.importing.rich_text import Loss
from ssg.importing.share import Share

_QUESTIONS_ON_A_PAGE = 20
_SETTINGS = """\
title: {title}
language: en

# Results are matched to this quiz by this id. Leave it as it is.
id: {id}

# To set a pass mark, or to show the right answers, write: marking: {{pass: 60, answers: true}}
marking: true
"""
_LAST_PAGE = "# The end of the quiz\n\nType your name, and hand in your result.\n"


class Quiz:
    def __init__(
        self, questions: Sequence[Question], has_maths: bool, source: str, title: str, id: str
    ) -> None:
        self._questions, self._source = questions, source
        self._settings = (
            _SETTINGS.format(title=json.dumps(title, ensure_ascii=False), id=id) + "maths: true\n" * has_maths
        )
        self._ids: dict[str, None] = {}
        for number, question in zip(accumulate(one.is_counted for one in questions), questions, strict=True):
            self._ids[
                free_name(question.name, self._ids, f"q{number}" if question.is_counted else "remark")
            ] = None
        self._texts = [
            written_question(one, name, source) for one, name in zip(questions, self._ids, strict=True)
        ]
        pages = list(_pages(questions, title))
        width = len(str(len(pages) + 1))
        self._pages = {
            f"{number:0{width}}-{free_name(heading, (), 'questions')}.md": (
                f"# {escaped(heading, has_maths)}",
                own,
            )
            for number, (heading, own) in enumerate(pages, 1)
        }
        self._last_page = f"{len(pages) + 1}-end.md"

    @property
    def files(self) -> dict[str, str]:
        rolled = [name for one in self._questions if not one.fault for name in one.rolls]
        variables = "".join(f"  {name}: {{type: number, hidden: true}}\n" for name in rolled)
        chapters = {
            name: "\n\n".join([heading, *(self._texts[at] for at in own)]) + "\n"
            for name, (heading, own) in self._pages.items()
        }
        settings = self._settings + (f"\nautostart: true\nvariables:\n{variables}" if rolled else "")
        return {"story.yaml": settings, **chapters, self._last_page: _LAST_PAGE}

    @property
    def share(self) -> Share:
        counted = [one for one in self._questions if one.is_counted]
        carried = [one for one in counted if not one.fault]
        return Share(len(carried), sum(bool(one.losses) for one in carried), len(counted), "questions")

    def leave_out(self, faults: Sequence[tuple[str, int, Loss]]) -> None:
        """Turns into comments the questions in which a build has found errors, by file and line."""
        faulty = {
            self._question_at(file, line): why for file, line, why in reversed(faults) if file in self._pages
        }
        for at, why in faulty.items():
            question = self._questions[at]
            question.original = re.sub(r"(?s)<!-- not-imported: .*?-->\s*", "", self._texts[at])
            # Lines are not where they were.
            question.fault = Loss(
                re.sub(r"(?:the one )?on lines? [0-9]+(?: and [0-9]+)*", "above", why.what), why.cure
            )
            self._texts[at] = written_question(question, "", self._source)

    def _question_at(self, file: str, line: int) -> int:
        own = self._pages[file][1]
        ends = accumulate((self._texts[at].count("\n") + 2 for at in own), initial=1)
        return own[min(len(own), max(1, bisect_left(list(ends), line))) - 1]


def _pages(questions: Sequence[Question], title: str) -> Iterator[tuple[str, list[int]]]:
    """Each page's heading, and the positions of its questions."""
    topics: dict[str, list[int]] = {}
    # What is only a comment joins its neighbours, since a page of its own would be empty.
    latest = next((one.topic for one in questions if not one.fault), "")
    for at, question in enumerate(questions):
        latest = latest if question.fault else question.topic
        topics.setdefault(_heading_for(latest), []).append(at)
    for topic, own in topics.items():
        starts = [0, *[n for n, at in enumerate(own) if not questions[at].fault][::_QUESTIONS_ON_A_PAGE][1:]]
        for number, (start, end) in enumerate(pairwise([*starts, len(own)]), 1):
            yield (
                (topic or title) + f", part {number}" * (len(starts) > 1),
                own[start:end],
            )


def _heading_for(topic: str) -> str:
    """Moodle writes a category's whole path, and // for a slash in a name."""
    name = " ".join(re.split(r"(?<!/)/(?!/)", topic)[-1].replace("//", "/").split())
    return "" if re.fullmatch(r"\$\w+\$|top", name) else name.removeprefix("Default for ")
