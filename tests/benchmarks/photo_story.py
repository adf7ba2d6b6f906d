"""Measures a story with 30 twelve-megapixel photographs. Name a folder to keep it in, if you like."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from types import SimpleNamespace

ROOT = Path(__file__).resolve().parents[2]
sys.path[1:1] = [str(ROOT), str(ROOT / "tests")]

PHOTOS = 30
FIRST_PICTURE = """new Promise(done => {
  setInterval(() => document.querySelector("main img")?.naturalWidth && done(performance.now()), 10);
})"""


def write_story(content):
    from support.photos import saved, scenery, with_a_note

    content.mkdir(parents=True, exist_ok=True)
    for number in range(1, PHOTOS + 1):
        (content / f"{number}.md").write_text(f"![Photograph {number}]({number}.jpg)\n\nSome words.\n")
        if not (photo := content / f"{number}.jpg").exists():
            picture = with_a_note(scenery((4032, 3024), number))
            photo.write_bytes(saved(picture, orientation=6 if number % 3 == 0 else 1, quality=82))


def seconds_to_first_picture(build):
    from reading import chromium
    from support.servers import static_host

    network = {"offline": False, "latency": 40, "downloadThroughput": 10e6 / 8, "uploadThroughput": -1}
    with static_host(build) as address, chromium() as browser:
        for _ in range(5):
            with browser.new_context() as context:
                page = context.new_page()
                context.new_cdp_session(page).send("Network.emulateNetworkConditions", network)
                page.goto(address, wait_until="commit")
                yield page.evaluate(FIRST_PICTURE) / 1000


def main(folder):
    from building import measure

    # In a process of its own, since a child's peak memory begins at its parent's.
    subprocess.run([sys.executable, __file__, folder, "--write"], check=True)
    originals = sum(file.stat().st_size for file in folder.glob("content/*.jpg"))
    with tempfile.TemporaryDirectory() as cache:
        environment = {**os.environ, "PYTHONPATH": str(ROOT), "SSG_CACHE": cache}
        tool = SimpleNamespace(
            build=[sys.executable, "-m", "ssg", "build"], folder=folder, environment=environment
        )
        cold = measure(tool)
        with (folder / "content/2.md").open("a") as chapter:
            chapter.write("\nMore words.\n")
        again = measure(tool)
    print(f"{PHOTOS} photographs of {originals / 1e6:.0f} MB in all")
    print(f"Page: {(folder / 'build/index.html').stat().st_size / 1e6:.1f} MB")
    print(f"Cold build: {cold.wall:.1f} s, {cold.cpu:.1f} s of CPU, {cold.megabytes:.0f} MB at its peak")
    print(f"After an edit to text: {again.wall:.2f} s, which is {again.wall / cold.wall:.2f} of that")
    print(f"First picture at 10 Mbit/s: {median(seconds_to_first_picture(folder / 'build')):.2f} s")


if __name__ == "__main__":
    if "--write" in sys.argv:
        write_story(Path(sys.argv[1]) / "content")
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(Path(sys.argv[1] if sys.argv[1:] else scratch).resolve())
