"""Times what a teacher waits for, and weighs marking: .venv/bin/python tests/benchmarks/classes.py"""

import base64
import gzip
import random
import statistics
import struct
import sys
import tempfile
import time
import zipfile
import zlib
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from support.largest import FORTY_WORDS
from support.project import Project
from support.stages import load

from ssg.diagnostics import Report
from ssg.puzzles.puzzle import questions_in

RUNS = 3


def pooled_quiz(project):
    options = "".join(
        f"{{option}}\n{{set game:a{n} = RANDOM(2; 20)}}\n{{set game:b{n} = RANDOM(3; 12)}}\n"
        f'{{riddle "{n}: {{game:a{n}}} m in {{game:b{n}}} s"}}\n'
        f'{{answer game:a{n} / game:b{n} within 1% unit "m/s"}}\n{{endriddle}}\n'
        for n in range(50)
    )
    variables = "".join(f"  a{n}: 0\n  b{n}: 0\n" for n in range(50))
    settings = f"id: quiz\nmarking: true\nvariables:\n{variables}"
    project.write({"story.yaml": settings, "1.md": f"{{pool 10}}\n{options}{{endpool}}", "2.md": "Done."})
    return lambda _: ("check", "--strict")


def thousand_results(project):
    """Of 30 questions each, written by the format's description."""
    pooled_quiz(project)
    questions, chance, codes = questions_in(load(project.content, Report()).story), random.Random(1), []
    for number in range(1000):
        body = struct.pack(">IIHB", zlib.crc32(b"quiz"), number, 1, 10) + f"Pupil {number:04}".encode()
        for question in chance.sample(questions, 30):
            wrong = str(chance.randrange(99)).encode() * chance.randrange(2)
            body += bytes.fromhex(question.identity[:8]) + bytes([0, not wrong, 1, 1, 0, len(wrong)]) + wrong
        text = base64.urlsafe_b64encode(body).rstrip(b"=")
        codes.append(f"ssg1.{text.decode()}.{zlib.crc32(text):08x}")
    (project.folder / "codes.txt").write_text("\n".join(codes))
    return lambda _: ("results", "content", "codes.txt", "-o", "class.html", "-o", "class.csv")


def large_bank(project):
    forms = ("{=Heron ~Kiwi#No. ~Emu}", "{T}", "{=cygnet}", "{#3.14:0.01}", "{=a -> b =c -> d =e -> f}")
    questions = (f"::Q{n}::What is the answer to question {n}? {forms[n % 5]}" for n in range(2000))
    (project.folder / "bank.gift").write_text("\n\n".join(questions))
    return lambda run: ("import", "bank.gift", f"quiz-{run}")


def largest_crossword(project):
    project.write(
        "\n".join(['{crossword "Q"}', *(f"{word} -> Clue" for word in FORTY_WORDS), "{endcrossword}"])
    )
    return lambda _: ("build", "--no-cache")


def one_line(project):
    project.write("Dawn.")
    return lambda _: ("build", "--no-cache")


def seconds_for(project, arguments):
    start = time.perf_counter()
    run = project.spawn(*arguments)
    assert run.status == 0, run.stderr
    return time.perf_counter() - start


def weigh(project):
    chapters = {"1.md": '{riddle "Q"}\n{answer "a"}\n{endriddle}', "2.md": "Done."}
    for name, settings in (("A game", "variables: {score: 0}"), ("Plain chapters", "")):
        plain, marked = (
            project.build({**chapters, "story.yaml": f"{settings}\nmarking: {is_marked}"}).encode()
            for is_marked in (False, True)
        )
        project.ssg("build", "--scorm")
        packed = zipfile.ZipFile(project.page.with_name("scorm.zip")).read("index.html")
        sizes = (f"{len(gzip.compress(page)):8,}" for page in (plain, marked, packed))
        print(f"{name:20}", *sizes, "bytes gzipped: unmarked, marked, and marked for a platform")


def main():
    with tempfile.TemporaryDirectory() as folder:
        least = None
        for prepare in (one_line, pooled_quiz, thousand_results, large_bank, largest_crossword):
            project = Project(Path(folder) / prepare.__name__)
            project.folder.mkdir()
            arguments = prepare(project)
            seconds = statistics.median(seconds_for(project, arguments(run)) for run in range(RUNS))
            least = least or seconds
            print(f"{prepare.__name__:20} {seconds:5.2f} s, {seconds / least:4.1f} times a story of one line")
        weigh(Project(folder))


if __name__ == "__main__":
    main()
