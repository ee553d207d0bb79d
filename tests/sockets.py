"""Talking over a socket, one frame at a time."""

import json
import socket as tcp

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.party import bearer


def next_frame(socket, *types):
    while (frame := json.loads(socket.recv(timeout=20)))["type"] not in types:
        pass
    return frame


def ask(socket, message):
    socket.send(json.dumps(message) if isinstance(message, dict) else message)
    return next_frame(socket, "ack", "refused")


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        next_frame(socket)
    return closed.value.rcvd and closed.value.rcvd.code


def narrow_connection(person):
    """One whose kernel buffers hold little, so that not reading is soon felt by the server."""
    connection = tcp.socket()
    connection.setsockopt(tcp.SOL_SOCKET, tcp.SO_RCVBUF, 4096)
    connection.connect(("127.0.0.1", person.http.base_url.port))
    return connection


def unread_socket(person):
    """It stops reading once a frame waits to be received."""
    url = f"ws://127.0.0.1/ws/campaigns/{person.campaign}"
    options = {"additional_headers": bearer(person.token), "max_queue": 1, "ping_interval": None, "close_timeout": 0}
    return connect(url, sock=narrow_connection(person), **options)
