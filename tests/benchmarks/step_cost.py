"""Prints what a step costs early and late in a long game: .venv/bin/python tests/benchmarks/step_cost.py"""

import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from playwright.sync_api import sync_playwright
from support.chromium import installed_chromium
from support.engine import engine_script
from support.project import Project
from support.reader import button

STEPS, BATCH = 5_000, 5
# A page's clock is too coarse for a few steps of the engine, so it plays this many games side by side.
GAMES = 100

ROOM = """
{set game:roll = DICE(2; 6)}
Step {game:steps}. {if game:roll > 7}The wind rises.{else}All is still.{endif}

{draw}
{option}
A gull passes.
{option}
A seal surfaces.
{enddraw}

{choice "Walk on" to NEXT.md set game:steps += 1}
"""
STORY = {
    "story.yaml": "autostart: true\nvariables: {steps: 0, roll: 0}",
    "start.md": ROOM.replace("NEXT", "shore"),
    "shore.md": ROOM.replace("NEXT", "start"),
}

# Each gives the milliseconds a step, batch by batch. Layout is timed; painting is not.
IN_THE_PAGE = """async ([steps, batch]) => {
  const costs = [];
  for (let done = 0; done < steps; done += batch) {
    const start = performance.now();
    for (let count = 0; count < batch; count++) {
      document.querySelector("[data-stage] a[data-node]").click();
      document.body.offsetHeight;
    }
    costs.push((performance.now() - start) / batch);
    await new Promise((resume) => setTimeout(resume));
  }
  return costs;
}"""
IN_THE_ENGINE = """([steps, batch, count]) => {
  let games = Array.from({ length: count }, engine.begin);
  const costs = [];
  for (let done = 0; done < steps; done += batch) {
    const start = performance.now();
    for (let step = 0; step < batch; step++) {
      games = games.map((game) => engine.step(game, engine.moves(game)[0]).game);
    }
    costs.push((performance.now() - start) / batch / count);
  }
  return costs;
}"""


def report(name, costs):
    early, middle, late = (statistics.median(part) * 1000 for part in (costs[:7], costs[50:57], costs[-7:]))
    print(
        f"{name}: {early:.1f} µs near step 5, {middle:.1f} µs near step 250, "
        f"{late:.1f} µs near step {STEPS:,}; last to first {late / early:.2f}"
    )


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        project = Project(folder)
        project.build(STORY)
        # Or Chromium would drop most history entries at this pace, and late steps would look cheap.
        flags = ["--disable-ipc-flooding-protection"]
        browser = playwright.chromium.launch(executable_path=installed_chromium(), args=flags)
        page = browser.new_page()
        page.goto(project.page.as_uri())
        page.evaluate(IN_THE_PAGE, [300, BATCH])
        button(page, "Menu").click()
        button(page, "Reset game").click()
        button(page.get_by_role("alertdialog"), "Reset game").click()
        report("Page, with autosave", page.evaluate(IN_THE_PAGE, [STEPS, BATCH]))
        saved = page.evaluate("Object.values(localStorage).join()")
        assert f'"game:steps":{STEPS}' in saved, "The autosave does not hold the last step."

        page = browser.new_page()
        page.evaluate(f"void (window.engine = {engine_script(project.content)})")
        page.evaluate(IN_THE_ENGINE, [300, BATCH, GAMES])
        report("Engine alone", page.evaluate(IN_THE_ENGINE, [STEPS, BATCH, GAMES]))


if __name__ == "__main__":
    main()
