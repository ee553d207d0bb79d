"""What holds after any sequence of commands, legal or not."""

import json
from contextlib import suppress
from functools import reduce
from itertools import product
from random import Random

from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from campaigns.table.decide import ANY_COMMAND, decide
from campaigns.table.evolve import evolve
from campaigns.table.parsing import parse
from campaigns.table.seen import character as seen_character
from campaigns.table.seen import check as seen_check
from campaigns.table.seen import odds
from campaigns.table.seen import table as seen_table
from campaigns.table.state import Table
from campaigns.table.turn import Turn
from campaigns.table.viewer import Viewer
from checks import forecast, tally
from checks.evolve import replay
from checks.refusals import Refusal
from tests.random_play import SHAPES, offered, offered_to_helpers, random_move
from tests.tabletop import Tabletop, encode

MOVES = 300
SNAPSHOT = TypeAdapter(Table)


def for_any_game(test):
    # A smaller seed is no simpler a game, so there is nothing to shrink.
    quick = settings(max_examples=15, deadline=None, derandomize=True, database=None, phases=[Phase.generate])
    return quick(given(seed=st.integers(0, 2**32))(test))


def game(seed, moves=MOVES):
    """Yields the tabletop, the command and its turn, each time that one is accepted."""
    top, rng = Tabletop(), Random(seed)
    for _ in range(moves):
        seat, fields = random_move(top.table, rng, [id for id in top.streams if id not in top.table.checks])
        try:
            command = parse(ANY_COMMAND, json.dumps(fields).encode())
            turn = top.act(lambda turn, command=command: decide(turn, command), seat)
        except Refusal:
            continue
        yield top, command, turn


def now_and_then(seed, every):
    return (top for n, (top, _, _) in enumerate(game(seed)) if n % every == seed % every)


def after(top, table, fields):
    """The table after the owner's command. The tabletop stays as it is."""
    turn = Turn(Viewer(table, table.owner), top.now, top.chance)
    decide(turn, parse(ANY_COMMAND, encode(**fields)))
    return turn.table


def cleared_to_roll(top, check):
    """A roll waits for the roller's other dice, and for a stance that fits."""
    table = top.table
    if check.status == "declared":
        for other in top.table.checks.values():
            if other.character == check.character and other.status in ("rolled", "kept"):
                table = finish(top, table, other.id)
        table = after(top, table, {"type": "set_stance", "character": check.character, "stance": None})
    return table


def finish(top, table, id):
    while table.checks[id].is_open:
        table = after(top, table, offered(table, table.checks[id], Random(0))[-1])
    return table


def test_random_play_gets_every_command_accepted():
    missing = set(SHAPES)
    for seed in range(60):
        if missing:
            missing -= {command.type for _, command, _ in game(seed)}
    assert missing == set()


@for_any_game
def test_the_log_and_a_snapshot_both_give_back_the_live_table(seed):
    folded, read = Table("campaign"), 0
    for top in now_and_then(seed, every=10):
        folded, read = reduce(evolve, top.events[read:], folded), len(top.events)
        assert folded == top.table
        assert SNAPSHOT.validate_json(SNAPSHOT.dump_json(top.table)) == top.table


@for_any_game
def test_a_check_replayed_from_its_own_stream_is_the_live_one(seed):
    for top, _, turn in game(seed):
        live = top.table.checks | ({turn.check.id: turn.check} if turn.subject else {})
        assert {id: top.replayed(id) for id in live} == live


@for_any_game
def test_every_accepted_command_is_recorded_and_leaves_trackers_and_tallies_in_bounds(seed):
    for top, _, turn in game(seed):
        assert turn.events
        for each in top.table.characters.values():
            assert min(each.strife, each.fatigue, each.void_points, each.most_void_points - each.void_points) >= 0
        if result := turn.subject and tally.result(turn.check):
            assert min(result.unspent, result.strife, result.bonus_successes or 0, result.shortfall or 0) >= 0


@for_any_game
def test_a_refused_command_changes_nothing(seed):
    rng = Random(seed)
    for top in now_and_then(seed, every=20):
        before = SNAPSHOT.dump_json(top.table)
        for _ in range(10):
            with suppress(Refusal):
                after(top, top.table, random_move(top.table, rng)[1])
        assert SNAPSHOT.dump_json(top.table) == before


@for_any_game
def test_every_open_check_can_be_finished(seed):
    for top in now_and_then(seed, every=8):
        for check in (each for each in top.table.checks.values() if each.is_open):
            assert finish(top, cleared_to_roll(top, check), check.id).checks[check.id].status == "resolved"


@for_any_game
def test_whatever_a_prompt_offers_is_accepted(seed):
    for top, _, turn in game(seed):
        if turn.subject and turn.check.is_open:
            table = cleared_to_roll(top, turn.check)
            check = table.checks[turn.check.id]
            for fields in [*offered(table, check, Random(seed)), *offered_to_helpers(table, check)]:
                assert after(top, table, fields).seq > table.seq


@for_any_game
def test_every_seat_can_look_at_the_table_and_finds_nothing_hidden_in_it(seed):
    for top in now_and_then(seed, every=15):
        for viewer in map(top.viewer, [None, *(seat.id for seat in top.table.seated)]):
            seen = repr([seen_table.table(viewer), *details(viewer)])
            assert [id for id in hidden_from(viewer) if f"'{id}'" in seen] == []


def hidden_from(viewer):
    """A private check may hold the id of an unknown NPC. Those who see the check get that id, and no name."""
    table, checks = viewer.table, [*viewer.table.checks.values(), *viewer.recalled.values()]
    named = {id for check in checks if viewer.sees_check(check) for id in check.cast}
    unknown = {id for id, character in table.characters.items() if not viewer.knows(character)}
    return (unknown | {check.id for check in checks if not viewer.sees_check(check)}) - named


def details(viewer):
    for character in seen_character.known(viewer):
        yield seen_character.character(viewer, character, with_stored=True)
    for check in filter(viewer.sees_check, viewer.table.checks.values()):
        yield odds.now(viewer, check), odds.with_help(viewer, check), forecast.as_rolled(check)


@for_any_game
def test_viewers_with_the_same_sight_of_a_check_get_the_same_view(seed):
    for top in now_and_then(seed, every=15):
        viewers, views = [Viewer(top.table, seat) for seat in (None, *top.table.seated)], {}
        for viewer, check in product(viewers, top.table.checks.values()):
            if viewer.sees_check(check):
                view = seen_check.check(viewer, check)
                assert views.setdefault((check.id, seen_check.sight(viewer, check)), view) == view


@for_any_game
def test_every_version_of_a_check_can_be_shown_and_a_hidden_tn_is_in_none(seed):
    *_, (top, _, _) = game(seed)
    for viewer in (top.gm.viewer, top.screen.viewer):
        for now in filter(viewer.sees_check, map(top.replayed, top.streams)):
            for version in range(1, now.version + 1):
                seen = seen_check.check(viewer, now, replay(top.streams[now.id], version))
                assert seen.version == version
                assert viewer.sees_tn(now) or (seen.tn, seen.result and seen.result.shortfall) == (None, None)
