"""Finds the Chromium to test with. Run as a script, it exits with 1 if there is none."""

import os
import shutil
import sys
from pathlib import Path


def installed_chromium():
    """The system's browser, or None to leave the choice to Playwright."""
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("SSG_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def chromium_for_tests():
    """The headless shell if there is one: it opens no window, so a test costs it under half as much.

    A sweep takes the whole browser, as readers do.
    """
    wants_shell = not os.environ.get("SSG_CHROMIUM") and not os.environ.get("SSG_SWEEP")
    return (wants_shell and shutil.which("chromium-headless-shell")) or installed_chromium()


def playwright_has_chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


if __name__ == "__main__":
    sys.exit(0 if installed_chromium() or playwright_has_chromium() else 1)
