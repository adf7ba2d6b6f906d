"""What readers and authors wait for in a browser, and what a page weighs."""

import contextlib
import gzip
import socket
import subprocess
import sys
import time
from statistics import median

import mistune
import peers
from corpus import chapter
from support.chromium import installed_chromium
from support.kinds import SAMPLES
from support.project import Project
from support.servers import static_host

FIRST_TEXT = """new Promise(done => new PerformanceObserver(list => done(list.getEntries()[0].startTime))
  .observe({type: "largest-contentful-paint", buffered: true}))"""
EVERY_ELEMENT = """
{set game:coins += DICE(1; 6)}
{ask "Name?" into game:name}
{if game:coins > 2}{game:coins}{endif}
{chat}
A: b
{endchat}
{draw}
{option}
c
{enddraw}
{reveal "d"}
{pick "e"}
{option correct}
![f](f.svg)
{option}
g
{endpick}
{endreveal}
{choice "h" to end.md}
"""


def launch(playwright):
    return playwright.chromium.launch(executable_path=installed_chromium())


def compare_first_text(browser, root, count, runs):
    folder, command = peers.set_up("ssg", root, count)
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    plain = peers.PAGE.format(mistune.html(chapter(0, count, tags=False)))
    (folder / "build" / "plain.html").write_text(plain, "utf-8")
    times = {"index.html": [], "plain.html": []}
    with static_host(folder / "build") as address:
        for _ in range(runs):
            for name, found in times.items():
                with browser.new_context() as context:
                    page = context.new_page()
                    # A page of the same site first, so that starting its process is not timed.
                    page.goto(f"{address}missing")
                    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
                    page.goto(address + name)
                    found.append(page.evaluate(FIRST_TEXT))
    ours, theirs = map(median, times.values())
    print(f"First text at {count:,}: {ours:.0f} ms, plain page {theirs:.0f} ms, ratio {ours / theirs:.2f}")


def compare_previews(browser, root, count, runs):
    ours = _save_to_screen(browser, root, count, runs, "ssg", [sys.executable, "-m", "ssg", "serve"], "")
    theirs = _save_to_screen(browser, root, count, runs, "hugo", ["hugo", "server"], "c0/")
    ratio = f", hugo server {theirs:.0f} ms, ratio {ours / theirs:.2f}" if theirs else ""
    print(f"Save to updated page at {count:,} chapters: {ours:.0f} ms{ratio}")


def _save_to_screen(browser, root, count, runs, name, command, path):
    if not (found := peers.set_up(name, root, count)):
        return None
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    server = subprocess.Popen([*command, "--port", str(port)], cwd=found[0], stdout=subprocess.DEVNULL)
    try:
        _wait_for(port)
        with browser.new_context() as context:
            page = context.new_page()
            page.goto(f"http://127.0.0.1:{port}/{path}")
            times = []
            for run in range(runs):
                page.wait_for_timeout(1500)
                started = time.perf_counter()
                peers.edit(found[0], 0, count, f"Edit number {run}.", tags=name == "ssg")
                page.wait_for_function(
                    f"document.querySelector('main')?.innerText.includes('Edit number {run}.')"
                )
                times.append((time.perf_counter() - started) * 1000)
            return median(times)
    finally:
        server.terminate()
        server.wait()


def _wait_for(port):
    for _ in range(600):
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    raise SystemExit(f"Nothing came up on port {port}")


def weigh_pages(root):
    order = '{order "a"}\nb\nc\nd\n{endorder}\n'
    every_kind = "".join(sample.source() + "\n" for sample in SAMPLES.values())
    stories = {
        "one ordering puzzle": {"start.md": order},
        "ordering puzzles, links and saves": {"start.md": order + "[e](end.md)", "end.md": order},
        "every kind and element": {
            "story.yaml": "linear: true\ngated: true\nvariables: {coins: 0, name: x}",
            "start.md": every_kind + EVERY_ELEMENT,
            "end.md": "i",
            "f.svg": "<svg/>",
        },
    }
    for number, (name, files) in enumerate(stories.items()):
        page = Project(root / f"weight-{number}").build(files)
        print(f"Gzipped, with {name}: {len(gzip.compress(page.encode())):,} bytes")
