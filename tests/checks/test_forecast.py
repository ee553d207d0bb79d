"""The odds, against every way of playing small pools through the real rules."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from math import prod

import pytest

from campaigns.table.decide import ANY_COMMAND, decide
from campaigns.table.parsing import parse
from campaigns.table.turn import Turn
from campaigns.table.viewer import Viewer
from checks import forecast, tally
from checks.dice import FACES, SYMBOLS, kind_of
from checks.odds import Question, chance
from checks.refusals import Refusal
from checks.steps.keep import extra_dice
from tests.tabletop import Tabletop, ability, effect, encode

# Faces that differ only in opportunities play alike here, so one stands for them all.
ALIKE = {
    face: next(other for other in faces if {*SYMBOLS[other], "opportunity"} == {*SYMBOLS[face], "opportunity"})
    for faces in FACES.values()
    for face in faces
}
CHANCES = {
    kind: {face: sides / len(faces) for face, sides in Counter(map(ALIKE.get, faces)).items()}
    for kind, faces in FACES.items()
}


class BestPlay:
    """Tries every keep and trait reroll. It learns which are legal from refusals, and the outcome from resolving."""

    def __init__(self, check):
        self.top, self.id, self.known = check.top, check.id, {}

    def after(self, table, type, **fields):
        turn = Turn(Viewer(table, table.seats["player"]), self.top.now, self.top.chance)
        try:
            decide(turn, parse(ANY_COMMAND, encode(type, check=self.id, **fields)))
        except Refusal:
            return None
        return turn.table

    def drawing(self, table, type, kinds, **fields):
        total = 0
        for faces in product(*(CHANCES[kind] for kind in kinds)):
            if not (drawn := self.after(table, type, faces=faces, **fields)):
                return None
            total += prod(CHANCES[kind_of(face)][face] for face in faces) * self.value(drawn)
        return total

    def value(self, table):
        check = table.checks[self.id]
        waiting = tuple(sorted(die.face for die in check.dice_that_are("rolled")))
        exploding = tuple(sorted(slot.kind for slot in extra_dice(check)))
        key = check.status, check.trait_reroll_made, waiting, exploding, tally.kept_symbols(check).successes
        if key not in self.known:
            self.known[key] = max(value for value in self.moves(table, check) if value is not None)
        return self.known[key]

    def moves(self, table, check):
        # Successes cannot be lost, so reaching the TN ends a chain of explosions.
        if check.chosen and tally.result(check).success:
            yield 1.0
        elif waiting := check.dice_that_are("rolled"):
            for dice in (dice for size in range(len(waiting) + 1) for dice in combinations(waiting, size)):
                ids, kinds = [die.id for die in dice], [kind_of(die.face) for die in dice]
                if kept := self.after(table, "keep", dice=ids):
                    yield self.value(kept)
                for trait in check.traits:
                    yield self.drawing(table, "reroll", kinds, dice=ids, source=trait.kind)
        elif extra := extra_dice(check):
            yield self.drawing(table, "explode", [slot.kind for slot in extra])
        else:
            yield float(self.after(table, "resolve").checks[self.id].resolved.success)


def question(check, seize=False):
    return forecast.before_the_roll(check.state, check.top.table.characters, seize)


def assert_odds_are_those_of_best_play(check, kinds, seize=False):
    played = BestPlay(check).drawing(check.top.table, "roll", kinds, seize=seize)
    assert chance(question(check, seize)) == pytest.approx(played, abs=1e-12)


@pytest.mark.parametrize("strife", [0, 99], ids=["composed", "compromised"])
@pytest.mark.parametrize("trait", [None, "Sharp eyes", "Limp"])
@pytest.mark.parametrize(("air", "ranks", "tn"), [(1, 0, 2), (1, 1, 2), (2, 0, 3)])
def test_the_odds_of_a_roller_alone(air, ranks, tn, trait, strife):
    check = Tabletop().aiko(air=air, skills={"courtesy": ranks}, strife=strife).declare(tn=tn)
    assert_odds_are_those_of_best_play(check.apply(trait) if trait else check, "r" * air + "s" * ranks)


@pytest.mark.parametrize(("trait", "strife"), [(None, 0), ("Sharp eyes", 0), ("Limp", 99)])
def test_the_odds_with_a_skilled_helper_and_a_die_to_drop(trait, strife):
    top = Tabletop()
    check = top.aiko(air=1, skills={"courtesy": 1}, strife=strife).declare(tn=3)
    check.helped_by(top.botan(skills={"courtesy": 1}), absorb=True)
    assert_odds_are_those_of_best_play(check.apply(trait) if trait else check, "rss")


def test_the_odds_of_seizing_the_moment_with_an_unskilled_helper():
    top = Tabletop()
    assert_odds_are_those_of_best_play(top.aiko(air=1).declare(tn=3).helped_by(top.botan()), "rrr", seize=True)


def test_the_odds_count_wounds_and_stored_effects():
    aiko = Tabletop().aiko(air=1).suffer("severely_wounded", "air")
    later = ability(effect("tn", -2), effect("ranks"), effect("keep_limit"), later=True)
    aiko.declare("fire").roll("r1 r1").keep(1).use(later).resolve()
    assert_odds_are_those_of_best_play(aiko.declare(tn=1), "rs")


def test_a_check_with_no_tn_has_no_odds():
    assert question(Tabletop().aiko().declare()) is None


@pytest.mark.parametrize(
    "unforeseeable",
    [effect("reroll"), effect("alter"), effect("add_kept", face="r5"), effect("negate", symbol="success")],
)
def test_an_ability_that_would_make_the_odds_wrong_removes_them(unforeseeable):
    assert question(Tabletop().aiko().declare(tn=1).use(ability(unforeseeable))) is None


def test_an_added_blank_removes_the_odds_only_if_a_distinction_could_reroll_it():
    check = Tabletop().aiko().declare(tn=1).use(ability(effect("add_rolled", face="r1")))
    assert question(check) == Question(2, 0, 2, 1)
    assert question(check.apply("Sharp eyes")) is None


def test_a_rolled_check_keeps_the_question_that_it_was_rolled_with():
    aiko = Tabletop().aiko(strife=9, skills={"courtesy": 1})
    check = aiko.declare(tn=2)
    before = question(check, seize=True)
    check.roll("r1 r1 r1 s1", seize=True).apply("Sharp eyes").reroll("distinction", [1], "r5")
    aiko.do("unmask")
    assert forecast.as_rolled(check.state) == before._replace(trait="distinction")
    assert forecast.as_rolled(replace(check.state, rolled=None)) is None


@pytest.mark.parametrize("source", ["A knack", "distinction"])
def test_altered_dice_have_no_odds_whatever_the_source_is_called(source):
    assert forecast.as_rolled(Tabletop().aiko().declare(tn=1).roll("r1 r1").alter(1, "r5", source).state) is None
