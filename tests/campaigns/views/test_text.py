"""What people type stays text, in every page, panel and frame."""

import json
from html.parser import HTMLParser

import pytest

from tests.campaigns.importers.files import encoded, pc, peculiarity
from tests.intrigue import MARKUP
from tests.party import HOST_KEY, Party


class Reading(HTMLParser):
    """What a browser would make of some HTML."""

    def __init__(self, html):
        super().__init__()
        self.names, self.text = set(), ""
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.names |= {tag, *(name for name, _ in attrs)}
        self.text += "".join(value or "" for _, value in attrs)

    def handle_data(self, data):
        self.text += data

    @property
    def faults(self):
        """Text that became markup, or that was escaped twice."""
        return [name for name in self.names if "evil" in name] + ["twice"] * ("lt;x-evil" in self.text)


def test_the_reading_notices_text_that_is_not_escaped():
    for html in (f"<p>{MARKUP}</p>", f'<p title="{MARKUP}">', f"<p title='{MARKUP}'>", "&amp;lt;x-evil"):
        assert Reading(html).faults


@pytest.mark.parametrize("who", ["gm", "pat", "screen"])
def test_every_page_and_panel_shows_it_as_it_was_typed(told, who):
    pages = {place: text for place, text in told[who].items() if place.startswith("/") and "/api/" not in place}
    read = {place: Reading(text) for place, text in pages.items() if "evil" in text}
    assert {place: each.faults for place, each in read.items() if each.faults} == {}
    assert sum(MARKUP.strip() in each.text for each in read.values()) > 4


@pytest.mark.parametrize("who", ["gm", "pat", "screen"])
def test_every_frame_shows_it_as_it_was_typed(game, who):
    regions = [region for frame in game.frames[getattr(game, who)] for region in frame.get("html", {}).values()]
    read = [Reading(html) for _, html in filter(None, regions)]
    assert [each.faults for each in read if each.faults] == []
    assert sum(MARKUP.strip() in each.text for each in read) > 20


def test_what_a_page_repeats_from_its_address_stays_text(party):
    check = party.player.declare(party.player.create())
    pages = [
        party.gm.page("history", q=MARKUP),
        party.gm.page("history", since=MARKUP),
        party.gm.page("audit", contains=MARKUP),
        party.gm.page("gm/request", resists=MARKUP),
        party.gm.page(f"checks/{check}/faces", command=json.dumps({"type": "roll", "source": MARKUP})),
    ]
    assert [(Reading(page.text).faults, "evil" in page.text) for page in pages] == [([], True)] * len(pages)


def test_a_files_text_stays_text_in_its_preview(party, call):
    items = [peculiarity(f"Bold{MARKUP}", "passion"), {"name": f"Kata{MARKUP}", "type": "technique"}]
    file = encoded(pc(items) | {"name": f"Ren{MARKUP}"})
    page = call(party.player, "POST", f"/c/{party.campaign}/characters/import", files={"file": ("ren.json", file)})
    read = Reading(page.text)
    assert (read.faults, f"Ren{MARKUP}" in read.text, f"Bold{MARKUP}" in read.text) == ([], True, True)


def test_a_campaigns_name_stays_text_in_the_hosts_list(party, call):
    Party(party.http, name=f"Autumn{MARKUP}")
    host = call(party.gm, "POST", "/host", data={"key": HOST_KEY}).cookies["host"]
    read = Reading(call.http.get("/", headers={"Cookie": f"host={host}"}).text)
    assert (read.faults, f"Autumn{MARKUP}" in read.text) == ([], True)
