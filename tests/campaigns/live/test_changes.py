import json
import re

import pytest

from campaigns.live.audience import Audience, Listener
from campaigns.live.regions import Painter
from campaigns.table.viewer import Identity, Viewer
from tests.campaigns.table.test_random_play import game
from tests.tabletop import Tabletop

TACTICS = {"skill": "tactics", "ring": "air"}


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


class Onlookers:
    def __init__(self):
        self.audience, self.pages, self.table = Audience(), {}, None

    def stay_level_with(self, table, after):
        before, self.table = self.table, table
        self.audience.broadcast(before, table, [], {})
        for identity in identities(table):
            if identity not in self.pages:
                self.pages[identity] = Page(self.audience, table, identity)
            assert self.pages[identity].shows() == afresh(table, identity), f"{identity} after {after!r}"


@pytest.mark.parametrize("seed", range(4))
def test_the_regions_sent_to_each_viewer_add_up_to_a_fresh_paint(seed):
    onlookers = Onlookers()
    for top, command, _ in game(seed):
        onlookers.stay_level_with(top.table, after=command)
    assert len(onlookers.pages) >= 4


def test_they_do_so_after_moves_that_random_play_seldom_makes():
    top, onlookers = Tabletop(), Onlookers()
    aiko, _ = top.aiko(), top.botan()

    def send(person, type, **fields):
        reply = person.send(type, **fields)
        onlookers.stay_level_with(top.table, after=type)
        return reply

    check = send(top.player, "declare", character=aiko, skill="melee", ring="air", tn=2, private=True)["check"]
    send(top.gm, "request_check", skills=["fitness"], resists=check, characters=list(top.table.characters))
    send(top.gm, "reveal", check=check)
    send(top.player, "withdraw", check=check, reason="")
    send(top.player, "set_condition", character=aiko, condition="lightly_wounded", ring="air", active=True)
    send(top.gm, "start_conflict", kind="skirmish")
    send(top.gm, "next_turn")
    send(top.gm, "move_combatant", character=aiko, place=2)
    send(top.player, "adjust_character", character=aiko, strife=9, fatigue=9, reason="")
    send(top.player, "unmask", character=aiko, text="She weeps")
    send(top.player, "close_sheet", character=aiko, closed=True)
    send(top.gm, "end_conflict")
    send(top.gm, "end_scene")
    for _ in range(4):
        request = send(top.gm, "request_check", tn=1)["request"]
        check = send(top.player, "declare", character=aiko, skill="melee", ring="air", request=request)["check"]
        send(top.gm, "close_request", request=request)
        send(top.gm, "withdraw", check=check, reason="")


@pytest.mark.parametrize("secret", ["hidden NPC", "closed sheet", "private answer", "private cause"])
def test_a_list_that_players_share_never_carries_one_players_secret_to_another(secret):
    top, onlookers = Tabletop(), Onlookers()
    cast = [*(top.friend.create(f"Guest {number}") for number in range(8)), aiko := top.aiko()]
    cause = top.player.send("declare", character=aiko, **TACTICS, private=secret == "private cause")["check"]
    if secret == "hidden NPC":
        cast.append(top.bandit())
        top.gm.send("hand_character", character=cast[-1], seat=top.player.id)
    top.player.send("close_sheet", character=aiko, closed=secret == "closed sheet")
    onlookers.stay_level_with(top.table, after=secret)

    asked = top.gm.send("request_check", skills=["tactics"], characters=cast, resists=cause)["request"]
    called = top.gm.send("start_conflict", kind="skirmish", characters=cast)["request"]
    for request in (asked, called):
        top.gm.send("declare", character=aiko, **TACTICS, request=request, private=secret == "private answer")
    onlookers.stay_level_with(top.table, after=secret)
