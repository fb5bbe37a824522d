import shutil

import pytest

import pysuba
from tests.report.synthetic import interaction_model, location_model
from tests.support import require


@pytest.fixture(scope="package")
def proteins(tmp_path_factory):
    with pysuba.open(location_model(tmp_path_factory.mktemp("proteins"), papers=True)) as study:
        yield study


@pytest.fixture(scope="package")
def pairs(tmp_path_factory):
    with pysuba.open(interaction_model(tmp_path_factory.mktemp("pairs"))) as study:
        yield study


@pytest.fixture(scope="module")
def chromium():
    require(shutil.which("chromium"), "Chromium (Debian's chromium)")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def browse(chromium):
    """Opens a report. The test fails if the page then complains, or asks for anything but itself."""
    page, troubles = chromium.new_page(offline=True), []
    page.on("console", lambda message: troubles.append(message.text))
    page.on("pageerror", lambda error: troubles.append(str(error)))

    def opened(path):
        page.on("request", lambda request: request.url == path.as_uri() or troubles.append(request.url))
        page.goto(path.as_uri())
        page.wait_for_selector("#explorer")
        return page

    yield opened
    page.close()
    assert not troubles
