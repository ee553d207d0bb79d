from dataclasses import replace

from campaigns.log import read, snapshots
from campaigns.table.viewer import Viewer
from tests.campaigns.history.test_summaries import play_at_random


def test_a_page_is_sealed_just_as_it_would_be_with_every_check_recalled_whole(party):
    for seed in range(6):
        play_at_random(party.campaign, seed, moves=300)
    table, _ = snapshots.load(party.campaign)
    entries = read.page(table.id, 0, limit=table.seq)
    whole = read.checks(table.id, read.checks_behind(entries), table.seq)
    assert {(each.private, each.tn_hidden) for each in whole.values()} >= {(True, False), (False, True)}
    for seat in (None, *table.seated):
        expected = [entry.as_json(Viewer(table, seat, whole)) for entry in entries]
        assert read.page_as_seen(Viewer(replace(table, checks={}), seat), 0, table.seq, table.seq) == expected


def test_a_log_that_has_no_snapshot_opens_over_many_steps_and_gets_one(party):
    for _ in range(read.PAGE // 30 + 1):
        party.gm.send("clone_character", character=party.gm.create("Bandit", kind="minion"), count=30)
    opening = snapshots.Opening(party.campaign, afresh=True)
    assert [opening.step(), opening.step()] == [False, True]
    assert snapshots.Opening(party.campaign).head == opening.head == read.heads([party.campaign])[party.campaign]
