"""The browser starts once for a test process."""

import pytest

from browser import JAGGED, Browser


@pytest.fixture(scope="session")
def chromium():
    with Browser() as browser:
        browser.run_on_each_page(JAGGED)
        yield browser


@pytest.fixture
def page(chromium, serve):
    """It leaves before the daemon stops, so that the console holds only real errors."""
    chromium.resize(700, 440)
    chromium.errors()
    yield chromium
    errors = chromium.errors()
    chromium.leave()
    assert not errors
