"""Summaries and snapshots are caches: however they were made, the pages are the same."""

import io
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from campaigns.history import postings, summaries
from campaigns.history.summary import FLAGS
from campaigns.live.hub import hub
from campaigns.log import deletion, snapshots
from campaigns.log.draft import Draft
from campaigns.models import Bookmark, CheckSummary, Posting, Snapshot
from campaigns.table.decide import ANY_COMMAND, decide
from campaigns.table.parsing import parse
from checks.refusals import Refusal
from tests.random_play import REVOKING, random_move


def play_at_random(campaign, seed, moves):
    draft, rng = Draft(*snapshots.load(campaign)), Random(seed)
    for _ in range(moves):
        checks = {id for id, check in draft.table.checks.items() if not check.is_open}
        seat, fields = random_move(draft.table, rng, sorted(checks), without=REVOKING | {"set_role"})
        with suppress(Refusal):
            command = parse(ANY_COMMAND, json.dumps(fields).encode())
            draft.act(lambda turn, command=command: decide(turn, command), seat)
    draft.save()


def pages(party):
    sessions = [f"sessions/{each.id}" for each in snapshots.load(party.campaign)[0].sessions[-2:]]
    replies = []
    for person in (party.gm, party.player):
        replies += [person.page(path) for path in ("", "history", "charts", "sessions", *sessions)]
        replies += [person.get(path) for path in ("table", "history.csv", "charts")]
        replies += [person.get("checks", flag=flag) for flag in FLAGS] + [person.get("checks", q="ember")]
    return [reply.raise_for_status().text for reply in replies]


def stored(campaign):
    found = Posting.objects.filter(campaign_id=campaign).values_list("term", "block", "bits")
    return {row for row in found if row[2]}, set(
        summaries.rows(campaign).values_list("number", "declared_at", "summary")
    )


def level(campaign):
    while not summaries.step(campaign):
        pass


def rebuild(*campaigns):
    call_command("rebuild", *campaigns, stdout=io.StringIO())


def test_dropping_every_summary_and_snapshot_and_rebuilding_gives_the_same_pages(party):
    for seed in range(12):
        play_at_random(party.campaign, seed, moves=80)
        party.gm.read("checks")
    before, rows = pages(party), stored(party.campaign)
    assert len(rows[1]) > 10

    def drop():
        for model in (Bookmark, CheckSummary, Posting, Snapshot):
            model.objects.filter(campaign_id=party.campaign).delete()

    for remake in (drop, lambda: (drop(), rebuild(party.campaign))):
        remake()
        del hub().rooms[party.campaign]
        assert pages(party) == before
        assert stored(party.campaign) == rows


def test_after_random_play_the_index_finds_just_what_reading_each_check_would(party):
    for seed in range(20, 28):
        play_at_random(party.campaign, seed, moves=100)
        party.gm.read("checks")
    every = [row["id"] for row in party.gm.read("checks", limit=200)["checks"]]
    for person in (party.gm, party.player):
        readable = [reply.json() for id in every if (reply := person.get(f"checks/{id}")).is_success]
        rows = person.read("checks", limit=200)["checks"]
        assert [row | check for row, check in zip(rows, readable, strict=True)] == rows
        for flag in FLAGS:
            assert person.read("checks", flag=flag, limit=200)["checks"] == [r for r in rows if flag in r["flags"]]
        for name, value in {(name, row[name]) for row in rows for name in ("outcome", "ring") if row[name]}:
            assert person.read("checks", limit=200, **{name: value})["checks"] == [r for r in rows if r[name] == value]
    assert len(rows) < len(every)


def test_a_rebuild_mends_caches_that_are_wrong(party, monkeypatch):
    monkeypatch.setattr(deletion, "ROWS_A_STEP", 3)
    play_at_random(party.campaign, 1, moves=300)
    rebuild(party.campaign)
    rows, table = stored(party.campaign), Snapshot.objects.get(pk=party.campaign).table
    Snapshot.objects.filter(pk=party.campaign).update(table="broken")
    summaries.rows(party.campaign).update(summary="broken")
    Posting.objects.filter(campaign_id=party.campaign).update(bits=b"\x55")
    rebuild(party.campaign)
    assert (stored(party.campaign), Snapshot.objects.get(pk=party.campaign).table) == (rows, table)


def test_a_rebuild_of_an_unknown_campaign_is_refused(server):
    with pytest.raises(CommandError, match="no campaign nowhere"):
        rebuild("nowhere")


def test_writers_that_race_each_other_and_a_rebuild_store_what_one_would(party, monkeypatch):
    play_at_random(party.campaign, 2, moves=400)
    monkeypatch.setattr(postings, "BLOCK", 4)
    level(party.campaign)
    alone = stored(party.campaign)

    monkeypatch.setattr(summaries, "EVENTS_A_STEP", 7)

    def race(delay):
        time.sleep(delay)
        summaries.discard(party.campaign)
        level(party.campaign)
        connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(race, (0, 0, 0.05, 0.2)))
    assert stored(party.campaign) == alone


def test_commands_leave_summaries_alone_until_the_rooms_checkpoint(party, monkeypatch):
    check = party.player.declare(party.player.create())
    assert not Bookmark.objects.filter(pk=party.campaign).exists()
    monkeypatch.setattr(snapshots, "EVERY", 1)
    party.player.send("roll", check=check)
    deadline = time.monotonic() + 10
    while not summaries.by_id(party.campaign, [check]) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert summaries.by_id(party.campaign, [check])[check].check.status == "rolled"


def test_a_campaigns_name_is_the_newest_with_or_without_a_snapshot(party):
    party.player.create('"type":"campaign_set"')
    assert snapshots.names()[party.campaign] == "Winter Court"
    snapshots.rebuild(party.campaign)
    assert snapshots.names()[party.campaign] == "Winter Court"
    party.gm.send("set_campaign", name="Spring")
    assert snapshots.names()[party.campaign] == "Spring"
