"""What an import writes for a Twine story."""

import base64
import random
import shutil

import pytest
from support.imports import imported, text_of
from support.samples import picture, silence
from support.twine import IFID, archive, published, twee
from unit.pages import chapters, text

MILL = {
    "Start": "The wheel is still.\nA door is ajar.\n\n[[Go in->Mill]]\n[[Walk on|mill]]",
    "Mill": "''Flour'' & //dust//. [[CON: a/b?]]",
    "mill": "The road.",
    "CON: a/b?": "<b>Nobody</b> is here.",
}


@pytest.mark.parametrize("format", ["Harlowe", "SugarCube"])
@pytest.mark.parametrize(("name", "written"), [("a.twee", twee), ("a.html", archive), ("a.htm", published)])
def test_every_form_of_file_gives_the_same_story(project, format, name, written):
    run = imported(project, name, written(format, MILL).replace("\n", "\r\n"))
    assert run.json == {"diagnostics": [], "carried": 4, "changed": 0, "total": 4}
    assert {file.name: file.read_text("utf-8") for file in project.content.glob("*.md")} == {
        "start.md": 'The wheel is still.\\\nA door is ajar.\n\n{choice "Go in" to mill.md}\n'
        '{choice "Walk on" to mill-2.md}\n',
        "mill.md": "**Flour** & *dust*. [CON: a/b?](con-a-b.md)\n",
        "mill-2.md": "The road.\n",
        "con-a-b.md": "**Nobody** is here.\n",
    }
    assert IFID in project.build()
    assert project.ssg("check", "--format", "json").json["verdict"] == "proved"


