"""Phones and desktops, each with a browser profile of its own."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

HOST_NAME = "laptop.test"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True, "device_scale_factor": 2}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
NONCE = "00" * 16
DOUBLE_TAP_MS = 500

expect.set_options(timeout=15_000)


class Devices:
    def __init__(self, browser, server):
        self.browser = browser
        self.origin = server.replace("127.0.0.1", HOST_NAME)
        self.errors = []
        self._contexts = []

    def phone(self, person=None, path="", **options):
        return self._open(person, path, PHONE | options)

    def desktop(self, person=None, path="", **options):
        return self._open(person, path, DESKTOP | options)

    def _open(self, person, path, options):
        """With a person, it is seated as them, at that page of their campaign."""
        context = self.browser.new_context(base_url=self.origin, **{"reduced_motion": "reduce", **options})
        self._contexts.append(context)
        context.set_default_timeout(15_000)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._hear)
        page.on("dialog", lambda dialog: dialog.accept())
        if person:
            self.seat(page, person, path)
        return page

    def seat(self, page, person, path=""):
        page.context.add_cookies([{"name": f"seat-{person.campaign}", "value": person.token, "url": self.origin}])
        visit(page, f"/c/{person.campaign}/{path}")

    def _hear(self, message):
        if message.type == "error" and "ERR_INTERNET_DISCONNECTED" not in message.text:
            self.errors.append(f"{message.text} ({message.location['url']})")

    def close(self):
        for context in self._contexts:
            context.close()


def visit(page, path):
    page.goto(path)
    live(page)


def live(page):
    expect(page.locator("#connection")).to_have_text("Live")


def button(scope, name, **options):
    return scope.get_by_role("button", name=name, **options)


def tap_through(page, *names):
    """Taps buttons in turn, at a person's pace: any faster is a double tap, whose second half the page ignores."""
    for name in names:
        page.wait_for_timeout(DOUBLE_TAP_MS)
        button(page.locator("main"), name).first.tap()


def count_taps(page):
    page.evaluate("() => { window.taps = 0; addEventListener('pointerdown', () => taps++) }")
    return lambda: page.evaluate("taps")


def violations(page):
    found = Axe().run(page).response["violations"]
    return [f"{each['id']}: {[node['target'] for node in each['nodes']][:3]}" for each in found]
