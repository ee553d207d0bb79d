"""Every page, API route and kind of command, in a short campaign, a long one and a crowded one."""

import json
from collections import defaultdict
from itertools import chain
from statistics import median

from benchmarks import load, play, rig, shelf
from benchmarks.client import Client
from tests.campaigns.importers import files
from tests.services import Saikoro

CAMPAIGNS = ("short", "long", "crowded")
ROUNDS = 15
PLAYER_READS = {
    "Page: table": "{page}/",
    "Page: history": "{page}/history",
    "Page: history, by skill and outcome": "{page}/history?skill=courtesy&outcome=success",
    "Page: history, by a common word": "{page}/history?q=lantern",
    "Page: history, the first day": "{page}/history?until=2020-01-01",
    "Page: replay of an early check": "{page}/checks/CHECK",
    "Page: charts of a session": "{page}/charts?session=SESSION",
    "Page: sessions": "{page}/sessions",
    "Page: recap": "{page}/sessions/SESSION",
    "Page: cast": "{page}/characters",
    "Page: sheet": "{page}/characters/CHARACTER",
    "Page: settings": "{page}/settings",
    "Panel: character": "{page}/characters/CHARACTER/panel",
    "Panel: declare, with odds": "{page}/characters/CHARACTER/declare?skill=courtesy&tn=3",
    "Panel: share": "{page}/checks/CHECK/share",
    "API: table": "{api}/table",
    "API: search, two words and a ring": "{api}/checks?q=lantern+stew&ring=air&limit=3",
    "API: check at a version": "{api}/checks/CHECK?at=4",
    "API: 500 events": "{api}/events?after=400",
    "API: a character's changes": "{api}/characters/CHARACTER/changes",
    "API: export of a session": "{api}/export?session=SESSION",
    "API: CSV of a session": "{api}/history.csv?session=SESSION",
}
GM_READS = {
    "Panel: a check's tools": "{page}/checks/CHECK/tools",
    "Panel: ask for a check": "{page}/gm/request",
    "Panel: invite, with its QR code": "{page}/gm/invite",
}


async def measure():
    campaigns = [shelf.campaigns()[name] for name in CAMPAIGNS]
    columns = []
    for copy in shelf.DATABASES.values():
        with copy() as variables, Saikoro(**variables) as server:
            seconds = defaultdict(lambda: defaultdict(list))
            _requests(server, campaigns, seconds)
            for campaign in campaigns:
                await _sockets(server, campaign, seconds)
            _restarts(server, campaigns, seconds)
        columns.append({name: _cells(*(times[each.id] for each in campaigns)) for name, times in seconds.items()})
    print("Events:", ", ".join(f"{name} {each.events:,}" for name, each in zip(CAMPAIGNS, campaigns, strict=True)))
    for database, figures in zip(shelf.DATABASES, columns, strict=True):
        heading = [f"{database}, median ms", "Short", "Long", "Long / short", "Crowded"]
        rig.report(heading, *([name, *cells] for name, cells in figures.items()))


def _cells(*seconds):
    short, long, crowded = (1000 * median(each) for each in seconds)
    return short, long, long / short, crowded


def _requests(server, campaigns, seconds):
    """The campaigns take turns, so that a slow moment falls on all alike."""
    requests = list(zip(*(_requests_of(server, campaign) for campaign in campaigns), strict=True))
    for _ in range(ROUNDS):
        for name, id, timed in chain(*requests):
            seconds[name][id].append(timed())


def _requests_of(server, campaign):
    character, token = next(iter(campaign.players.items()))
    player, gm = Client(server, campaign, token), Client(server, campaign, campaign.gm)
    early = json.load(gm.open("{api}/checks?until=2020-01-01&limit=1"))["checks"][0]["id"]
    session = json.load(gm.open("{api}/table"))["sessions"][0]["id"]
    for client, reads in ((player, PLAYER_READS), (gm, GM_READS)):
        for name, template in reads.items():
            path = template.replace("CHARACTER", character).replace("CHECK", early).replace("SESSION", session)
            yield name, campaign.id, lambda client=client, path=path: client.seconds(path)
    yield "API: command", campaign.id, lambda: _command(player, character)
    yield "API: import a character", campaign.id, lambda: _upload(gm)


def _command(client, character):
    message = play.message("adjust_character", character=character, strife=1, reason="")
    return client.seconds("{api}/commands", "POST", message, **{"Content-Type": "application/json"})


def _upload(client):
    part = b'--part\r\nContent-Disposition: form-data; name="file"; filename="ren.json"\r\n\r\n'
    body = part + files.encoded(files.pc()) + b"\r\n--part--\r\n"
    headers = {"Content-Type": "multipart/form-data; boundary=part"}
    return client.seconds("{api}/characters/import", "POST", body, **headers)


async def _sockets(server, campaign, seconds):
    """Every seat has the table open, and a command takes until the last of them has it."""
    character = next(iter(campaign.players))
    async with load.seated(server, [campaign]) as [table]:

        async def timed(name, type, /, **fields):
            seconds[f"Socket: {name}"][campaign.id].append(await table.send(play.message(type, **fields)))
            return table.reply

        await table.send(play.message("request_check", skills=["games"], tn=2))
        contest = table.reply["request"]
        for each in campaign.players:
            declared, *_, resolved = await table.answer(contest, each, "games")
            seconds["Socket: enter a contest"][campaign.id].append(declared)
            seconds["Socket: take a place in a contest"][campaign.id].append(resolved)
        await table.send(play.message("close_request", request=contest))
        for _ in range(10 * ROUNDS):
            seconds["Socket: a step of a check"][campaign.id].append(await table.step())
        for _ in range(ROUNDS // 2):
            seconds["Socket: connect"][campaign.id].append(await table.reconnect(server))
            await timed("change a tracker", "adjust_character", character=character, fatigue=1, reason="")
            npc = await timed("create an NPC", "create_character", name="Guard", kind="minion", **play.SHEET)
            await table.send(play.message("retire_character", character=npc["character"]))
            asked = await timed("ask everyone for a check", "request_check", skills=["fitness"], tn=2)
            await table.send(play.message("close_request", request=asked["request"]))
            await timed("start a conflict", "start_conflict", kind="skirmish", characters=list(campaign.players))
            await timed("pass the turn", "next_turn")
            await table.send(play.message("end_conflict"))
            await timed("start a session", "start_session", name="Another evening")
            await timed("end the scene", "end_scene")
            await table.send(play.message("end_session"))


def _restarts(server, campaigns, seconds):
    """Each takes its turn to be first. The others then find the process warm, and their rooms still closed."""
    for round in range(3 * len(campaigns)):
        server.stop()
        server.start()
        for place in range(len(campaigns)):
            campaign = campaigns[(round + place) % len(campaigns)]
            character, token = next(iter(campaign.players.items()))
            name = "API: command that opens a room" if place else "API: first command after a restart"
            seconds[name][campaign.id].append(_command(Client(server, campaign, token), character))
