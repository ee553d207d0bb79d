import json
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from campaigns.live import audience
from campaigns.log import read
from tests.party import Party, bearer, command, frames_until
from tests.random_play import REVOKING, SHAPES
from tests.sockets import ask, close_code, next_frame


def seqs(frames):
    return [event["seq"] for frame in frames for event in frame.get("events", ())]


def open_socket(server, path, **headers):
    return connect(server.replace("http", "ws") + path, additional_headers=headers, proxy=None)


def test_a_command_is_acknowledged_and_shown_to_everyone(party):
    with party.gm.socket() as sender, party.player.socket() as watcher:
        next_frame(watcher, "ready")
        ack = ask(sender, sent := command("start_session", name="One"))
        assert (ack["type"], ack["id"]) == ("ack", sent["id"])
        assert seqs(frames_until(watcher, ack["seq"])) == [ack["seq"]]


def test_a_socket_catches_up_and_goes_live_with_no_gap_or_repeat(party):
    aiko = party.gm.create()
    with party.gm.socket() as sender:
        for _ in range(read.PAGE + 20):
            ask(sender, command("set_stance", character=aiko, stance="air"))
        for _ in range(30):
            sender.send(json.dumps(command("set_stance", character=aiko, stance="fire")))
        with party.player.socket(after=2) as late:
            last = [next_frame(sender, "ack") for _ in range(30)][-1]["seq"]
            assert seqs(frames_until(late, last)) == list(range(3, last + 1))


def test_a_socket_that_has_seen_more_than_the_log_holds_is_closed(party):
    with party.player.socket(after=len(party.gm.events()) + 1) as socket:
        assert close_code(socket) == audience.REWOUND == 4409


@pytest.mark.parametrize("how", sorted(REVOKING))
def test_revoking_a_seat_closes_its_open_socket(party, how):
    with party.player.socket() as socket, party.friend.socket() as other:
        next_frame(socket, "ready"), next_frame(other, "ready")
        seq = party.gm.send(how, seat=party.player.seat)["seq"]
        assert close_code(socket) == audience.REVOKED
        assert seq in seqs(frames_until(other, seq))
    with pytest.raises(InvalidStatus), party.player.socket():
        pass


def test_ending_the_shared_screen_closes_its_socket(party):
    with party.spectator().socket() as socket:
        assert ask(socket, command("start_session", name="One"))["error"]["code"] == "forbidden"
        party.gm.send("share_screen", shared=False)
        assert close_code(socket) == audience.REVOKED


def test_a_token_opens_only_its_own_campaign(server, http, party):
    for path in (f"/ws/campaigns/{Party(http).campaign}", "/ws/campaigns/%00", "/elsewhere"):
        with pytest.raises(InvalidStatus, match="403"), open_socket(server, path, **bearer(party.gm.token)):
            pass


@pytest.mark.parametrize("query", ["after=-1", "after=x", "a&" * 1500], ids=lambda query: query[:8])
def test_a_malformed_query_is_turned_away(server, party, query):
    path = f"/ws/campaigns/{party.campaign}?{query}"
    with pytest.raises(InvalidStatus, match="403"), open_socket(server, path, **bearer(party.gm.token)):
        pass


@pytest.mark.parametrize("origin", [None, "null", "http://other.example", "http://127.0.0.1", "http://127.0.0.1:1"])
def test_a_cookie_opens_a_socket_only_from_the_table_s_own_origin(server, party, origin):
    path, cookie = f"/ws/campaigns/{party.campaign}", f"seat-{party.campaign}={party.gm.token}"
    with open_socket(server, path, Cookie=cookie, Origin=server) as socket:
        assert next_frame(socket, "ready")
    with (
        pytest.raises(InvalidStatus, match=r"40[03]"),
        open_socket(server, path, Cookie=cookie, **({"Origin": origin} if origin else {})),
    ):
        pass


def test_presence_follows_sockets_as_they_open_and_close(party):
    with party.gm.socket() as socket:
        assert next_frame(socket, "presence")["seats"] == [party.gm.seat]
        with party.player.socket():
            assert set(next_frame(socket, "presence")["seats"]) == {party.gm.seat, party.player.seat}
        assert next_frame(socket, "presence")["seats"] == [party.gm.seat]


def test_a_seat_has_only_so_many_sockets(party):
    with ExitStack() as sockets:
        for _ in range(audience.SOCKETS_OF_A_SEAT):
            next_frame(sockets.enter_context(party.player.socket()), "ready")
        assert close_code(sockets.enter_context(party.player.socket())) == audience.CROWDED
        assert next_frame(sockets.enter_context(party.friend.socket()), "ready")


def test_a_large_message_is_refused_and_a_huge_one_ends_the_socket(party):
    with party.gm.socket() as socket:
        refusal = ask(socket, sent := command("start_session", name="x" * 70_000))
        assert (refusal["id"], refusal["error"]["code"]) == (sent["id"], "too_large")
        socket.send("x" * (2**20 + 1))
        assert close_code(socket) == 1009


@pytest.mark.parametrize(
    "message",
    [
        command("start_session", name="a\0b"),
        command("start_session", name="a\ud800b"),
        command("resolve", check="\0"),
        "[" * 20_000,
        b"\xff\xfe",
        "",
    ],
    ids=["NUL", "lone surrogate", "NUL in an id", "deep nesting", "not UTF-8", "empty"],
)
def test_what_cannot_be_stored_is_refused_as_malformed(party, message):
    with party.gm.socket() as socket:
        assert ask(socket, message)["error"]["code"] == "malformed"
    content = json.dumps(message) if isinstance(message, dict) else message
    assert party.gm.request("POST", "commands", content=content).status_code == 422


def any_command(ids):
    scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()) | st.sampled_from(ids)
    values = st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=4)

    def shaped(type):
        fields = {name: field for name, field in SHAPES[type].model_fields.items() if name not in ("id", "type")}
        likely = {name: st.sampled_from(ids) | values for name in fields}
        required = {name: likely.pop(name) for name, field in fields.items() if field.is_required()}
        return st.fixed_dictionaries({"id": st.uuids().map(str), "type": st.just(type), **required}, optional=likely)

    return st.sampled_from(sorted(SHAPES.keys() - REVOKING)).flatmap(shaped)


def test_whatever_is_sent_gets_an_answer_and_never_breaks_the_socket(party):
    aiko = party.gm.create()
    commands = any_command([aiko, party.gm.declare(aiko), party.player.seat, "air", "courtesy", "r1", 1])
    with party.gm.socket(view="html") as socket:

        @settings(max_examples=300, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
        @given(st.binary() | st.text().filter(lambda text: text != "ping") | commands | commands.map(json.dumps))
        def answered(message):
            answer = ask(socket, message)
            assert answer["type"] == "ack" or answer["error"]["code"] not in ("server_error", "unavailable")

        answered()
        socket.send("ping")
        assert next_frame(socket, "pong")


def test_a_page_that_reconnects_is_repainted_even_if_it_had_every_event(party):
    aiko, seq = party.player.create(), party.player.read("table")["seq"]
    with party.player.socket(after=seq, view="html") as first:
        assert json.loads(first.recv(timeout=10))["type"] == "ready"
    with party.player.socket(after=seq, view="html", again="true") as second:
        assert f"character-{aiko}" in json.loads(second.recv(timeout=10))["html"]
