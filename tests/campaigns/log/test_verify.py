import codecs
import random
from contextlib import suppress
from pathlib import Path

import pytest

from campaigns.log import export, recount
from campaigns.log.recount import Counts
from campaigns.table.actions import play
from checks.draw import draw
from checks.refusals import Refusal
from tests.exports import as_bytes, audited, body, edit, exported, position, rehash
from tests.random_play import REVOKING, random_move
from tests.tabletop import Tabletop


def played(top, character, **declaration):
    """A check with dice that are really drawn, and a reroll."""
    check = character.declare(**declaration).do("roll", nonce="abc").do("reroll", dice=[1], source="Luck", nonce="def")
    check.keep(1, 2)
    while check.prompt.step in ("explode", "keep"):
        check.do("explode", nonce="1") if check.prompt.step == "explode" else check.keep()
    return check.resolve()


@pytest.fixture
def top():
    top = Tabletop(entered_dice=False)
    played(top, top.aiko(), tn=1).do("narrate", text="At last")
    return top


@pytest.fixture
def log(top):
    return exported(top)


def caught(lines, at, saying):
    report = audited(lines)
    assert (report.intact, report.first_bad) == (False, at)
    assert report.problem.startswith(f"Event {at}: ")
    assert saying in report.problem


def test_an_honest_log_is_intact_and_says_what_was_checked(top, log):
    report = audited(log)
    draws = sum("nonce" in body(line) for line in log)
    assert (report.intact, report.head.hash) == (True, log[-1]["hash"])
    assert report.counts == Counts(events=len(top.events), draws=draws, totals=1)
    assert draws >= 2


def test_any_one_event_that_is_edited_removed_or_moved_is_caught_where_it_stands(top):
    for seq in range(1, len(top.events)):
        caught(edit(exported(top), seq, seat="another"), seq, "content was changed")
        log = exported(top)
        caught(log[:seq] + log[seq + 1 :], seq, "missing or out of order")
        caught([*log[:seq], log[seq + 1], log[seq], *log[seq + 2 :]], seq, "missing or out of order")
        caught([*log[:seq], log[seq + 1] | {"seq": seq}, *log[seq + 2 :]], seq, "does not follow")


def test_a_file_that_is_cut_off_anywhere_is_caught(log):
    for seq in range(1, len(log)):
        caught(log[:seq], seq, "cut short")
        caught(as_bytes(log[: seq + 1])[:-20], seq, "cut short")


def test_the_header_must_name_the_last_event(log):
    last = len(log) - 1
    caught([log[0] | {"hash": "0" * 64}, *log[1:]], last, "should end with")
    caught([log[0] | {"seq": last - 1, "hash": log[-2]["hash"]}, *log[1:]], last, "past the end")


def other_faces(event):
    return {"dice": [die | {"face": "r1" if die["face"] != "r1" else "r2"} for die in event["dice"]]}


def other_seed(event):
    faces = draw("f" * 64, event["nonce"], "r" * len(event["dice"]))
    return {"seed": "f" * 64, "dice": [die | {"face": face} for die, face in zip(event["dice"], faces, strict=True)]}


@pytest.mark.parametrize(
    ("type", "forge", "saying"),
    [
        ("rolled", other_faces, "faces do not follow"),
        ("rerolled", other_faces, "faces do not follow"),
        ("rolled", other_seed, "not the one that was promised"),
        ("rerolled", other_seed, "not the one that was promised"),
        ("rolled", lambda event: other_faces(event) | {"seed": None}, "no seed"),
        ("rolled", lambda event: other_faces(event) | {"by_hand": True}, "did not allow"),
        ("rolled", lambda event: {"dice": [die | {"id": 3 - die["id"]} for die in event["dice"]]}, "not those of"),
        ("resolved", lambda event: {"successes": event["successes"] + 1}, "kept dice come to"),
        ("resolved", lambda event: {"opportunities": event["opportunities"] + 1}, "kept dice come to"),
        ("resolved", lambda event: {"strife": event["strife"] + 1}, "kept dice come to"),
        ("resolved", lambda event: {"success": not event["success"]}, "verdict"),
        ("kept", lambda event: {"check": "another"}, "no open check"),
        ("kept", lambda event: {"type": "unheard_of"}, "not an event"),
    ],
)
def test_changed_dice_are_caught_though_every_hash_is_recomputed(log, type, forge, saying):
    seq = position(log, type)
    caught(rehash(edit(log, seq, **forge(body(log[seq])))), seq, saying)


