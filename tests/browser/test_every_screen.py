import pytest

from tests.browser.devices import violations
from tests.browser.tour import tour

# Links within a sentence are exempt, and the rest are not tapped.
SMALL_TARGETS = """() =>
    [...document.querySelectorAll('button, .button, a.quiet, nav a, select, summary, .choice, .pick, .tick')]
    .filter(each => each.checkVisibility() && getComputedStyle(each).pointerEvents != 'none')
    .filter(each => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map(each => `too small: ${each.outerHTML.slice(0, 80)}`)"""
SPILLS = "() => document.documentElement.scrollWidth > document.documentElement.clientWidth ? ['too wide'] : []"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_screen_is_accessible_fits_its_device_and_is_easy_to_tap(devices, party, scheme):
    faults = {
        name: found
        for name, page in tour(devices, party, color_scheme=scheme)
        if (found := violations(page) + page.evaluate(SMALL_TARGETS)[:3] + page.evaluate(SPILLS))
    }
    assert faults == {}
