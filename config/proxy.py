"""Behind an HTTPS proxy or a tunnel, pages and sockets see each request as the browser made it."""

from collections.abc import Awaitable, Callable
from ipaddress import ip_address
from typing import Any

Application = Callable[[Any, Any, Any], Awaitable[None]]


def behind_proxy(application: Application) -> Application:
    async def forwarded(scope: dict[str, Any], receive: object, send: object) -> None:
        await application(as_forwarded(scope), receive, send)

    return forwarded


def as_forwarded(scope: dict[str, Any]) -> dict[str, Any]:
    # The proxy is on this machine or its network. Anyone else could claim to be anyone.
    if ip_address(scope["client"][0]).is_global:
        return scope
    # A proxy appends to what the client sent, so only the last value is its own word.
    said = {name: value.rpartition(b",")[2].strip() for name, value in scope["headers"]}
    scope = dict(scope)
    if address := said.get(b"x-forwarded-for"):
        scope["client"] = [address.decode("latin1"), 0]
    if said.get(b"x-forwarded-proto") in (b"https", b"wss"):
        scope["scheme"] = "https" if scope["type"] == "http" else "wss"
    if host := said.get(b"x-forwarded-host"):
        scope["headers"] = [(name, host if name == b"host" else value) for name, value in scope["headers"]]
    return scope
