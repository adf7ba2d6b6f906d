"""The same story gives the same bytes, however and wherever it is saved and built."""

import shutil
import sys
import unicodedata

import pytest
from support.photos import saved, scenery
from support.samples import picture
from unit.pages import order

STORY = "---\ntitle: Crème\n---\n" + order("Whisk", "Sauté", "Flambé", '{hint "It’s cold first."}')
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_encodings_and_newlines(project, encoding, newline):
    files = {"start.md": STORY, "story.yaml": "title: Purée\nauthor: Zoë\n"}
    expected = project.build(files)
    saved = {name: body.replace("\n", newline).encode(encoding) for name, body in files.items()}
    assert project.problems(saved) == []
    assert project.build() == expected


def test_decomposed_accents(project):
    assert project.build(unicodedata.normalize("NFD", STORY)) == project.build(STORY)


def test_windows_1252_is_read_with_a_warning(project):
    expected = project.build(STORY)
    assert project.problems({"start.md": STORY.encode("cp1252")}) == [("encoding", "start.md", 2, 10)]
    assert project.build() == expected


@pytest.mark.parametrize(
    ("encoding", "name", "text"),
    [
        ("cp1250", "Windows-1250", "Zażółć gęślą jaźń."),
        ("cp1251", "Windows-1251", "Привет"),
        ("cp1252", "Windows-1252", "Hélène a déjà mangé la crème."),
        ("cp1254", "Windows-1254", "Kapıyı açtığında ışık söndü."),
        ("cp932", "CP932", "川を渡る。"),
    ],
)
def test_the_warning_names_the_older_encoding(project, encoding, name, text):
    [found] = project.diagnostics({"start.md": text.encode(encoding)})
    assert found["severity"] == "warning" and f"read as {name}," in found["message"]
    assert text in project.page.read_text("utf-8")


def test_plain_utf8_needs_no_guess(project, monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    assert project.problems(STORY) == []


@pytest.mark.parametrize(
    "data",
    [
        "Привет".encode()[:-1],
        "é".encode() + b" \xe9",
        b"PK\x03\x04\0\0zipped",
        "Hay".encode("utf-16")[:-1],
    ],
)
def test_unreadable_text_is_an_error(project, data):
    [found] = project.diagnostics({"start.md": data})
    assert (found["severity"], found["code"], found["file"]) == ("error", "encoding", "start.md")
    assert "UTF-8" in found["cure"]


def test_ascii_locale(project):
    expected = project.build(
        {"start.md": STORY + "[山](山.md) ![川](川.svg)", "山.md": "שלום", "川.svg": picture()}
    )
    project.page.unlink()
    assert project.spawn("build", **ASCII_LOCALE).status == 0
    assert project.page.read_text("utf-8") == expected

    project.write({"山.md": "שלום {endorder}"})
    assert ".md:1:6: error[misplaced-tag]" in project.spawn("build", **ASCII_LOCALE).stderr
    assert (
        project.spawn("build", "--format", "json", **ASCII_LOCALE).json["diagnostics"][0]["file"] == "山.md"
    )


def test_same_bytes_from_another_process_and_folder(project, tmp_path):
    project.build(
        {"start.md": STORY + "![Pan](pan.png)", "b.md": order(), "pan.png": saved(scenery((30, 20)))}
    )
    copy = shutil.copytree(project.content, tmp_path / "elsewhere/renamed", copy_function=shutil.copy)
    for seed, source in enumerate([project.content, copy]):
        assert (
            project.spawn("build", source, "-o", seed, PYTHONHASHSEED=str(seed), TZ="Asia/Tokyo").status == 0
        )
        assert (project.folder / f"{seed}/index.html").read_bytes() == project.page.read_bytes()
