"""A story as a SCORM 1.2 package, for a learning platform."""

import io
import re
import unicodedata
from collections.abc import Mapping, Sequence
from urllib.parse import quote

from markupsafe import escape

from ssg.diagnostics import Report
from ssg.fingerprint import fingerprint
from ssg.model import Json, Story
from ssg.puzzles.puzzle import Puzzle, questions_in
from ssg.puzzles.questions import without_values
from ssg.render.linker import WAITING_PART

PACKAGE = "scorm.zip"
# A platform keeps 4,096 characters for a pupil, and their marks alone take about a dozen for each question.
_MOST_QUESTIONS_KEPT = 200
_LONGEST_ID, _LONGEST_TITLE = 60, 200
# It has no mastery score, which would overrule the story's own verdict.
_MANIFEST = """\
<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="{identifier}" version="1" xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" \
xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="story">
    <organization identifier="story">
      <title>{title}</title>
      <item identifier="item" identifierref="page">
        <title>{title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html">
{files}
    </resource>
  </resources>
</manifest>
"""


def parts_for_platforms(story: Story, parts: Sequence[str]) -> list[str]:
    """Even one chapter's ordinary page keeps something in the browser, so the store comes before all."""
    return [WAITING_PART, *parts, "platform/progress", *["platform/marks"] * bool(story.settings.marking)]


def rules_for_platforms(story: Story, report: Report) -> dict[str, Json]:
    questions = questions_in(story)
    sure = [one for one in questions if one.inside is None]
    if len(sure) > _MOST_QUESTIONS_KEPT:
        message = f"A platform has room for a pupil's marks on only about {_MOST_QUESTIONS_KEPT} questions."
        cure = "Split the story, or deal some of the questions with {pool}."
        report.warning("limit", sure[_MOST_QUESTIONS_KEPT].place, message, cure)
    types = (one.board.response.type if one.board.response else "fill-in" for one in questions)
    described = enumerate(zip(questions, types, strict=True), 1)
    return {"interactions": [[one.identity, _id_of(one, number), kind] for number, (one, kind) in described]}


def _id_of(question: Puzzle, number: int) -> str:
    """A platform's report shows nothing else of a question."""
    words = unicodedata.normalize("NFKD", question.name or without_values(question.label))
    plain = "-".join(re.findall("[A-Za-z0-9]+", words.encode("ascii", "ignore").decode()))
    return f"Q{number}-{plain}"[:_LONGEST_ID].rstrip("-")


def package_of(story: Story, files: Mapping[str, Sequence[bytes]]) -> bytes:
    """The same story gives the same bytes."""
    import zipfile  # Most builds never need it.

    manifest = _MANIFEST.format(
        identifier=f"ssg-{fingerprint(story.id)}",
        title=escape(re.sub("[\0-\x1f\ufffe\uffff]", " ", story.title)[:_LONGEST_TITLE]),
        files="\n".join(f'      <file href="{quote(path)}"/>' for path in files),
    )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, pieces in {"imsmanifest.xml": [manifest.encode()], **files}.items():
            entry = zipfile.ZipInfo(path)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, b"".join(pieces), zipfile.ZIP_DEFLATED)
    return packed.getvalue()
