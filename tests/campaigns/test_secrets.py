"""No secret leaves the server by any route or frame, for anyone who may not know it."""

import re
from random import Random

import pytest

from campaigns.live.hub import hub
from campaigns.models import Event
from tests.intrigue import SECRETS, Intrigue
from tests.party import HOST_KEY
from tests.random_play import random_move


@pytest.fixture(scope="module")
def twin(http):
    return Intrigue(http, twist=1)


def found(marks, told):
    """Each marker that is there, with its first place. It is a whole word, since hashes hold digits too."""
    names = {str(mark): name for name, mark in marks.items()}
    places = {}
    for place, text in told.items():
        for word in names.keys() & re.findall(r"\w+", text.lower()):
            places.setdefault(names[word], place)
    return places


def test_a_gm_finds_every_marker(game, told):
    assert found(game.markers, told["gm"]).keys() == game.markers.keys()


@pytest.mark.parametrize("place", ["live frames", "frames on catching up"])
def test_a_gms_socket_alone_carries_every_marker(game, told, place):
    assert found(game.markers, {place: told["gm"][place]}).keys() == game.markers.keys()


def test_a_player_finds_their_own_secrets_and_no_others(game, told):
    assert found(game.markers, told["pat"]).keys() == set(SECRETS["pat"])


@pytest.mark.parametrize("who", ["fern", "screen"])
def test_the_rest_of_the_table_finds_no_marker(game, told, who):
    assert found(game.markers, told[who]) == {}


@pytest.mark.parametrize("who", ["fern", "screen"])
def test_the_rest_of_the_table_never_learns_the_id_of_what_is_hidden(game, told, who):
    ids = {id: id for id in game.unseen}
    unasked = {place: text for place, text in told[who].items() if not any(id in place for id in ids)}
    assert found(ids, unasked) == {}
    assert found(ids, told["gm"]).keys() == ids.keys()


def test_a_public_link_holds_no_secret_whoever_opens_it(game, told):
    public = {place: text for place, text in told["gm"].items() if place.startswith("/public/")}
    assert [text[:3] for text in public.values()] == ["200"] * 4
    assert found(game.markers, public) == {}


def test_nobody_is_told_an_unused_seed_or_a_token_or_the_hosts_key(game, told):
    seeds = Event.objects.filter(campaign_id=game.gm.campaign).exclude(seed=None).values_list("seed", flat=True)
    secrets = [*filter(None, seeds), HOST_KEY, game.gm.token, game.pat.token, game.fern.token]
    assert len(secrets) == len(game.checks) + 4
    everything = "".join(text for each in told.values() for text in each.values())
    assert [secret for secret in secrets if secret in everything] == []


def test_only_a_gm_is_told_the_invite_and_the_screens_key_and_nobody_the_key_to_anothers_seat(game, told):
    links = game.gm.read("links")
    for name, places in told.items():
        everything, person = "".join(places.values()), getattr(game, name)
        assert [key in everything for key in links.values()] == [name == "gm"] * 2
        assert set(re.findall(rf"{person.campaign}~(\w+)~\d+~\d+\.", everything)) == {person.seat} - {None}


@pytest.mark.parametrize("who", ["fern", "screen"])
def test_two_evenings_that_differ_only_in_their_secrets_look_the_same(call, twin, told, who):
    ours, theirs = _without_accidents(told[who]), _without_accidents(twin.everything(call, getattr(twin, who)))
    assert ours.keys() == theirs.keys()
    differences = [(place, sorted(ours[place] ^ theirs[place])[:4]) for place in ours if ours[place] != theirs[place]]
    assert not differences, "\n".join(map(str, differences))


_ACCIDENTS = re.compile(
    r"""[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}(~[\w.~-]+)?  # a campaign, or a key to it
    | (?<=data-order=)\\?"\w+ | (?<!0\.)(?<!\d)[0-9a-f]{12,}
    | \d{4}-\d\d-\d\d([T ][\d:.]+)? | \b\d\d:\d\d(:\d\d)?
    | csrfmiddlewaretoken"\ value="\w+ | <svg[^>]*segno.*?</svg>""",
    re.VERBOSE,
)


def _without_accidents(told):
    """Each answer's pieces, less ids, hashes and times."""
    plain = (_ACCIDENTS.sub("_", f"{number} {place}\0{text}") for number, (place, text) in enumerate(told.items()))
    return {place: _pieces(text) for place, text in (each.split("\0") for each in plain)}


def _pieces(text):
    return set(enumerate(re.split(r"[<,\n]", text)))


def test_no_refusal_names_a_secret_or_tells_what_is_hidden_from_what_is_not_there(http):
    game, rng = Intrigue(http), Random(1)
    table, fern = hub().rooms[game.gm.campaign].table, game.fern
    replies, probes = {}, 0
    for number in range(200):
        _, fields = random_move(table, rng)
        reply = fern.attempt(**{name: value for name, value in fields.items() if name != "id"})
        replies[f"{number} {fields}"] = reply.text
        if hidden := [id for id in game.unseen if id in str(fields)]:
            absent = re.sub(
                "|".join(hidden), "0" * 16, fern.http.build_request("POST", "/", json=fields).read().decode()
            )
            assert reply.text == fern.request("POST", "commands", content=absent).text
            probes += 1
    assert probes > 25
    assert found(game.markers, replies) == {}
