import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.site import running_site

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    """By module, since Django refuses queries while Playwright's event loop runs."""
    names = (os.environ.get("REREAD_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not on PATH, and REREAD_CHROMIUM does not name it")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The address of one running demo. Tests share it, so each signs up its own student."""
    with running_site(tmp_path_factory.mktemp("demo"), "demo") as address:
        yield address


@pytest.fixture
def open_page(browser):
    """Opens pages as different people. A script error on any of them fails the test."""
    contexts, errors = [], []

    def open_page(address, **options):
        contexts.append(browser.new_context(base_url=address, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda m: errors.append(m.text) if "Security Policy" in m.text else None)
        page.goto("/")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
