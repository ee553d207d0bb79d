"""Importing a character through the API and the preview page, and the list of what changed it."""

import html
import json
import re

import pytest

from campaigns.history.sheets import LEDGER_PAGE
from campaigns.importers import MOST_BYTES
from tests.campaigns.importers.files import EXPORT, encoded, npc, pc, save

STRONGER = {"air": 4, "earth": 2, "fire": 1, "water": 2, "void": 2}


def upload(person, document, **form):
    return person.request("POST", "characters/import", files={"file": ("file", encoded(document))}, data=form)


def imported(person, document, **form):
    return upload(person, document, **form).raise_for_status().json()["character"]


@pytest.fixture
def preview(call):
    def post(person, document, **params):
        url = f"/c/{person.campaign}/characters/import"
        return call(person, "POST", url, files={"file": ("file", encoded(document))}, params=params)

    return post


def sends(page):
    return json.loads(html.unescape(re.search(r'data-command="([^"]+)"', page.text)[1]))


def changes(person, character, **paging):
    return person.read(f"characters/{character}/changes", **paging)["changes"]


def test_an_import_makes_the_senders_character_and_says_what_was_left_out(party):
    reply = upload(party.player, EXPORT).json()
    seen = party.player.read(f"characters/{reply['character']}")
    assert (seen["name"], seen["controller"], seen["rings"]["water"]) == ("Kitsu Shōta", party.player.seat, 3)
    assert "Falling Leaf" in " ".join(reply["left_out"])


def test_importing_again_updates_the_sheet_and_keeps_trackers_abilities_and_history(party):
    ren = imported(party.player, pc())
    party.player.send("save_ability", character=ren, ability={"name": "Kindle"})
    check = party.player.finish(party.player.declare(ren, "games", "earth", tn=1))
    assert imported(party.player, pc(rings=STRONGER, focus=5)) == ren
    seen = party.player.read(f"characters/{ren}")
    assert (seen["rings"]["air"], seen["strife"], seen["abilities"][0]["name"]) == (4, 5 + 1, "Kindle")
    assert [each["id"] for each in party.player.read("checks", character=ren)["checks"]] == [check]
    assert changes(party.player, ren)[0]["text"] == "Sheet edited: Air 3 to 4"


def test_importing_again_keeps_the_kind_that_a_trait_was_given_here(party):
    nao, traits = imported(party.player, save()), [{"name": "Light Sleeper", "kind": "passion"}]
    party.player.send("edit_character", character=nao, sheet={"name": "Nao", "rings": STRONGER, "traits": traits})
    assert imported(party.player, save(), character=nao) == nao
    assert party.player.read(f"characters/{nao}")["traits"] == traits


def test_a_file_never_overwrites_a_namesake_that_someone_else_plays(party):
    assert len({imported(person, pc()) for person in (party.player, party.friend, party.gm)}) == 3


def test_only_a_gm_imports_an_npc_and_it_starts_unknown(party, preview):
    assert upload(party.player, npc("minion")).status_code == preview(party.player, npc("minion")).status_code == 403
    assert party.player.get(f"characters/{imported(party.gm, npc('minion'))}").status_code == 404


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [(b"", 422, "empty"), (b"%PDF", 422, "does not begin"), (b" " * (MOST_BYTES + 1), 413, "is over")],
    ids=["empty", "another kind", "too large"],
)
def test_a_file_that_cannot_be_read_gets_its_cause_and_changes_nothing(party, preview, content, status, cause):
    before, reply = party.gm.events(), upload(party.player, content)
    assert (reply.status_code, cause in reply.json()["error"]["message"]) == (status, True)
    assert cause in preview(party.player, content).text
    assert party.gm.events() == before


def test_a_preview_says_what_is_left_out_and_saves_nothing(party, preview):
    before, page = party.gm.events(), preview(party.player, EXPORT)
    assert "Falling Leaf" in page.text.partition("Left out")[2]
    assert sends(page)["type"] == "create_character"
    assert party.gm.events() == before


def test_a_second_preview_says_what_changes_and_leads_to_an_edit_with_no_trackers(party, preview):
    ren = imported(party.player, pc())
    page = preview(party.player, pc(rings=STRONGER, focus=5))
    assert "<li>Air 3 to 4</li>" in page.text
    assert sends(page) == {"type": "edit_character", "character": ren}
    assert 'name="strife"' not in page.text


def test_each_change_is_listed_newest_first_with_its_cause_and_who_made_it(party):
    aiko = party.player.create()
    check = party.player.finish(party.player.declare(aiko, tn=1))
    party.gm.send("adjust_character", character=aiko, fatigue=2, reason="A fall")
    assert [(c["text"], c["by"], c["check"], c["strife"], c["fatigue"]) for c in changes(party.friend, aiko)] == [
        ("A fall", "Gen", None, 0, 2),
        ("Kept dice", "Pat", check, 1, 0),
        ("Joined the campaign", "Pat", None, 0, 0),
    ]
    assert f'checks/{check}">Kept dice</a>' in party.friend.page(f"characters/{aiko}").text


def test_others_see_that_a_private_check_changed_a_tracker_but_not_why(party):
    aiko = party.player.create()
    check = party.player.finish(party.player.declare(aiko, private=True))
    last = changes(party.friend, aiko)[0]
    assert (last["text"], last["by"], last["check"], last["strife"]) == ("Something unseen", None, None, 1)
    party.gm.send("reveal", check=check)
    assert changes(party.friend, aiko)[0]["check"] == check


def test_a_long_list_of_changes_comes_in_pages_with_none_lost(party):
    aiko, reasons = party.player.create(), [f"No. {number}" for number in range(LEDGER_PAGE + 2)]
    for reason in reasons:
        party.player.send("adjust_character", character=aiko, reason=reason)
    first = changes(party.player, aiko)
    rest = changes(party.player, aiko, before=first[-1]["seq"])
    assert [each["text"] for each in first + rest] == [*reversed(reasons), "Joined the campaign"]
    assert f"?before={first[-1]['seq']}" in party.player.page(f"characters/{aiko}").text


@pytest.mark.parametrize("page", ["characters", "history"])
def test_bandit_2_is_listed_before_bandit_10(party, page):
    party.gm.send("clone_character", character=party.gm.create("Bandit", kind="minion"), count=9)
    assert re.findall(r"Bandit (\d+)", party.gm.page(page).text) == [str(number) for number in range(2, 11)]
