"""Chromium, against the real server and worker."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.steps import sign_in

PATIENCE = 120_000  # milliseconds: enough for OCR on a busy machine


@pytest.fixture(scope="module")
def browser():
    names = (os.getenv("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("Install Chromium, or name it in the CHROMIUM variable.")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def server(browser, serve):
    return serve()


@pytest.fixture
def page(browser, server):
    """Signed in. A script's error, a blocked resource or a call elsewhere fails the test."""
    context = browser.new_context(base_url=server.url, viewport={"width": 1366, "height": 768})
    context.set_default_timeout(PATIENCE)
    faults = []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    context.on("request", lambda each: each.url.startswith(server.url) or faults.append(each.url))
    page = context.new_page()
    sign_in(page, server)
    yield page
    context.close()
    assert faults == []
