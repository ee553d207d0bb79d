"""After any sequence of commands through the real server, the stored log and the live table agree."""

from functools import reduce
from random import Random

import pytest

from campaigns.live.hub import hub
from campaigns.log import read, snapshots
from campaigns.models import Event
from campaigns.table.evolve import evolve
from campaigns.table.state import Table
from tests.random_play import REVOKING, random_move

MOVES = 250


@pytest.mark.parametrize("seed", range(3))
def test_the_log_and_a_snapshot_give_back_the_live_table_and_a_refusal_changes_neither(party, seed):
    room, rng = hub().rooms[party.campaign], Random(seed)
    people = {each.seat: each for each in (party.gm, party.player, party.friend)}
    folded, checks, statuses = Table(party.campaign), {}, set()
    for move in range(MOVES):
        before = room.table, room.head
        seat, command = random_move(room.table, rng, [id for id in checks if id not in room.table.checks], REVOKING)
        reply = people[seat].request("POST", "commands", json=command)
        statuses.add(reply.status_code)
        checks |= dict.fromkeys(room.table.checks)

        folded = reduce(evolve, (entry.event for entry in read.page(party.campaign, folded.seq)), folded)
        assert folded == room.table
        if reply.is_success:
            assert reply.json()["seq"] == room.head.seq > before[1].seq
        else:
            assert (room.table, room.head) == before
            assert not Event.objects.filter(campaign_id=party.campaign, command_id=command["id"]).exists()
        if move % 25 == 24:
            # The last snapshot, with the events since.
            assert snapshots.load(party.campaign) == (room.table, room.head)
            snapshots.save(room.table, room.head)
    assert {200, 403, 404, 409} <= statuses <= {200, 403, 404, 409, 422}
