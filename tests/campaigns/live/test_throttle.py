from types import SimpleNamespace

import pytest

from campaigns.live import throttle
from campaigns.live.throttle import MISSES_A_MINUTE, Throttle
from campaigns.views import doors
from checks.refusals import TooFast
from tests.party import Party, bearer, command
from tests.sockets import ask


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(throttle, "time", clock)
    yield clock
    doors.misses.cache_clear()


def test_a_bucket_refills_at_its_rate_and_no_further_than_its_burst(clock):
    bucket = Throttle(per_second=2, burst=3, message="Wait.")
    for seconds, allowed in ((0, 3), (1, 2), (60, 3)):
        clock.now += seconds
        for _ in range(allowed):
            bucket.spend("a")
        with pytest.raises(TooFast):
            bucket.spend("a")


def test_a_seat_that_is_too_fast_is_refused_on_both_roads_and_others_play_on(http, settings, clock):
    settings.RATE_LIMIT = 1
    party = Party(http)
    with party.player.socket() as socket:
        answers = [ask(socket, command("rename_seat", seat=party.player.seat, name=name)) for name in "ABC"]
    assert [answer.get("error", {}).get("code") for answer in answers] == [None, None, "too_fast"]
    assert party.player.attempt("end_session").status_code == 429
    party.gm.create()
    clock.now += 1
    party.player.create()


def test_guessing_at_invites_and_the_host_s_key_is_slowed(http, party, clock):
    for _ in range(MISSES_A_MINUTE // 2):
        assert http.get("/api/invites/wrong").status_code == 404
        assert http.post("/api/campaigns", headers=bearer("wrong")).status_code == 401
    # Without a proxy, a forwarded address is nobody's word.
    assert http.get(f"/api/invites/{party.invite}", headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 429
    party.player.create()
    clock.now += 2
    assert http.get(f"/api/invites/{party.invite}").is_success