@pytest.mark.parametrize(
    ("format", "source", "written"),
    [
        ("Harlowe", "(set: $a to it + 2, $b to 'x')", '{set game:a += 2}\n{set game:b = "x"}'),
        (
            "Harlowe",
            "(if: $a > 1 and < 5)[In](else:)[Out]",
            "{if game:a > 1 and game:a < 5}In{else}Out{endif}",
        ),
        ("Harlowe", "$a(set: $a to 1)", "{show BEFORE(game:a)}"),
        ("Harlowe", "(after: 2s)+(text-colour: #f00)[Hot]", '{after 2}{style "red"}Hot{endstyle}{endafter}'),
        (
            "Harlowe",
            '(link: "Go")[(set: $a to 1)(go-to: "Start")]',
            '{choice "Go" to start.md set game:a = 1}',
        ),
        ("Harlowe", "A [box]<b|.(click-replace: ?b)[hat]", 'A {reveal "box" replace}hat{endreveal}.'),
        ("Harlowe", "It is $5 (or so: cheap).", "It is $5 (or so: cheap)."),
        (
            "SugarCube",
            "[[Go|Start][$a to 1; $a++]]",
            '{choice "Go" to start.md set game:a = 1 set game:a += 1}',
        ),
        ("Harlowe", "(if: visits is 1)[New]", '{if VISITS("start") = 0}New{endif}'),
        ("Harlowe", '(unless: (passage:)\'s tags contains "dark")[Lit.] (print: 1 / 4)', "Lit. 0.25"),
        ("SugarCube", '<<link "Go">><<goto "Start">><<set $q to 9>><</link>>', "set game:q = 9}"),
        ("SugarCube", "<<set $d to Math.floor(Math.random() * 6) + 1>>", "{set game:d = RANDOM(0; 5) + 1}"),
        ("SugarCube", "<<set $p = {hp: 3}>>$p.hp", "{set game:p_hp = 3}\n\n{game:p_hp}"),
        ("SugarCube", 'Name? <<textbox "$n" "">>', '{ask "Name?" into game:n}'),
        ("SugarCube", '<center style="color: navy">Hi</center>', '{style "centre blue"}Hi{endstyle}'),
        ("SugarCube", "|!a|!b|\n|[[c|Start]]|d|", '| a | b |\n|---|---|\n| {choice "c" to start.md} | d |'),
        ("Harlowe", "(set: $s to (color: red) + (font: 'Courier'))$s[Hot]", '{style "mono"}{style "red"}Hot'),
        ("Harlowe", "(if: $a is 1 or $b is 1 and $c is 1)[In]", "(game:a = 1 or game:b = 1) and game:c = 1"),
        ("Harlowe", "<p>(if: $a is 1)[One<p>Two</p>]</p>", "{if game:a = 1}\nOne\n\nTwo\n{endif}"),
        ("SugarCube", "<p><<if $a>>One<p>Two</p><</if>></p>", "{if game:a}\nOne\n\nTwo\n{endif}"),
        ("SugarCube", '<<textbox "$c" "">><<if $c == 12>>Open<</if>>', '{if game:c = "12"}Open{endif}'),
        ("SugarCube", '<<textbox "$c" "">><<if $c === 12>>Open<</if>>', "{if false}Open{endif}"),
        ("SugarCube", '<<set $m to $n || "you">>', '{set game:m = IF(game:n != ""; game:n; "you")}'),
        ("SugarCube", "<p hidden><<set $h to 4>></p>", "{set game:h = 4}"),
        ("SugarCube", '<<set $n to "Al">>[["To " + $n|Start]]', '{choice "To {game:n}" to start.md}'),
        ("SugarCube", "[[$5 //each//|Start]]", '{choice "$5 //each//" to start.md}'),
        (
            "SugarCube",
            '<<set $b to ["a", "c"]>><<if $b.includesAny("a", "c") and $b.indexOf("a") > -1>>In<</if>>',
            '(HAS(game:b; "a") or HAS(game:b; "c")) and HAS(game:b; "a")',
        ),
        ("Harlowe", "Is (print: (2 + 3) * 4 + 0).", "Is 20."),
        (
            "Harlowe",
            '[[Start]]\n(if: $a is 1)[\n(goto: "Start")\n](else-if: $a is 2)[(goto: "Start")](set: $a to 3)',
            "{goto start.md if game:a = 1}\n{goto start.md if game:a = 2}\n{set game:a = 3}",
        ),
        ("Harlowe", "|h>[One (append: ?h)[two]]", "One two"),
        ("Harlowe", 'A cat. (replace: "cat")[dog]', "A dog."),
        ("Harlowe", "|h)[Boom](after: 5s)[(show: ?h)]", "{after 5}Boom{endafter}"),
        ("Harlowe", '(link: "Go")[(set: $x to 2)(goto: "Start")(set: $x to 3)]', "set game:x = 2}"),
        ("SugarCube", '<<if visited("Start") == true>>Been<<else>>Never<</if>>', "Been\n"),
        ("SugarCube", "<table><tr><td>a<td>b<tr><td>c|d</table>", "| a | b |\n|---|---|\n| c&vert;d |  |"),
    ],
)
def test_it_reads_as_a_person_would_write_it(project, format, source, written):
    assert imported(project, "a.twee", twee(format, source)).json["diagnostics"] == []
    assert written in text_of(project)


@pytest.mark.parametrize(
    ("format", "source"),
    [
        ("Harlowe", "(for: each _x, ...$all)[Kept]"),
        ("Harlowe", "(set: $a to (uppercase: $b))Kept"),
        ("Harlowe", "[[Kept->Nowhere]]"),
        ("Harlowe", '(display: "Start")Kept'),
        ("Harlowe", '<img src="gone.png">Kept'),
        ("SugarCube", "<<script>>alert('-->')<</script>>Kept"),
        ("SugarCube", "Kept $nmae"),
        ("SugarCube", "<<shake>>Kept<</shake>>"),
        ("SugarCube", "<<if $a.startsWith('x')>>No<<else>>Kept<</if>>"),
        ("SugarCube", "<<if $a.toLowerCase() is 'x'>>No<<else>>Kept<</if>>"),
        ("SugarCube", '<<radiobutton "$a" "x">> Kept'),
        ("Harlowe", '(print: "[[Room " + (str: $a + 1) + "]]")Kept'),
        ("Harlowe", '(print: "[[Kept " + $a + "->Start]]")'),
        ("Harlowe", "|h>[Wait](after: 5s)[(replace: ?h)[Kept]]"),
        ("Harlowe", "(set: $s to (color: red))$s [Kept]"),
        ("Harlowe", '|h>[Kept] (link: "a")[(replace: ?h)[$g]] (link: "b")[(set: $g to 5)]'),
        ("Harlowe", '|h>[Old] (link: "a")[(append: ?h)[Y]] (replace: ?h)[Kept]'),
        ("SugarCube", "<<capture _a>>[[Kept|Start][$b to _a]]<</capture>>"),
        ("SugarCube", '<<link "Kept">><<set $a++>><</link>>'),
        ("SugarCube", "@@display:none;alert@@Kept"),
        ("SugarCube", 'Kept <<if $b.length > 1>>Two<</if>> [[Add|Start][$b.push("a")]]'),
        ("Harlowe", "(live: 1s)[Kept(set: $t to it + 1)(if: $t > 2)[(stop:)]]"),
        ("Harlowe", '(if: (history: where it is "Start")\'s length is 1)[No](else:)[Kept]'),
        ("Harlowe", 'Kept, Kept. (click: "Kept")[Both]'),
        ("Harlowe", '(replace: "cat")[dog] Kept a cat.'),
    ],
)
def test_what_cannot_be_carried_stays_as_a_comment_that_warns(project, format, source):
    run = imported(project, "a.twee", twee(format, f"Above.\n\n{source}"))
    assert [(one["code"], one["file"], one["line"]) for one in run.json["diagnostics"]] == [
        ("not-imported", "start.md", 3)
    ]
    assert run.json["carried"] == 0
    assert "is not carried over as it was" in text_of(project)
    shown = text(chapters(project.build())["start"])
    assert "Kept" in shown and "not-imported" not in shown and "alert" not in shown


