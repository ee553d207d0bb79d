import asyncio
from dataclasses import replace

import pytest
from django.db import IntegrityError

from campaigns.log import read
from campaigns.log.append import Commit, Overtaken, Writer
from campaigns.log.chain import Head, chained
from campaigns.log.insert import ROWS_A_STATEMENT
from campaigns.models import Event
from tests.party import Party
from tests.services import run_async


def next_commit(party, events=1, skipping=0):
    last = read.page(party.campaign, 0)[-1]
    return Commit(party.campaign, list(chained(Head(last.seq + skipping, last.hash), [last.event] * events)))


def in_one_batch(*commits):
    async def write():
        writer = Writer()
        return await asyncio.gather(*map(writer.append, commits), return_exceptions=True)

    return [outcome and type(outcome) for outcome in run_async(write())]


def test_a_commit_that_lost_its_race_fails_alone_and_whole(http, party):
    other = Party(http)
    loser, bystander = next_commit(party, events=3), next_commit(other)
    won = party.gm.send("start_session", name="One")["seq"]
    assert in_one_batch(loser, bystander) == [Overtaken, None]
    assert read.page(party.campaign, 0)[-1].seq == won
    assert read.page(other.campaign, 0)[-1] == bystander.entries[-1]


def test_a_commit_too_long_for_one_statement_is_still_stored_whole_or_not_at_all(party):
    commit = next_commit(party, events=ROWS_A_STATEMENT + 2)
    with_a_gap = replace(commit, entries=[*commit.entries[:-2], commit.entries[-1]])
    assert in_one_batch(with_a_gap) == [Overtaken]
    assert in_one_batch(commit) == [None]
    assert read.heads([party.campaign]) == {party.campaign: commit.entries[-1].head}


def test_a_commit_to_a_campaign_that_is_gone_fails_alone(party):
    commit = next_commit(party)
    assert in_one_batch(replace(commit, campaign="gone"), commit) == [Overtaken, None]


def test_the_database_refuses_to_leave_a_gap(party):
    assert in_one_batch(next_commit(party, skipping=1)) == [Overtaken]


def test_the_database_refuses_to_change_an_event(party):
    with pytest.raises(IntegrityError, match="events never change"):
        Event.objects.filter(campaign_id=party.campaign, seq=1).update(body="{}")
