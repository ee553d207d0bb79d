"""People with browsers, on a plain-HTTP name that is not localhost, which is how phones reach a laptop."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.devices import HOST_NAME, Devices


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("Chromium is not on PATH")
    rules = f"MAP {HOST_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=[f"--host-resolver-rules={rules}", "--no-proxy-server"]
        )


@pytest.fixture
def devices(chromium, server):
    """Opens pages for people. The test fails if any of them logs an error that it did not clear."""
    opened = Devices(chromium, server)
    yield opened
    opened.close()
    assert opened.errors == []
