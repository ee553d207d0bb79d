import json
import re

import pytest

from campaigns.live.audience import Audience, Listener
from campaigns.live.regions import Painter
from campaigns.table.viewer import Identity, Viewer
from tests.campaigns.table.test_random_play import game


def timeless(html):
    """An odds URL names the event at which its card was last painted, so that the page asks again."""
    return re.sub(r"as_of=\d+", "", html)


class Page:
    """What a browser would make of the frames in a listener's outbox."""

    def __init__(self, audience, table, identity):
        self.listener, self.regions = Listener(identity, html=True), {}
        audience.admit(self.listener, table, page_is_current=False)

    def shows(self):
        while self.listener._outbox:
            for id, region in json.loads(self.listener._outbox.popleft()).get("html", {}).items():
                if region:
                    self.regions[id] = region[0], timeless(region[1])
                else:
                    del self.regions[id]
        self.listener._length = 0
        return self.regions


def afresh(table, identity):
    regions = Painter(table).paint(Viewer.of(table, identity))
    return {id: (region.shelf, timeless(region.html)) for id, region in regions.items()}


def identities(table):
    screen = [Identity(None, table.screen_generation)] * table.screen_shared
    return [Identity(seat.id, seat.generation) for seat in table.seated] + screen


@pytest.mark.parametrize("seed", range(4))
def test_the_regions_sent_to_each_viewer_add_up_to_a_fresh_paint(seed):
    audience, pages = Audience(), {}
    for top, command, turn in game(seed):
        audience.broadcast(turn.viewer.table, top.table, [], {})
        for identity in identities(top.table):
            if identity not in pages:
                pages[identity] = Page(audience, top.table, identity)
            assert pages[identity].shows() == afresh(top.table, identity), f"{identity} after {command!r}"
    assert len(pages) >= 4
