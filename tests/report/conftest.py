"""Two studies and their reports, which the tests share and must not change, and a browser."""

import shutil

import pytest

import pysuba
from tests.report.synthetic import interaction_model, location_model, table
from tests.support import require


@pytest.fixture(scope="package")
def protein_model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("proteins")
    aliases = [("P010", "RBCS1"), ("P011", "ER"), ("P012", "RUBISCO")]
    return location_model(folder, papers=True) | {"aliases": table(folder, "aliases.csv", ["id", "alias"], aliases)}


@pytest.fixture(scope="package")
def pair_model(tmp_path_factory):
    return interaction_model(tmp_path_factory.mktemp("pairs"))


@pytest.fixture(scope="package")
def proteins(protein_model):
    with pysuba.open(protein_model, threads=1) as study:
        yield study


@pytest.fixture(scope="package")
def pairs(pair_model):
    with pysuba.open(pair_model, threads=1) as study:
        yield study


@pytest.fixture(scope="package")
def protein_report(proteins, tmp_path_factory):
    proteins.report(path := tmp_path_factory.mktemp("report") / "proteins.html", folds=2)
    return path


@pytest.fixture(scope="package")
def pair_report(pairs, tmp_path_factory):
    pairs.report(path := tmp_path_factory.mktemp("report") / "pairs.html", folds=2)
    return path


@pytest.fixture(scope="package")
def tab():
    """One tab for all the tests, since to open one costs more than most tests do. Also gives its complaints."""
    require(shutil.which("chromium"), "Chromium (Debian's chromium)")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-quic"])
        page, troubles = browser.new_page(offline=True, permissions=["clipboard-read", "clipboard-write"]), []
        page.on("console", lambda message: troubles.append(message.text))
        page.on("pageerror", lambda error: troubles.append(str(error)))
        page.on("request", lambda request: request.is_navigation_request() or troubles.append(request.url))
        yield page, troubles
        browser.close()


@pytest.fixture
def browse(tab):
    """Opens a report. The test fails if the page then complains, or asks for anything but itself."""
    page, troubles = tab
    troubles.clear()

    def opened(path, width=1280):
        page.set_viewport_size({"width": width, "height": 720})
        page.goto(path.as_uri())
        page.wait_for_selector("#explorer")
        return page

    yield opened
    assert not troubles
