"""The fixtures that all browser tests share."""

import os
import shutil

import pytest


@pytest.fixture(scope="session")
def browser():
    unavailable = pytest.fail if os.environ.get("CI") else pytest.skip
    try:
        import axe_playwright_python  # noqa: F401
        from playwright.sync_api import Error, sync_playwright
    except ImportError:
        unavailable("browser tests need playwright and axe-playwright-python")
    names = os.environ.get("EMM_BROWSER", ""), "chromium", "chromium-browser", "google-chrome"
    with sync_playwright() as playwright:
        try:
            path = next(filter(None, map(shutil.which, names)), None)
            chromium = playwright.chromium.launch(executable_path=path)
        except Error:
            unavailable("no browser: put chromium on PATH, or name one in EMM_BROWSER")
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def violations(browser):
    """A function that lists the WCAG 2.1 AA violations in part of a page."""
    from axe_playwright_python.sync_playwright import Axe

    def run(page, selector):
        options = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]}
        found = Axe().run(page, context=selector, options=options).response["violations"]
        return [(rule["id"], rule["nodes"][0]["html"][:200]) for rule in found]

    return run
