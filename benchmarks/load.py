"""Tables of sockets that play whole checks. A command counts when the last screen has it."""

import asyncio
import json
import time
from contextlib import asynccontextmanager, suppress
from random import Random

from websockets.asyncio.client import connect

from benchmarks import play
from campaigns.table.events import read_body

PATIENCE = 120


async def open_socket(server, campaign, token, query=""):
    url = f"ws://127.0.0.1:{server.port}/ws/campaigns/{campaign.id}?view=html{query}"
    headers = {"Authorization": f"Bearer {token}"}
    options = {"proxy": None, "compression": None, "ping_interval": None, "open_timeout": PATIENCE, "max_queue": None}
    socket = await connect(url, additional_headers=headers, **options)
    while not (await socket.recv()).startswith('{"type":"ready"'):
        pass
    return socket


class Table:
    """The GM's socket, one for each player, and any spectators."""

    def __init__(self, campaign):
        self._campaign = campaign
        self._script = play.checks_without_end(list(campaign.players), Random(campaign.events))
        self._sockets, self._readers, self._stepped = [], [], None

    async def open(self, server, spectators):
        campaign = self._campaign
        for token in [campaign.gm, *campaign.players.values(), *[campaign.screen] * spectators]:
            self._sockets.append(socket := await open_socket(server, campaign, token))
            self._readers.append(asyncio.create_task(self._read(socket)))
        self._players = dict(zip(campaign.players, self._sockets[1:], strict=False))

    async def close(self):
        await asyncio.gather(*(socket.close() for socket in self._sockets), *self._readers)

    async def reconnect(self, server):
        """The seconds until one more socket, from a page that is up to date, is ready."""
        start = time.perf_counter()
        async with await open_socket(server, self._campaign, self._campaign.gm, f"&after={self._seq}"):
            return time.perf_counter() - start

    async def step(self):
        """Sends the next command of its check. Returns the seconds until the last screen had it."""
        character, message = self._script.send(self._stepped)
        seconds = await self.send(message, character)
        self._stepped = self._events
        return seconds

    async def answer(self, request, character, skill):
        """Plays a whole check for a request. Returns the seconds of each step."""
        asked = {"request": request, "character": character, "skill": skill}
        script, made, seconds = play.whole_check(list(self._players), Random(character), **asked), None, []
        with suppress(StopIteration):
            while True:
                by, message = script.send(made)
                seconds.append(await self.send(message, by))
                made = self._events
        return seconds

    async def send(self, message, character=None):
        self._events, self._seq, self._had, self._done = [], None, {}, asyncio.get_running_loop().create_future()
        self._message, start = message, time.perf_counter()
        await self._players.get(character, self._sockets[0]).send(message)
        async with asyncio.timeout(PATIENCE):
            return await self._done - start

    async def _read(self, socket):
        async for text in socket:
            if text.startswith('{"type":"events"'):
                # The load shares the cores, so only the GM's frames are parsed. Bodies and HTML escape their quotes.
                if socket is self._sockets[0]:
                    self._events += [read_body(event["body"]) for event in json.loads(text)["events"]]
                if (at := text.rfind('{"seq":')) > 0:
                    self._had[socket] = int(text[at + 7 : text.index(",", at)])
                self._last_at = time.perf_counter()
            elif text.startswith('{"type":"ack"'):
                self.reply = json.loads(text)
                self._seq = self.reply["seq"]
            elif '"code":"unavailable"' in text:
                # As the page does, so that an outage counts as a long wait.
                await socket.send(self._message)
            elif text.startswith('{"type":"refused"'):
                self._done.set_exception(RuntimeError(text))
            else:
                continue
            everyone = len(self._had) == len(self._sockets)
            if everyone and not self._done.done() and {*self._had.values()} == {self._seq}:
                self._done.set_result(self._last_at)


@asynccontextmanager
async def seated(server, campaigns, spectators=0):
    tables = [Table(campaign) for campaign in campaigns]
    try:
        for table in tables:
            await table.open(server, spectators)
        yield tables
    finally:
        await asyncio.gather(*(table.close() for table in tables))


async def flat_out(tables, seconds):
    """Each table sends its next command as soon as its last screen has the one before. Returns every wait."""
    waits, end = [], time.perf_counter() + seconds

    async def keep_playing(table):
        while time.perf_counter() < end:
            waits.append(await table.step())

    await asyncio.gather(*map(keep_playing, tables))
    return waits


async def steadily(tables, per_second, until):
    """Commands arrive at random, whether or not earlier ones are done, until that future is. Returns every wait."""
    waits, free, rng, due = [], asyncio.Queue(), Random(1), time.perf_counter()
    for table in tables:
        free.put_nowait(table)

    async def play_one():
        start = time.perf_counter()
        table = await free.get()
        waits.append(time.perf_counter() - start + await table.step())
        free.put_nowait(table)

    async with asyncio.TaskGroup() as group:
        while not until.done():
            group.create_task(play_one())
            due += rng.expovariate(per_second)
            await asyncio.sleep(due - time.perf_counter())
    return waits


def after(seconds):
    return asyncio.ensure_future(asyncio.sleep(seconds))
