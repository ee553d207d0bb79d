"""One socket: commands in, frames out."""

import asyncio
import logging
from collections.abc import Mapping
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.core.exceptions import TooManyFieldsSent
from django.http import QueryDict, parse_cookie
from pydantic import BaseModel, Field, ValidationError

from campaigns.live import frames
from campaigns.live.audience import RETRY, REVOKED, REWOUND, Listener
from campaigns.live.hub import hub
from campaigns.live.visit import Visit, bearer, cookie_name
from checks.refusals import Refusal, Unauthenticated, Unavailable

PING = "ping"
logger = logging.getLogger(__name__)


class Wishes(BaseModel):
    after: int | None = Field(None, ge=0)
    view: str = ""
    screen: bool = False
    # A page whose last socket died may have had the events, and not the HTML that followed them.
    again: bool = False


class Addressed(BaseModel):
    """Whatever else is wrong with a message, its refusal should name it."""

    id: str | None = Field(None, max_length=64)


class TableConsumer(AsyncWebsocketConsumer):
    visit: Visit
    listener: Listener
    sender: asyncio.Task[None] | None = None

    async def __call__(self, *args: Any, **kwargs: Any) -> None:
        try:
            await super().__call__(*args, **kwargs)
        finally:
            # Here, since `disconnect` is not called when a consumer is cancelled.
            if self.sender:
                self.sender.cancel()
                self.visit.room.audience.part(self.listener)
                hub().announce(self.visit.room)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' own waits its turn on the shared database thread for every message.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        campaign = self.scope["url_route"]["kwargs"].get("campaign", "")
        headers = {name.decode("latin1"): value.decode("latin1") for name, value in self.scope["headers"]}
        try:
            wishes = Wishes.model_validate(QueryDict(self.scope["query_string"]).dict())
            token = _token(headers, cookie_name(campaign, wishes.screen), secure=self.scope.get("scheme") == "wss")
            self.visit = await Visit.begin(campaign, token)
        except Unavailable:
            # A browser is never told why a handshake failed, but it is told a close code.
            await self.accept()
            await self.close(RETRY)
            return
        except (ValidationError, TooManyFieldsSent, Refusal):
            await self.close()
            return
        await self.accept()
        room, after = self.visit.room, wishes.after
        if after is not None and after > room.head.seq:
            await self.close(REWOUND)
        elif not self.visit.identity.holds_at(room.table):
            await self.close(REVOKED)
        else:
            # Nothing is awaited between reading the head and joining, so no event falls between the two.
            self.listener = Listener(self.visit.identity, html=wishes.view == "html")
            room.audience.admit(self.listener, room.table, page_is_current=after == room.head.seq and not wishes.again)
            self.sender = asyncio.create_task(self._send_all(room.head.seq if after is None else after, room.head.seq))
            hub().announce(room)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.sender is None or self.listener.close_code:
            return
        if text_data == PING:
            self.listener.put(frames.frame("pong"))
            return
        message = bytes_data or (text_data or "").encode()
        self.listener.put(await self._answer(message))

    async def _answer(self, message: bytes) -> str:
        try:
            id = Addressed.model_validate_json(message).id
        except ValidationError:
            id = None
        try:
            return frames.frame("ack", id=id, **await self.visit.send(message))
        except Refusal as refusal:
            return frames.frame("refused", id=id, error=refusal.as_error())
        except Exception:
            logger.exception("A command failed in %s", self.visit.room.id)
            error = {"code": "server_error", "message": "Something went wrong on the server. Tell the host."}
            return frames.frame("refused", id=id, error=error)

    async def _send_all(self, after: int, until: int) -> None:
        """What it missed, from the log; then what is live, from its outbox."""
        try:
            async for events in self.visit.log(after, until):
                for frame in frames.updates(events):
                    await self.send(frame)
            while text := await self.listener.take():
                await self.send(text)
        except Unauthenticated:
            self.listener.close(REVOKED)
        except Unavailable:
            self.listener.close(RETRY)
        except Exception:
            # A socket that stayed open with nothing sent to it would look like a quiet table.
            logger.exception("Could not send to a socket of %s", self.visit.room.id)
            self.listener.close(RETRY)
        await self.close(self.listener.close_code)


def _token(headers: Mapping[str, str], cookie: str, secure: bool) -> str | None:
    if token := bearer(headers.get("authorization", "")):
        return token
    # Any site can open a socket that carries the cookie. Channels' own validator ignores ports, so compare here.
    scheme, _, host = headers.get("origin", "").partition("://")
    ours = host and host == headers.get("host") and (scheme == "https" or not secure)
    return parse_cookie(headers.get("cookie", "")).get(cookie) if ours else None
