"""One browser and one set of exported pages serve all tests of the report."""

import os
import shutil
from functools import cache
from pathlib import Path
from uuid import uuid4

import pytest

from argmine import export
from tests.report.cases import CASES
from tests.report.reader import Reader

# A process for each page, and a graphics card in software, would double the cost of these tests.
_LIGHTER = ["--disable-gpu", "--disable-site-isolation-trials", "--renderer-process-limit=1"]


def _unavailable(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


# Not for the whole session: Playwright's event loop would be in the way of the app's tests.
@pytest.fixture(scope="package")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        _unavailable("Chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_LIGHTER)


@pytest.fixture(scope="package")
def tab(browser):
    page = browser.new_page(offline=True)
    page.set_default_timeout(60_000)
    return page


@pytest.fixture(scope="package")
def exported(tmp_path_factory):
    """The page of one of the `CASES`."""

    @cache
    def page_of(name):
        folder = tmp_path_factory.mktemp(name)
        done = export(CASES[name](folder), "html", folder / "report.html")
        assert (done.errors, done.losses) == ((), ())
        return folder / "report.html"

    return page_of


@pytest.fixture
def report(tab, exported):
    """Open a case or a page. It must ask for nothing but our pages, and raise no error."""
    requests, faults = [], []
    # The console is where the security policy reports what it blocked.
    listeners = {"request": requests.append, "console": faults.append, "pageerror": faults.append}
    for event, listener in listeners.items():
        tab.on(event, listener)

    def open_report(page, address="", width=1400):
        path = page if isinstance(page, Path) else exported(page)
        tab.emulate_media(media="null")
        tab.set_viewport_size({"width": width, "height": 800})
        # With a query of its own, the page is loaded anew even if it is the one that is open.
        tab.goto(f"{path.as_uri()}?{uuid4()}{address}")
        return Reader(tab)

    yield open_report
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert requests
    assert all(each.url.startswith("file:") and each.is_navigation_request() for each in requests)
    assert faults == []


@pytest.fixture(scope="package")
def axe():
    """The source of the accessibility checker."""
    folders = os.environ.get("NODE_PATH", "").split(os.pathsep)
    for path in (Path(folder, "axe-core/axe.min.js") for folder in folders):
        if path.is_file():
            return path.read_text(encoding="utf-8")
    return _unavailable("axe-core from npm, on NODE_PATH")
