"""People with browsers, on a plain-HTTP name that is not localhost, which is how phones reach a laptop."""

import secrets
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.devices import HOST_NAME, NONCE, Devices, live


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


@pytest.fixture
def load_dice(monkeypatch):
    """Makes the server pick a seed from which the wanted faces really follow, given the nonce that every page sends."""
    from campaigns.log.chance import SystemChance
    from checks.dice import kind_of
    from checks.draw import commitment_to, draw

    throws = []
    fair = SystemChance.commit

    def commit(chance):
        if not throws:
            return fair(chance)
        faces = throws.pop(0).split()
        seeds = iter(lambda: secrets.token_hex(32), None)
        seed = next(seed for seed in seeds if draw(seed, NONCE, map(kind_of, faces)) == faces)
        chance.seeds[commitment_to(seed)] = seed
        return commitment_to(seed)

    def load(page, *wanted):
        throws.extend(wanted)
        page.route(
            "**/js/audit.js",
            lambda route: route.fulfill(
                content_type="text/javascript", body=f'export const nonceFor = () => "{NONCE}"'
            ),
        )
        page.reload()
        live(page)

    monkeypatch.setattr(SystemChance, "commit", commit)
    return load
