"""Writes campaigns into the database that the environment names, and prints their tokens as JSON.

python -m benchmarks.stock COUNT PLAYERS CHARACTERS EVENTS
"""

# ruff: noqa: E402  (the models need the apps to be loaded)
import json
import os
import sys
import uuid
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from random import Random

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

from django.core.management import call_command
from django.db import transaction

from benchmarks import play
from campaigns.live import keys
from campaigns.log import snapshots, tokens
from campaigns.log.append import Commit, append
from campaigns.log.chain import chained
from campaigns.log.draft import Draft, found_campaign
from campaigns.log.read import Receipt
from campaigns.table.actions import seats
from campaigns.table.decide import ANY_COMMAND, decide
from campaigns.table.parsing import parse

SESSION_EVENTS, FIRST_DAY = 1000, datetime(2020, 1, 1, 20, tzinfo=UTC)


def send(draft, message, seat=None):
    command = parse(ANY_COMMAND, message.encode())
    return draft.act(lambda turn: decide(turn, command), seat or draft.table.owner.id)


def campaign(number, players, characters, events):
    """Each player has a character, and the rest are NPCs whom the table knows."""
    seated = [f"player{number}" for number in range(players)]

    def furnish(draft):
        send(draft, play.message("share_screen"))
        for seat in seated:
            draft.act(lambda turn, seat=seat: seats.join(turn, seat, seat.title(), 0))
            send(draft, play.message("create_character", name=f"Doji {seat}", **play.SHEET), seat)
        for bandit in range(characters - players):
            npc = {"name": f"Bandit {bandit}", "kind": "adversary", "shown": True}
            send(draft, play.message("create_character", **npc, **play.SHEET))
        # So that tables have checks on them, and come to their snapshots at different times.
        list(_checks(draft, number * 37 % snapshots.EVERY, Random(number)))

    table, gm = found_campaign("Benchmark", "GM", False, furnish)
    if events:
        _play_sessions(table.id, round(events / SESSION_EVENTS))
    table, head = snapshots.load(table.id)
    snapshots.save(table, head)
    return {
        "id": table.id,
        "events": head.seq,
        "gm": gm,
        "screen": keys.screen(table),
        "players": {character: tokens.issue(table.id, seat) for character, seat in _cast(table).items()},
    }


def _cast(table):
    return {each.id: each.controller for each in table.characters.values() if each.kind == "pc"}


def _play_sessions(id, days):
    """One session is played, and then repeated a day apart with new ids and words, which is far quicker."""
    table, head = snapshots.load(id)
    rng = Random(1)
    session = [turn.events for turn in _session(Draft(table, head), rng)]
    for day in range(days):
        commits = []
        for events in session:
            entries = list(chained(head, (_repeated(event, day, rng) for event in events)))
            head = entries[-1].head
            commits.append(Commit(id, entries, receipt=Receipt(str(uuid.uuid4()), head.hash, "{}")))
        with transaction.atomic():
            append(commits)


def _session(draft, rng):
    yield send(draft, play.message("start_session", name="An evening"))
    yield from _checks(draft, SESSION_EVENTS, rng)
    yield send(draft, play.message("end_scene"))
    yield send(draft, play.message("end_session"))


def _checks(draft, events, rng):
    end, cast = draft.table.seq + events, _cast(draft.table)
    while draft.table.seq < end:
        script, made = play.whole_check(list(cast), rng), None
        with suppress(StopIteration):
            while True:
                character, message = script.send(made)
                yield (turn := send(draft, message, cast[character]))
                made = turn.events


def _repeated(event, day, rng):
    changes = {name: f"{id}-{day}" for name in ("check", "cause", "session") if (id := getattr(event, name, None))}
    if event.type == "declared":
        changes["intent"] = play.intent(rng)
    return event.model_copy(update={**changes, "at": FIRST_DAY + timedelta(days=day)})


if __name__ == "__main__":
    count, *shape = map(int, sys.argv[1:])
    call_command("migrate", verbosity=0)
    print(json.dumps([campaign(number, *shape) for number in range(count)]))
