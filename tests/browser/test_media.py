import re

import pytest
from PIL import Image
from playwright.sync_api import expect
from support.photos import opened, saved
from support.project import ROOT
from support.reader import assert_accessible, assert_chapter, button, link, scroll_position
from support.samples import picture, silence
from support.servers import fetch, trickling_host


def test_a_picture_shows_in_every_chapter_that_uses_it(read, page):
    read({"1.md": "![Near](pond.svg)", "2.md": "![Far](pond.svg)", "pond.svg": picture(width=120)})
    expect(page.get_by_alt_text("Near")).to_have_js_property("naturalWidth", 120)
    link(page, "Next").click()
    expect(page.get_by_alt_text("Far")).to_have_js_property("naturalWidth", 120)


def test_audio_has_a_named_player_that_waits_for_the_reader(read):
    player = read({"start.md": "![Frogs](frogs.wav)", "frogs.wav": silence(seconds=2)}).get_by_label("Frogs")
    expect(player).to_be_visible()
    expect(player).to_have_js_property("duration", 2)
    expect(player).to_have_js_property("paused", True)


def test_pictures_show_as_they_arrive_and_everything_works_meanwhile(project, page):
    files = {"1.md": "![Near](a.svg)\n\nBelow.", "2.md": "![Far](b.svg)\n\nUnder.", "3.md": "Last."}
    html = project.build(files | {"a.svg": picture(900, 300), "b.svg": picture(600, 400)}).encode()
    first, second = (found.start() + 200 for found in re.finditer(b'<noscript id="/media/', html))
    with trickling_host([html[:first], html[first:second], html[second:]]) as (address, send_more):
        page.goto(address + "#1", wait_until="commit")
        before = page.get_by_text("Below.").bounding_box()
        expect(page.get_by_alt_text("Near")).to_have_js_property("naturalWidth", 0)
        send_more()
        expect(page.get_by_alt_text("Near")).to_have_js_property("naturalWidth", 900)
        assert page.get_by_text("Below.").bounding_box() == pytest.approx(before, abs=1)
        button(page, "Contents").click()
        page.get_by_role("dialog").get_by_role("link").nth(2).click()
        assert_chapter(page, "3")
        page.evaluate("history.back()")
        assert_chapter(page, "1")
        link(page, "Next").click()
        before = page.get_by_text("Under.").bounding_box()
        assert page.evaluate("document.readyState") == "loading"
        send_more()
        expect(page.get_by_alt_text("Far")).to_have_js_property("naturalWidth", 600)
        assert page.get_by_text("Under.").bounding_box() == pytest.approx(before, abs=1)


def test_a_reader_who_reloads_keeps_their_place_while_the_pictures_arrive(project, page):
    html = project.build({"1.md": "One.", "2.md": "![A](a.svg)\n\n" * 9, "a.svg": picture(600, 400)}).encode()
    cut = html.index(b'<noscript id="/media/') + 200
    with trickling_host([html[:cut], html[cut:]]) as (address, send_more):
        send_more()
        page.goto(address + "#2")
        page.evaluate("scrollTo(0, 1500)")
        send_more()
        page.reload(wait_until="commit")
        page.wait_for_function("scrollY === 1500")
        send_more()
        page.wait_for_load_state()
        expect(page.get_by_alt_text("A").first).to_have_js_property("naturalWidth", 600)
        assert scroll_position(page) == 1500


def test_a_media_folder_is_loaded_when_needed_even_from_disk(project, page):
    files = {"1.md": "![Near](a.svg)", "2.md": "![Far](b.svg)", "a.svg": picture(90), "b.svg": picture(60)}
    assert project.write(files).ssg("build", "--media-folder").status == 0
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(project.page.as_uri())
    expect(page.get_by_alt_text("Near")).to_have_js_property("naturalWidth", 90)
    assert len(asked) == 2
    link(page, "Next").click()
    expect(page.get_by_alt_text("Far")).to_have_js_property("naturalWidth", 60)


def test_a_figure_has_its_caption_and_a_large_picture_can_be_enlarged(read, page):
    page.set_viewport_size({"width": 360, "height": 640})
    source = '![A map](a.svg "The <old> & new coast")\n\n![A dot](b.svg) [![A door](a.svg)](2.md)'
    read({"1.md": source, "2.md": "Two.", "a.svg": picture(2000, 1500), "b.svg": picture()})
    figure = page.get_by_role("figure", name="The <old> & new coast")
    expect(button(page, "Enlarge")).to_have_count(1)
    button(figure, "Enlarge").press("Enter")
    assert page.get_by_role("dialog").get_by_alt_text("A map").bounding_box()["width"] > 900
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(button(figure, "Enlarge")).to_be_focused()
    assert_accessible(page)


