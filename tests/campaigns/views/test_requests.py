"""A request's ranking outlasts its card."""

from campaigns.table.state import CLOSED_ON_THE_TABLE
from tests.party import frames_until


def contest(party, **terms):
    """Botan beats Aiko."""
    aiko, botan = party.player.create(), party.friend.create("[b]Botan")
    request = party.gm.send("request_check", prompt="Poems", tn=2, characters=[aiko, botan], **terms)["request"]
    party.player.finish(party.player.declare(aiko, request=request), "r5 r1")
    best = party.friend.finish(party.friend.declare(botan, request=request), "r5 r5")
    party.gm.send("close_request", request=request)
    return request, best


def places(person, request):
    return [(entry["place"], entry["name"]) for entry in person.read(f"requests/{request}")["entries"]]


def test_a_ranking_is_kept_long_after_its_checks_have_left_the_table_and_follows_a_withdrawal(party):
    request, best = contest(party)
    later = [contest(party)[0] for _ in range(2 * CLOSED_ON_THE_TABLE)]
    table = party.player.read("table")
    assert best not in [check["id"] for check in table["checks"]]
    assert table["closed_requests"] == [*reversed(later), request]
    assert places(party.player, request) == [(1, "[b]Botan"), (2, "Aiko")]
    assert "1 · [b]［b］Botan[/b]: Success" in party.player.page(f"requests/{request}").text
    for page in ("requests", f"checks/{best}"):
        assert f"requests/{request}" in party.player.page(page).text
    party.gm.send("withdraw", check=best, reason="Plagiarism")
    assert places(party.player, request) == [(1, "Aiko"), (None, "[b]Botan")]


def test_a_closed_request_takes_no_more_answers(party):
    aiko, botan = party.player.create(), party.friend.create("Botan")
    request = party.gm.send("request_check", tn=2)["request"]
    party.friend.declare(botan, request=request)
    party.gm.send("close_request", request=request)
    assert [entry["owed"] for entry in party.player.read(f"requests/{request}")["entries"]] == [False, False]
    assert (
        party.player.attempt("declare", character=aiko, skill="games", ring="air", request=request).status_code == 404
    )


def test_a_gms_paste_holds_only_what_players_see(party):
    request, _ = contest(party, hidden_tn=True)
    assert places(party.player, request) == [(None, "Aiko"), (None, "[b]Botan")]
    page = party.gm.page(f"requests/{request}").text
    assert "short by 1" in page
    assert "[b]Aiko[/b]: Failure\n" in page
    assert "Ready to paste" not in party.gm.page(f"requests/{contest(party, private=True)[0]}").text


def test_history_finds_a_scenes_checks(party):
    aiko = party.player.create()
    party.player.declare(aiko)
    scene = party.gm.send("open_scene", name="The garden", characters=[aiko])["scene"]
    check = party.player.declare(aiko)
    assert [row["id"] for row in party.friend.read("checks", scene=scene)["checks"]] == [check]


def test_a_hidden_tn_is_revealed_long_after_its_request_closed(party):
    request, best = contest(party, hidden_tn=True)
    for _ in range(2 * CLOSED_ON_THE_TABLE):
        contest(party)
    assert best not in [check["id"] for check in party.gm.read("table")["checks"]]
    assert "Reveal the TN" in party.gm.page(f"requests/{request}").text
    assert "Reveal the TN" not in party.player.page(f"requests/{request}").text
    with party.player.socket() as socket:
        frames_until(socket, party.gm.send("reveal_request", request=request)["seq"])
    assert places(party.player, request) == [(1, "[b]Botan"), (2, "Aiko")]
