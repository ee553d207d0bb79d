"""Tables at random play over sockets, on devices that reconnect and resend as the page does."""

import asyncio
import json
import random
import threading
from collections import Counter
from contextlib import suppress
from itertools import count, groupby

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from campaigns.log.chain import digest_of, link
from campaigns.table.events import read_body
from campaigns.table.evolve import evolve
from campaigns.table.state import Table
from tests.party import Party, bearer
from tests.random_play import REVOKING, random_move
from tests.services import eventually

ANSWER_SECONDS = 8


class Device:
    """It keeps all that it was shown, unchecked, for the audit."""

    def __init__(self, person, urls, first):
        self.person, self._urls, self._first = person, urls, first
        self.shown, self.close_codes, self.resent = [], [], set()
        self._outbox, self._socket = {}, None

    @property
    def seq(self):
        return self.shown[-1]["seq"] if self.shown else 0

    async def stay_connected(self):
        for turn in count(self._first):
            url = f"{self._urls[turn % len(self._urls)]}/ws/campaigns/{self.person.campaign}?after={self.seq}"
            socket = None
            with suppress(OSError, WebSocketException):
                options = {"additional_headers": bearer(self.person.token), "proxy": None, "close_timeout": 0}
                async with connect(url.replace("http", "ws", 1), open_timeout=ANSWER_SECONDS, **options) as socket:
                    await self._listen(socket)
            self._socket = None
            self.close_codes.append(socket and socket.close_code)
            await asyncio.sleep(0.1)

    async def send(self, command):
        """The ack or the refusal, however many connections and resends that takes."""
        while True:
            answer = asyncio.get_running_loop().create_future()
            self._outbox[command["id"]] = command, answer
            with suppress(WebSocketException):
                if self._socket:
                    await self._socket.send(json.dumps(command))
            frame = await answer
            if frame.get("error", {}).get("code") != "unavailable":
                return frame
            self.resent.add(command["id"])
            await asyncio.sleep(0.2)

    async def _listen(self, socket):
        while True:
            try:
                frame = json.loads(await asyncio.wait_for(socket.recv(), ANSWER_SECONDS))
            except TimeoutError:
                await asyncio.wait_for(await socket.ping(), 1)
                continue
            if frame["type"] == "events":
                self.shown += frame["events"]
            elif frame["type"] == "ready":
                self._socket = socket
                self.resent |= self._outbox.keys()
                for command, _ in list(self._outbox.values()):
                    await socket.send(json.dumps(command))
            elif frame.get("id") in self._outbox:
                self._outbox.pop(frame["id"])[1].set_result(frame)


class Game:
    """One table. Its three seats are spread over the servers, and two commands are in flight at any time."""

    def __init__(self, party, urls, seed):
        people = (party.gm, party.player, party.friend)
        self.campaign, self._owner = party.campaign, party.gm.seat
        self.devices = {person.seat: Device(person, urls, seed + index) for index, person in enumerate(people)}
        self.acknowledged, self.refusals = {}, Counter()
        self._set_up = len(party.gm.events())
        self._table, self._rng = Table(party.campaign), random.Random(seed)

    async def play(self, going_on):
        while going_on():
            for event in self.devices[self._owner].shown[self._table.seq :]:
                self._table = evolve(self._table, read_body(event["body"]))
            if self._table.seq < self._set_up:
                await asyncio.sleep(0.05)
                continue
            seat, command = random_move(self._table, self._rng, without=REVOKING)
            answer = await self.devices[seat].send(command)
            if answer["type"] == "ack":
                self.acknowledged[command["id"]] = answer["seq"]
            else:
                self.refusals[answer["error"]["code"]] += 1

    def audit(self, rows):
        """What went wrong, by kind, given the rows of its log."""
        stored = [(seq, hash) for seq, hash, *_ in rows]
        receipts = {command: seq for seq, *_, command in rows if command}
        # Apart from the receipts: the events of one command share a moment.
        commits = sum(1 for _ in groupby(json.loads(row[4])["at"] for row in rows[self._set_up :]))
        unacknowledged = receipts.keys() - self.acknowledged.keys()
        # A refusal uses up no id, so a first copy that was held up may still act, once, after its resend was refused.
        late = {id for id in unacknowledged if any(id in device.resent for device in self.devices.values())}
        wrongs = Counter(
            lost=sum(receipts.get(id) != seq for id, seq in self.acknowledged.items()),
            doubled=max(0, commits - len(self.acknowledged) - len(late)),
            stored_though_refused=len(unacknowledged - late),
            broken_links=_broken_links(self.campaign, rows),
            server_errors=self.refusals["server_error"],
        )
        for device in self.devices.values():
            shown = [(event["seq"], event["hash"]) for event in device.shown]
            wrongs["shown_but_not_stored"] += len(set(shown) - set(stored))
            wrongs["never_shown"] += len(set(stored) - set(shown))
            wrongs["shown_twice"] += len(shown) - len(set(shown))
            wrongs["shown_out_of_order"] += shown != sorted(shown)
        return +wrongs


def _broken_links(campaign, rows):
    previous = [campaign, *(row[1] for row in rows)]
    return sum(row[1] != link(previous[at], at + 1, digest_of(row[3], row[4])) for at, row in enumerate(rows))


class Crowd:
    """As a context, it plays in a thread of its own. On leaving, it lets every screen catch up, and audits."""

    def __init__(self, cluster, tables, seed=0):
        self._cluster, self._playing = cluster, True
        urls = [server.url for server in cluster.servers]
        self.games = [Game(Party(cluster.servers[0].http), urls, seed + index) for index in range(tables)]
        self._thread = threading.Thread(target=lambda: asyncio.run(self._run()), daemon=True)
        self.wrongs = None

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *error):
        self._playing = False
        self._thread.join(timeout=120)

    @property
    def acknowledged(self):
        return sum(len(game.acknowledged) for game in self.games)

    @property
    def devices(self):
        return [device for game in self.games for device in game.devices.values()]

    def plays_on(self, commands=10):
        """Waits until every table has had that many more acknowledged."""
        goals = {game: len(game.acknowledged) + commands for game in self.games}
        eventually(lambda: all(len(game.acknowledged) >= goal for game, goal in goals.items()), seconds=90)

    async def _run(self):
        async with asyncio.TaskGroup() as tasks:
            connections = [tasks.create_task(device.stay_connected()) for device in self.devices]
            await asyncio.gather(*(game.play(lambda: self._playing) for game in self.games * 2))
            logs = {game: self._cluster.stored(game.campaign) for game in self.games}
            with suppress(TimeoutError):
                async with asyncio.timeout(30):
                    while any(each.seq < len(logs[game]) for game in logs for each in game.devices.values()):  # noqa: ASYNC110
                        await asyncio.sleep(0.05)
            for connection in connections:
                connection.cancel()
        self.wrongs = sum((game.audit(rows) for game, rows in logs.items()), Counter())