@pytest.mark.parametrize(("ink", "scheme"), [("black", "dark"), ("white", "light")])
@pytest.mark.parametrize("kind", ["png", "svg"])
def test_a_drawing_with_a_transparent_ground_is_legible(read, page, kind, ink, scheme):
    raster = Image.new("RGBA", (100, 100))
    raster.paste(ink, (0, 0, 50, 100))
    shape = f'<path d="M0 0h50v100H0" fill="{ink}"/>'
    vector = f'<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100">{shape}</svg>'
    page.emulate_media(color_scheme=scheme)
    read({"start.md": f"![A sign](a.{kind})", f"a.{kind}": saved(raster, "PNG") if kind == "png" else vector})
    expect(page.get_by_alt_text("A sign")).to_have_js_property("naturalWidth", 100)
    seen = opened(page.get_by_alt_text("A sign").screenshot()).convert("L")
    assert abs(seen.getpixel((25, 50)) - seen.getpixel((75, 50))) > 200


@pytest.mark.parametrize(("name", "options"), [("clip.mp4", []), ("clip.webm", ["--media-folder"])])
def test_a_video_plays_with_its_captions(project, page, name, options):
    files = {
        "start.md": f"![A calm sea]({name})",
        name: (ROOT / "tests/fixtures/media" / name).read_bytes(),
        "clip.vtt": "\ufeffWEBVTT\r\n\r\n00:00.000 --> 00:02.000\r\nGulls cry, é",
    }
    assert project.write(files).ssg("build", *options).status == 0
    page.goto(project.page.as_uri())
    player = page.get_by_label("A calm sea")
    expect(player).to_have_js_property("duration", 2)
    expect(player).to_have_js_property("paused", True)
    expect(player.locator("track")).to_have_js_property("readyState", 2)
    assert player.evaluate("video => video.textTracks[0].cues[0].text") == "Gulls cry, é"
    assert_accessible(page)


SUBRIP = (
    "1\r\n00:00:00,000 --> 00:00:00,500 X1:40 X2:600\r\n{\\an8}<i>Gulls</i>\r\ncry, é\r\n \r\n"
    '2\r\n0:00:00,5-->0:00:01,25\r\n<font color="red">1 < 2</font> --> R&D\r\n'
    "3\r\n00:00:01.500 --> 01:00:02,000\r\n1984\r\n"
)
WITH_COMMAS = (
    "WEBVTT\n\nNOTE Mine\n\n00:00,000 --> 00:00,500 line:0\n<v Ann>Gulls\ncry, é\n\n"
    "00:00:00,500 --> 00:00:01,250\n1 &lt; 2 --&gt; R&amp;D\n\n00:01.500 --> 1:00:02.000\n1984"
)


@pytest.mark.parametrize(
    ("name", "content", "language"),
    [
        ("clip.srt", SUBRIP.encode("utf-16"), ""),
        ("clip.vtt", SUBRIP.encode("utf-8-sig"), ""),
        ("clip.en.vtt", WITH_COMMAS.encode(), "en"),
    ],
    ids=["srt", "renamed srt", "commas"],
)
@pytest.mark.sweep
def test_captions_as_people_save_them(read, name, content, language):
    film = (ROOT / "tests/fixtures/media/clip.webm").read_bytes()
    page = read({"start.md": "![Sea](clip.webm)", "clip.webm": film, name: content, "clip.nl.srt": SUBRIP})
    expect(page.locator("track").first).to_have_js_property("readyState", 2)
    tracks = page.get_by_label("Sea").evaluate(
        """video => [...video.textTracks].map(({ language, mode, cues }) => [language, mode,
            [...cues ?? []].map(cue => [cue.startTime, cue.endTime, cue.getCueAsHTML().textContent])])"""
    )
    cues = [[0, 0.5, "Gulls\ncry, é"], [0.5, 1.25, "1 < 2 --> R&D"], [1.5, 3602, "1984"]]
    assert tracks == [[language, "showing", cues], ["nl", "disabled", []]]


@pytest.mark.sweep
def test_a_chapters_sound(read, page):
    def assert_playing(is_playing):
        expect(loop).to_have_js_property("paused", not is_playing)

    rain = "---\nsound: rain.wav\n---\n"
    read({"1.md": rain + "One.", "2.md": rain + "![Bell](rain.wav)", "3.md": "Dry.", "rain.wav": silence(30)})
    loop = page.locator("audio[loop]")
    assert_playing(False)
    page.get_by_text("One.").click()
    assert_playing(True)
    loop.evaluate("loop => { loop.onpause = loop.onemptied = () => loop.broke = 1 }")
    link(page, "Next").click()
    assert_chapter(page, "2")
    assert loop.evaluate("loop => [loop.paused, loop.broke, loop.volume < 0.5]") == [False, None, True]
    page.get_by_label("Bell").evaluate("player => player.play()")
    assert_playing(False)
    link(page, "Next").click()
    assert_playing(False)
    link(page, "Previous").click()
    assert_playing(True)
    button(page, "Sound").click()
    assert_playing(False)
    page.reload()
    link(page, "Previous").click()
    expect(button(page, "Sound")).to_have_attribute("aria-pressed", "false")
    assert_playing(False)
    assert_accessible(page)


def test_the_preview_serves_no_file_of_its_own_accord(serve):
    address = serve({"start.md": "![A](a.svg)", "a.svg": picture(), "private.svg": picture(9)})
    assert "data:image/svg+xml" in fetch(address)[1]
    assert {fetch(address, path)[0] for path in ("/a.svg", "/private.svg", "/media/private.svg")} == {404}
