"""What is logged of requests, and what is kept out of every log."""

import logging
import re
import time
from typing import Any

from django.conf import settings

from checks.refusals import Refusal, Unavailable
from config.proxy import Application

# Whatever follows a route that takes a key, and a signed key wherever it stands.
_KEY = re.compile(r"(/api/invites/|/api/claims/|/public/|[0-9a-f-]{36}(?:~|%7[Ee]))[^\s'\"]+")
logger = logging.getLogger(__name__)


class MaskingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _KEY.sub(r"\1***", super().format(record))


def is_news(record: logging.LogRecord) -> bool:
    """An outage is logged once, by who finds it. A refusal that cuts a download short is no fault at all."""
    refused = record.exc_info and isinstance(record.exc_info[1], Refusal)
    return not refused and getattr(record, "status_code", None) != Unavailable.status


def logging_requests(application: Application) -> Application:
    """A line for each response and each socket. Queries are left out, since they hold what people search for."""

    async def logged(scope: dict[str, Any], receive: object, send: Any) -> None:
        start = time.monotonic()

        async def sending(message: dict[str, Any]) -> None:
            if outcome := _outcome(message):
                request = f"{scope['client'][0]} {scope.get('method', 'SOCKET')} {scope['raw_path'].decode()}"
                logger.info("%s %s %.0f ms", request, outcome, (time.monotonic() - start) * 1000)
            await send(message)

        routine = scope["path"] == "/healthz" or scope["path"].startswith(settings.STATIC_URL)
        await application(scope, receive, send if routine else sending)

    return logged


def _outcome(message: dict[str, Any]) -> str | None:
    match message["type"]:
        case "http.response.start":
            return str(message["status"])
        case "websocket.accept":
            return "opened"
        case "websocket.close":
            return f"closed {message['code']}" if "code" in message else "refused"
    return None
