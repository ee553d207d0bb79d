"""Daphne, set up for the table."""

from collections.abc import Callable

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, reactor  # noqa: F401


class TableServer(Server):  # type: ignore[misc]
    def __init__(self, host: str, port: int, ready: Callable[[int], None], signal_handlers: bool = True) -> None:
        from config.asgi import application

        endpoints = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            application,
            endpoints=endpoints,
            signal_handlers=signal_handlers,
            ready_callable=lambda: ready(self.listening_addresses[0][1]),
            server_name="saikoro",
        )