def test_widgets_late_gotos_and_a_footer_that_asks_for_tags(project):
    passages = {
        "Start": '<<say "Wren" hi>> <<if $q is 1>><<goto "Dark">><</if>><<set $q to 9>>[[Dark]]',
        "Dark [bare]": "Night.",
        "Tools [widget]": '<<widget "say">>_args[0] says $args[1].<</widget>>',
        "PassageFooter": '<<if not tags().includes("bare")>>Foot.<</if>>',
    }
    assert imported(project, "a.twee", twee("SugarCube", passages)).json["diagnostics"] == []
    start, dark = ((project.content / name).read_text() for name in ("start.md", "dark.md"))
    assert "Wren says hi." in start and dark == "Night.\n"
    assert text(chapters(project.build())["start"]).endswith("Foot.")
    assert start.index("{set game:q = 9}") < start.index("{goto dark.md}")


def test_embedded_pictures_become_files_and_a_stylesheet_is_kept_aside(project):
    address = f"data:image/svg+xml;base64,{base64.b64encode(picture()).decode()}"
    passages = {
        "Start": f'<img src="{address}" alt="A mill"><p class="sign other">Shut</p>',
        "Look [stylesheet]": ".sign {}",
    }
    [warning] = imported(project, "a.twee", twee("SugarCube", passages)).json["diagnostics"]
    assert (warning["code"], warning["file"]) == ("not-imported", "story.yaml")
    assert text_of(project) == '![A mill](pictures/picture.svg)\n\n{style "sign"}Shut{endstyle}\n'
    assert (project.content / "pictures/picture.svg").read_bytes() == picture()
    assert (project.content / "_twine-stylesheet.txt").read_text() == ".sign {}\n"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("<html><body>A page</body></html>", "no format"),
        (published("Harlowe", MILL)[:-200], "cut short"),
        (published("Snowman", MILL), "Snowman"),
        ('<div id="storeArea"><div tiddler="Start">Hi</div></div>', "Twine 1"),
        (twee("Harlowe", {"Other": "Hi"}), "start from"),
        (twee("Harlowe", {"Start [script]": "Hi"}), "start from"),
        (twee("Harlowe", {"Start": "Hi", **dict.fromkeys(map(str, range(10_000)), "")}), "limit"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_imported_gets_one_error_and_nothing_is_written(project, content, words):
    [error] = imported(project, "story.html", content).json["diagnostics"]
    assert error["severity"] == "error" and words in error["message"]
    assert not project.content.exists()


def test_a_variable_that_holds_markup_is_reported_where_it_is_shown(project):
    run = imported(project, "a.twee", twee("Harlowe", '(set: $t to "[[Start]]")Above.\n\n$t Kept'))
    assert [one["code"] for one in run.json["diagnostics"]] == ["not-imported"]
    written = text_of(project)
    assert written.index("Above.") < written.index("Markup in its value") < written.index("Kept")


@pytest.mark.parametrize("seed", range(4))
def test_a_link_shuts_again_in_just_the_passages_that_a_reader_can_come_back_to(project, seed):
    chance, names = random.Random(seed), ["Start", *(f"p{n}" for n in range(24))]
    ways = {name: set(chance.sample(names, chance.randrange(3))) for name in names}
    passages = {
        name: '(link: "Look")[Mice.] ' + " ".join(f"[[{one}]]" for one in sorted(ways[name]))
        for name in names
    }
    imported(project, "a.twee", twee("Harlowe", passages))
    for name in names:
        reached = set(ways[name])
        for _ in names:
            reached = reached.union(*(ways[one] for one in reached))
        assert ("afresh" in (project.content / f"{name.lower()}.md").read_text()) == (name in reached), name


def files_of(project):
    return {file.name: file.read_text("utf-8") for file in project.content.glob("*.md")}


@pytest.mark.parametrize(
    "value", [str([f"word {n}" for n in range(101)]), "9" * 20], ids=["a long list", "a huge number"]
)
def test_a_variable_that_cannot_be_declared_costs_only_the_passages_that_use_it(project, value):
    passages = {"StoryInit": f"<<set $v to {value}>>", "Start": "[[Use]]", "Use": "Kept $v"}
    run = imported(project, "a.twee", twee("SugarCube", passages))
    assert [(one["code"], one["file"]) for one in run.json["diagnostics"]] == [("not-imported", "use.md")]
    assert "Kept" in text(chapters(project.build())["use"])


@pytest.mark.parametrize("title", ["a\x7f\x85\x9b\u2028b", "\ufffe: #"], ids=range(2))
def test_a_title_with_control_characters_builds(project, title):
    assert imported(project, "a.twee", twee("Harlowe", {"Start": "Hi", "StoryTitle": title})).status == 0


def test_pictures_and_sounds_are_taken_from_the_folder_of_the_file_and_from_nowhere_else(project):
    folder = project.folder / "twine"
    (folder / "my art").mkdir(parents=True)
    (folder / "my art/Mill.svg").write_bytes(picture())
    (folder / "bell.wav").write_bytes(silence())
    (project.folder / "private.svg").write_bytes(picture().replace(b"<svg", b"<svg id='private'"))
    (folder / "linked.svg").symlink_to(project.folder / "private.svg")
    outside = ["../private.svg", project.folder / "private.svg", "linked.svg"]
    passages = {
        "Start": '[img[my%20art\\Mill.svg]] <<audio "bell" play>> [[Out]]',
        "Out": "".join(f'<img src="{one}">' for one in outside),
        "StoryInit": '<<cacheaudio "bell" "bell.ogg" "bell.wav">>',
    }
    run = imported(project, "twine/a.twee", twee("SugarCube", passages))
    assert [one["file"] for one in run.json["diagnostics"] if one["code"] == "not-imported"] == ["out.md"] * 3
    assert sorted(file.name for file in (project.content / "pictures").iterdir()) == ["bell.wav", "mill.svg"]
    assert '![](pictures/mill.svg) {sound "pictures/bell.wav"}' in files_of(project)["start.md"]


def test_a_header_that_goes_by_tags_is_written_once_for_each_way_that_it_reads(project):
    passages = {
        "Top [header]": '(unless: (passage:)\'s tags contains "bare")[The mill\nat night]',
        "Start [bare]": "[[Loft]] [[Yard]]",
        "Loft": 'Sacks.\n(display: "Header")',
        "Yard": "Hens.",
        "Header": "A beam,\nand a rope.",
    }
    assert imported(project, "a.twee", twee("Harlowe", passages)).json["diagnostics"] == []
    assert files_of(project) == {
        "start.md": "[Loft](loft.md) [Yard](yard.md)\n",
        "loft.md": "{include _top.md}\n\nSacks.\n\n{include _header.md}\n",
        "yard.md": "{include _top.md}\n\nHens.\n",
        "_top.md": "The mill\\\nat night\n",
        "_header.md": "A beam,\\\nand a rope.\n",
    }
    assert "A beam" not in text(chapters(project.build())["yard"])


def test_a_way_back_is_a_plain_return_unless_running_the_passage_again_matters(project):
    passages = {"Start": "[[Map]] [[Loft]]", "Loft": "[[Map]]", "Map": '<<return "Fold it">>'}
    imported(project, "a.twee", twee("SugarCube", passages))
    assert files_of(project)["map.md"] == '{choice "Fold it" return}\n'


def test_a_way_back_by_name_from_a_header_is_proved(project):
    rooms = {f"Room {n}": f"<<set $steps to {n % 3}>>[[Room {n + 1}]]" for n in range(1, 60)}
    passages = {**rooms, "Room 60": "Home.", "PassageHeader": "[[Bag]]", "Bag": "<<return>>"}
    imported(project, "a.twee", twee("SugarCube", {"Start": "[[Room 1]]", **passages}))
    ways = files_of(project)["bag-on.md"].splitlines()
    assert (ways[0], ways[-1]) == ('{goto room-1.md if game:came_from = "Room 1"}', "{goto start.md}")
    project.write({"room-60.md": "---\nending: win\n---\nHome."})
    checked = project.ssg("check", "--format", "json").json
    assert (checked["verdict"], checked["winnable"]) == ("proved", True)


def test_chapters_share_their_copies_unless_a_reader_can_return_to_one(project):
    passages = dict.fromkeys(("Start", "Loft", "Yard"), "(set: $a to 1)$a(set: $a to 2) [[End]]")
    for end, copies in (("Home.", 1), ('(link-undo: "Back")', 3)):
        shutil.rmtree(project.content, ignore_errors=True)
        imported(project, "a.twee", twee("Harlowe", {**passages, "End": end}))
        assert (project.content / "story.yaml").read_text().count("a_then") == copies


def test_the_proof_finds_the_answer_to_a_prompt(project):
    door = (
        '(set: $code to (prompt: [What\'s the code?], ""))(if: $code is "7436")[(go-to: "Out")]No. [[Start]]'
    )
    run = imported(project, "a.twee", twee("Harlowe", {"Start": door, "Out [win]": "Air."}))
    assert run.json["diagnostics"] == []
    [ending] = project.ssg("check", "--format", "json").json["endings"]
    assert [step.get("value", step["label"]) for step in ending["route"][-2:]] == ["7436", "OK"]


def test_a_passage_that_each_includer_changes_is_written_for_each(project):
    passages = {
        "Start": '(display: "Sign")\n(replace: ?h)[Mill] [[Yard]]',
        "Yard": '(display: "Sign")\n(replace: ?h)[Yard]',
        "Sign": "To the\n|h>[blank]",
    }
    imported(project, "a.twee", twee("Harlowe", passages))
    assert text(chapters(project.build())["yard"]).startswith("To the Yard")


@pytest.mark.parametrize(
    ("setup", "pressed"),
    [
        ('(set: $n to (prompt: "Name?", "x"))(if: $n is "Bo")[(set: $vip to true)]', "OK"),
        ("(set: $x to (random: 1, 2))(set: $y to (round: 1, 2, 3))", "Start"),
    ],
    ids=["a prompt", "a passage that does not build"],
)
def test_a_startup_passage_that_stops_the_reader_still_leads_to_the_story(project, setup, pressed):
    imported(project, "a.twee", twee("Harlowe", {"Setup [startup]": setup, "Start [win]": "Home."}))
    [ending] = project.ssg("check", "--format", "json").json["endings"]
    assert (ending["chapter"], ending["route"][-1]["label"]) == ("start", pressed)


def test_a_hook_that_shows_and_hides_itself(project):
    hook = '|h>[Kept (link: "a")[(hide: ?h)] (link: "b")[(show: ?h)] (link: "c")[(show: ?h)]]'
    assert imported(project, "a.twee", twee("Harlowe", hook)).json["carried"] == 0
    assert "Kept" in text(chapters(project.build())["start"])


def test_hundreds_of_links_that_replace_one_hook(project):
    links = "".join(f'(link: "L{n}")[(replace: ?h)[T{n}]] ' for n in range(260))
    run = imported(project, "a.twee", twee("Harlowe", f"|h>[Old] {links}"))
    assert run.status == 0 and "Only the words and the links" not in text_of(project)
