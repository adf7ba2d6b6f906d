import pytest
from support.paper import located, printed, ruled_number, run_print

STORY = {
    "story.yaml": "player: {name: Friend, locker: 208}",
    "start.md": "Dear {player:name} of {player:locker}.",
}
PLAIN = "name,locker\nZoë,007\nBob,12\n"


def files_in(project):
    return {file: file.read_bytes() for file in (project.folder / "build").iterdir()}


@pytest.mark.parametrize(
    "players",
    [
        PLAIN,
        PLAIN.replace(",", ";"),
        PLAIN.replace(",", "\t"),
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        PLAIN.encode("cp1252"),
        PLAIN.replace("name,locker", " NAME , Locker: "),
        "\n,\n" + PLAIN.replace("\n", "\n\n,\n"),
        "Class 5, spring term\n\n" + PLAIN.replace(",", ";"),
        "sep=;\n" + PLAIN.replace(",", ";"),
        'Notes,Locker,Name,\n"late, often",007,"Zoë",\n,12,Bob',
    ],
)
def test_a_list_reads_as_spreadsheets_save_it(project, players):
    pages = printed(project, STORY, players)
    assert sorted(pages) == ["Bob", "Zoë", "answers"]
    assert "Dear Zoë of 007." in pages["Zoë"].text
    assert "Dear Bob of 12." in pages["Bob"].text


@pytest.mark.parametrize(
    ("players", "line", "words"),
    [
        ("Class 5\n\nname,locker\nAnn,1\n\n,2", 6, "has no name"),
        ('name,locker\nAnn,"1\n2"\nANN,2', 4, "already on line 2"),
        ("pupil,locker\nAnn,1", 1, "no name column"),
        ("", 1, "no name column"),
        ("\nname,locker\n", 2, "no players"),
        ("name,Name,locker\nAnn,Bob,1", 1, 'two "name" columns'),
        ("name,locker\nLee, Ann,1", 2, "more cells"),
        ('name,locker\n"Ann,1\nBob,2\n', 2, "never closed"),
        pytest.param("name\n" + "\n".join(map(str, range(501))), 1, "limit of 500", id="too many"),
    ],
)
def test_a_bad_list_is_located_and_changes_nothing(project, players, line, words):
    printed(project, STORY, PLAIN)
    before = files_in(project)
    run = run_print(project, STORY, players)
    assert [found[1:] for found in located(run)] == [("list.csv", line)]
    assert words in run.stderr
    assert run.status == 1
    assert files_in(project) == before


def test_missing_columns_are_named(project):
    run = run_print(project, {**STORY, "story.yaml": "player: {name: A, locker: 208, pet: cat}"}, "name\nAnn")
    assert 'locker ("208"), pet ("cat")' in run.stderr


@pytest.mark.parametrize("foot", ["Total,19", "TOTAL: 2,", "Summe,19\nAverage,9.5", ",Total"])
def test_sums_at_the_foot_are_not_players(project, foot):
    run = run_print(project, STORY, PLAIN + "Totaro,1\nname,locker\n" + foot)
    assert located(run) == [("warning[players]", "list.csv", 6 + n) for n in range(foot.count("\n") + 1)]
    assert sorted(file.stem for file in files_in(project)) == ["Bob", "Totaro", "Zoë", "answers"]


def test_a_name_in_another_encoding_is_quoted_as_it_was_read(project):
    others = {"cp1250": "Łoś Kamiński Dvořák Kučera Erdős", "cp1254": "Yılmaz Şahin", "mac_roman": "José"}
    for encoding, name in ((encoding, name) for encoding, names in others.items() for name in names.split()):
        run = run_print(project, STORY, f"name,locker\n{name},1".encode(encoding))
        assert located(run) == [("warning[encoding]", "list.csv", 2)], name
        [read] = {file.stem for file in files_in(project)} - {"answers"}
        assert f'gives "{read}"' in run.stderr


@pytest.mark.parametrize(
    "names", ["Hélène", "Agnès Tom Michèle", "Muñoz Irène Søren João Simões Inês Anaïs Niccolò O’Brien Weiß"]
)
def test_western_names_in_the_older_encoding_are_right(project, names):
    players = "name,locker,fee\n" + "".join(f"{name},1,£5\n" for name in names.split())
    assert set(printed(project, STORY, players.encode("cp1252"))) == {*names.split(), "answers"}


