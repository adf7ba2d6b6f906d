"""What readers and authors wait for in a browser."""

import contextlib
import socket
import subprocess
import time
from collections import defaultdict
from statistics import median

import mistune
import peers
from support.chromium import installed_chromium
from support.servers import static_host

# The title in the bar may be painted sooner, and does not count.
FIRST_TEXT = """new Promise(done => new PerformanceObserver(list => {
  const text = list.getEntries().find(paint => paint.element?.closest("main"));
  if (text) done(text.startTime);
}).observe({type: "largest-contentful-paint", buffered: true}))"""


@contextlib.contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed_chromium())


def compare_first_text(browser, bench, runs):
    peers.write(bench.root, {"plain.html": peers.PAGE.format(mistune.html(bench.chapter(0, tags=False)))})
    paths = {"plain page": "plain.html"}
    for name in bench.checkouts:
        tool = bench.set_up(name)
        subprocess.run(tool.build, cwd=tool.folder, env=tool.environment, check=True, capture_output=True)
        paths[name] = f"{tool.folder.name}/build/index.html"
    times = defaultdict(list)
    with static_host(bench.root) as address:
        for _ in range(runs):
            for name, path in paths.items():
                with browser.new_context() as context:
                    page = context.new_page()
                    # A page of the same site first, so that starting its process is not timed.
                    page.goto(f"{address}missing")
                    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
                    page.goto(address + path)
                    times[name].append(page.evaluate(FIRST_TEXT))
    _report(f"First text at {bench.count:,} chapters of {bench.corpus}", times, "plain page")


def compare_previews(browser, bench, runs):
    with contextlib.ExitStack() as running:
        tools = {name: tool for name in ("hugo", *bench.checkouts) if (tool := bench.set_up(name))}
        pages = {name: running.enter_context(_previewed(browser, tool)) for name, tool in tools.items()}
        for subject, edit in (("a tag", bench.edit_tag), ("prose", bench.edit_prose)):
            times = defaultdict(list)
            # The first edit is not counted: it adds what the later ones change.
            for run in range(runs + 1):
                for name, page in pages.items():
                    page.wait_for_timeout(1500)
                    words = f"Edit {run} to {subject}."
                    started = time.perf_counter()
                    edit(tools[name], 0, words)
                    page.wait_for_function(f"document.querySelector('main')?.innerText.includes('{words}')")
                    if run:
                        times[name].append((time.perf_counter() - started) * 1000)
            title = f"Save to screen at {bench.count:,} chapters of {bench.corpus}, for an edit to {subject}"
            _report(title, times, "hugo")


@contextlib.contextmanager
def _previewed(browser, tool):
    """The first chapter, open in the tool's own preview."""
    command, path = ([*tool.build[:-1], "serve"], "") if tool.has_tags else (["hugo", "server"], "c0/")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    server = subprocess.Popen(
        [*command, "--port", str(port)], cwd=tool.folder, env=tool.environment, stdout=subprocess.DEVNULL
    )
    try:
        _wait_for(port)
        with browser.new_context() as context:
            page = context.new_page()
            page.goto(f"http://127.0.0.1:{port}/{path}")
            yield page
    finally:
        server.terminate()
        server.wait()


def _wait_for(port):
    for _ in range(600):
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    raise SystemExit(f"Nothing came up on port {port}")


def _report(title, times, yardstick):
    print(f"\n{title}")
    for name, found in times.items():
        ratio = f"{median(found) / median(times[yardstick]):8.2f}" if yardstick in times else ""
        print(
            f"{name:12}{median(found):6.0f} ms{ratio}   ({min(found):.0f} to {max(found):.0f} ms)", flush=True
        )
