import os
import shutil

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.support.wall import Wall

# A test has no business with any host but this one.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def launch(playwright):
    names = (os.environ.get("GLIFOS_BROWSER", ""), "chromium", "chromium-browser", "google-chrome")
    if path := next(filter(None, map(shutil.which, names)), None):
        return playwright.chromium.launch(executable_path=path, args=QUIET)
    for channel in ("chrome", "msedge"):
        try:
            return playwright.chromium.launch(channel=channel, args=QUIET)
        except Error:
            continue
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up("No Chrome, Chromium or Edge was found. Install one, or set GLIFOS_BROWSER.")


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_page(browser, server):
    """Opens pages. A script error, a breach of the CSP or a request elsewhere fails the test."""
    contexts, faults = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def note_stranger(request):
        if not request.url.startswith("http://127.0.0.1:"):
            faults.append(request.url)

    def new_page(**options):
        defaults = {"base_url": server.url, "viewport": {"width": 1280, "height": 720}}
        context = browser.new_context(**defaults | options)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", note_breach)
        context.on("request", note_stranger)
        contexts.append(context)
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def wall(page):
    return Wall(page)