def test_a_workbook_is_to_be_saved_as_csv(project):
    (project.folder / "class.xlsx").write_bytes(b"PK\3\4\0\0\xff\x81")
    run = project.write(STORY).ssg("print", "--players", "class.xlsx")
    assert run.status == 1
    assert "a workbook, not a CSV file" in run.stderr


@pytest.mark.parametrize(
    ("players", "lines"), [("name\nAnn", [1]), ("name,locker\nAnn,", [2]), ("name,lockr\nAnn,5", [1])]
)
def test_the_story_supplies_what_the_list_lacks(project, players, lines):
    assert located(run_print(project, STORY, players)) == [("warning[players]", "list.csv", n) for n in lines]
    assert "Dear Ann of 208." in printed(project, STORY, players)["Ann"].text


@pytest.mark.parametrize(
    "value",
    ["*a* `b` [c](d.md)", "<b>x</b> &amp;", "{endriddle} {player:name}", '\\" {{ 1 }}', "# x", "</style><i>"],
)
def test_a_field_is_only_text(project, value):
    story = '{player:name}\n\n{riddle "{player:name}"}\n{answer "{player:name}"}\n{endriddle}'
    pages = printed(project, {**STORY, "start.md": story}, 'name\n"' + value.replace('"', '""') + '"')
    answers = pages.pop("answers")
    (packet,) = pages.values()
    shown = [p.children for p in packet.one("[data-chapter]").all("p")[:2]]
    assert shown == [[value], [value]]
    assert value in answers.one("[data-answer]").text


def test_awkward_names_stay_in_the_folder_and_apart(project):
    names = ["../x", "..\\x", "a/b", "a:b", "CON", "nul.txt", "answers", "player answers", "Index", ".", ".."]
    names += ["é" * 200, "é" * 201]
    pages = printed(project, STORY, "\n".join(["name", *names]))
    assert [row["data-player"] for row in pages.pop("answers").all("[data-player]")] == names
    greetings = sorted(page.one("[data-chapter]").texts("p")[0] for page in pages.values())
    assert greetings == sorted(f"Dear {name} of 208." for name in names)
    assert not {"con", "nul", "index", ""} & {stem.lower().split(".")[0] for stem in pages}
    assert sorted(file.name for file in project.folder.iterdir()) == ["build", "content", "list.csv"]


def test_a_reprint_matches_and_spares_other_peoples_files(project):
    story = {**STORY, "start.md": '{crossing "Which?" number "{player:locker}"}\n{endcrossing}'}
    assert ruled_number(printed(project, story, PLAIN)["Zoë"]) == "007"
    out = project.folder / "build"
    (out / "Cy.html").write_text("mine")
    before = files_in(project)
    assert located(run_print(project, story, PLAIN + "Cy,3")) == [("error[output]", "build/Cy.html", 1)]
    assert files_in(project) == before
    assert run_print(project, story, "name,locker\nBob,12").status == 0
    after = files_in(project)
    assert sorted(file.stem for file in after) == ["Bob", "Cy", "answers"]
    assert all(after[out / name] == before[out / name] for name in ("Bob.html", "Cy.html"))


@pytest.mark.parametrize(
    ("story", "differs"),
    [
        ('Dear {player:name},\n\n{order "Sort"}\ndawn\nnoon\ndusk\n{endorder}', False),
        ('{cryptogram "Read" shift 3}\nHide the key\n{endcryptogram}', False),
        ('{cryptogram "Read"}\nHide the key\n{endcryptogram}', True),
        ('{lock "Who?" code "{player:name}"}\n{endlock}', True),
    ],
)
def test_the_answers_say_that_keys_differ_only_if_they_do(project, story, differs):
    files = {"story.yaml": "player: {name: Friend}", "start.md": story}
    note = printed(project, files, "name\nHeron\nOtter\n")["answers"].one("[data-packing-list]").text
    assert "name at the foot" in note and ("Keys differ" in note) == differs
