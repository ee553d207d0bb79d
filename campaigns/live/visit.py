"""Someone with a valid token, in a room. Pages, the API and sockets all come in this way."""

from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass

from campaigns.live import keys
from campaigns.live.hub import hub
from campaigns.live.room import Room
from campaigns.log import database, read, tokens
from campaigns.table.decide import ANY_COMMAND
from campaigns.table.parsing import parse, require_small
from campaigns.table.turn import Reply
from campaigns.table.viewer import Identity, Viewer
from checks.refusals import Unauthenticated


def cookie_name(campaign: str, screen: bool = False) -> str:
    """The shared screen has its own, so that a GM's second window shows the room no secrets."""
    return f"{'screen' if screen else 'seat'}-{campaign}"


def bearer(authorization: str) -> str | None:
    scheme, _, token = authorization.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


@dataclass(frozen=True, slots=True)
class Visit:
    room: Room
    identity: Identity

    @classmethod
    async def begin(cls, campaign: str, token: str | None) -> "Visit":
        identity = await _identify(campaign, token) if token else None
        if identity is None:
            raise Unauthenticated("This device has no seat at this table. Ask a GM for the invite link.")
        visit = cls(await hub().room(campaign), identity)
        Viewer.of(visit.room.table, identity)
        return visit

    @property
    def viewer(self) -> Viewer:
        return Viewer.of(self.room.table, self.identity)

    async def recalling(self, checks: Collection[str]) -> Viewer:
        """A viewer who also knows these checks, though they may be long out of play."""
        table = self.room.table
        return Viewer.of(table, self.identity, await self.room.recall(checks, table))

    async def send(self, message: bytes) -> Reply:
        require_small(message)
        self.room.throttle.spend(self.identity.seat)
        return await self.room.submit(self.identity, parse(ANY_COMMAND, message))

    async def log(self, after: int, until: int, page: int = read.PAGE) -> AsyncIterator[list[str]]:
        """The log as this seat may see it, a page at a time."""
        while after < until and (events := await database.slow(read.page_as_seen, self.viewer, after, until, page)):
            yield events
            after += len(events)


async def _identify(campaign: str, token: str) -> Identity | None:
    if screen := keys.unsign("screen", token):
        return Identity(None, int(screen[1])) if screen[0] == campaign else None
    return await database.quick(tokens.identify, campaign, token)