def test_a_draw_that_is_removed_repeated_or_sealed_is_caught_though_every_hash_is_recomputed(top):
    seq = position(log := exported(top), "rolled")
    caught(rehash(log[:seq] + log[seq + 1 :]), seq, "declared cannot be rerolled")
    log = exported(top)
    caught(rehash([*log[: seq + 2], dict(log[seq + 1]), *log[seq + 2 :]]), seq + 2, "not the one that was promised")
    log = exported(top)
    del log[seq]["body"], log[seq]["salt"]
    caught(log, seq + 1, "declared cannot be rerolled")


def test_a_rewrite_that_is_consistent_is_caught_only_by_a_noted_hash(log):
    noted, earlier = log[-1]["hash"], log[2]["hash"]
    assert audited(log, noted[:8]).noted.seq == len(log) - 1
    forged = rehash(edit(log, position(log, "declared"), intent="What I meant all along"))
    assert audited(forged, noted).intact
    assert audited(forged, noted).noted is None
    assert audited(forged, earlier).noted.seq == 2


def test_a_player_checks_the_total_of_a_check_whose_tn_is_sealed(top):
    played(top, top.botan(), tn=2, hidden_tn=True, by=top.gm)
    log = exported(top, top.player)
    assert (audited(log).intact, audited(log).counts.sealed, audited(log).counts.totals) == (True, 2, 2)
    seq = max(line["seq"] for line in log if body(line).get("type") == "resolved")
    caught(rehash(edit(log, seq, successes=9)), seq, "kept dice come to")


def test_a_correction_is_checked_unless_its_check_is_no_longer_held(top, monkeypatch):
    check = played(top, botan := top.botan(), tn=1)
    played(top, botan)
    check.gm_does("set_tn", tn=50, reason="Harder")
    seq = position(log := exported(top), "corrected")
    caught(rehash(edit(log, seq, success=True)), seq, "verdict")
    monkeypatch.setattr(recount, "FINISHED_HELD", 1)
    report = audited(exported(top))
    assert (report.intact, report.counts.unchecked) == (True, 1)


def test_what_is_left_to_trust_is_counted():
    top = Tabletop()
    top.aiko().play("r5 r4")
    check = top.botan().declare()
    top.act(play.recommit)
    check.do("roll")
    counts = audited(exported(top)).counts
    assert (counts.by_hand, counts.recommitted, counts.server_nonces, counts.draws) == (1, 1, 1, 1)


def test_a_part_of_a_log_is_checked_from_the_hash_that_it_starts_at(log):
    seq = position(log, "rolled")
    part = [log[0] | {"after": seq, "previous": log[seq]["hash"]}, *log[seq + 1 :]]
    report = audited(part)
    assert (report.intact, report.counts.draws) == (True, 0)
    assert report.counts.unchecked >= 2
    caught([part[0] | {"previous": "0" * 64}, *part[1:]], seq + 1, "does not follow")


@pytest.mark.parametrize("seed", range(4))
def test_random_play_is_intact_for_every_seat(seed):
    top, rng = Tabletop(), random.Random(seed)
    for _ in range(600):
        seat, command = random_move(top.table, rng, list(top.streams), REVOKING)
        with suppress(Refusal):
            type(top.gm)(top, seat).send(**command)
    for person in (top.gm, top.player, top.friend, top.screen):
        report = audited(exported(top, person))
        assert (report.problem, report.counts.unchecked) == (None, 0)
        assert report.counts.draws
        assert report.counts.totals


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text,
        lambda text: text.replace(b"\n", b"\r\n"),
        lambda text: b"\n" + text.replace(b"\n", b" \n\n"),
        bytes.rstrip,
    ],
)
def test_a_file_that_an_editor_saved_reads_like_a_clean_one(log, saved):
    assert audited(saved(as_bytes(log))) == audited(log)


@pytest.mark.parametrize(
    "text", [b"", b"name,total\n", b"[]", b"\xff\xfe{\x00", b"[" * 10**7, b'{"format": 1}'], ids=len
)
def test_a_file_of_another_kind_is_named_as_such(text):
    with pytest.raises(export.Fault, match="not the header"):
        audited(text)


def test_a_later_format_asks_for_an_upgrade(log):
    with pytest.raises(export.Fault, match="Upgrade"):
        audited([log[0] | {"format": 2}])


def test_the_worked_example_in_the_manual_holds():
    assert "r5 r1 s6" in (Path(__file__).parents[3] / "docs/audit.md").read_text()
    assert draw("0" * 64, "ab", "rrs") == ["r5", "r1", "s6"]
