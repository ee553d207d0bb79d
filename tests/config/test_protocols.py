from types import SimpleNamespace
from unittest.mock import Mock

from websockets.frames import Opcode

from config import protocols
from tests.services import eventually
from tests.sockets import narrow_connection


def test_a_body_announced_as_too_large_is_refused_before_it_is_sent(party):
    with narrow_connection(party.gm) as connection:
        connection.settimeout(10)
        connection.sendall(b"POST /api/campaigns HTTP/1.1\r\nHost: x\r\nContent-Length: 9000000000\r\n\r\n")
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_a_body_that_grows_too_large_is_refused_too(party):
    chunks = (b"x" * 2**20 for _ in range(protocols.BODY_BYTES // 2**20 + 1))
    refusal = party.gm.request("POST", "commands", content=chunks)
    assert (refusal.status_code, refusal.json()["error"]["code"]) == (413, "too_large")
    party.gm.create()


def test_a_smaller_excess_is_explained_by_the_route_that_knows_its_limit(party):
    upload = party.gm.request("POST", "characters/import", files={"file": b"x" * 5_000_000})
    assert (upload.status_code, "4 MB" in upload.text) == (413, True)
    for size in (70_000, 3_000_000):
        assert party.gm.request("POST", "commands", content=b" " * size).status_code == 413


def test_a_socket_that_says_nothing_is_pinged(party, monkeypatch):
    # As if it had been quiet for as long as it may be.
    monkeypatch.setattr(protocols, "random", SimpleNamespace(uniform=lambda least, most: most))
    with party.gm.socket() as socket:
        monkeypatch.setattr(socket.protocol, "recv_frame", received := Mock(wraps=socket.protocol.recv_frame))
        assert eventually(lambda: any(call.args[0].opcode is Opcode.PING for call in received.call_args_list), 15)
