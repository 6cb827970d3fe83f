"""Finds the browsers that are installed. Without one, a test skips; in CI it fails."""

import os
import shutil

import pytest
from playwright.sync_api import Error

# A test has no business with any host but this one.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Drawing without a graphics card is quicker than emulating one.
FLAGS = [*QUIET, "--disable-gpu"]


def launch_chromium(playwright, *flags):
    """Chromium's headless shell comes first: it opens no window, and takes half the time."""
    chosen = os.environ.get("GLIFOS_BROWSER", "")
    if path := find(
        chosen, "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    ):
        return playwright.chromium.launch(executable_path=path, args=[*FLAGS, *flags])
    for channel in ("chrome", "msedge"):
        try:
            return playwright.chromium.launch(channel=channel, args=[*FLAGS, *flags])
        except Error:
            continue
    return give_up("No Chrome, Chromium or Edge was found. Install one, or set GLIFOS_BROWSER.")


def find(*names):
    return next(filter(None, map(shutil.which, names)), None)


def give_up(reason):
    return pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
