import pytest
from support.reader import assert_chapter, assert_state, link, order_puzzle, solve
from support.samples import picture, silence

STORY = {
    "start.md": order_puzzle(extra="{success}\n[Sit](porch.md)"),
    "porch.md": "![A pond](pond.svg) ![Frogs](frogs.wav)",
    "pond.svg": picture(),
    "frogs.wav": silence(),
}


def play(within):
    solve(within)
    link(within, "Sit").click()
    assert_chapter(within, "porch")


@pytest.mark.parametrize("where", ["file", "sub-path"])
def test_the_page_plays_anywhere_and_requests_nothing(project, site, page, where):
    assert project.write(STORY).ssg("build", "-o", "build/a/b").status == 0
    address = (project.folder / "build/a/b/index.html").as_uri() if where == "file" else site + "a/b/"
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    play(page)
    page.get_by_alt_text("A pond").evaluate("picture => picture.decode()")
    assert [url for url in requests if not url.startswith("data:")] == [address]
    page.reload()
    assert_chapter(page, "porch")
    page.go_back()
    assert_state(page, "solved")


@pytest.mark.parametrize("sandbox", ["", 'sandbox="allow-scripts"'], ids=["plain", "sandboxed"])
@pytest.mark.sweep
def test_the_page_plays_in_a_frame(project, site, page, sandbox):
    project.build(STORY)
    frame = f'<!doctype html><iframe src="index.html" width="700" height="650" {sandbox}></iframe>'
    project.page.with_name("host.html").write_text(frame)
    page.goto(site + "host.html")
    play(page.frames[1])


def test_two_stories_on_one_host_keep_their_own_results(project, site, page):
    for name in ("Dawn", "Dusk"):
        project.write({f"{name}/story.yaml": f"title: {name}", f"{name}/start.md": order_puzzle()})
    project.build()
    page.goto(site)
    link(page, "Dawn").click()
    solve(page)
    page.goto(site + "Dusk/")
    assert_state(page, "open")
