from checks.refusals import Malformed
from tests.tabletop import Tabletop, refused


def rolled(faces, **sheet):
    return Tabletop().aiko(**sheet).declare(tn=1).roll(faces)


def test_one_effect_picks_a_die_once_and_a_later_one_may_pick_it_again():
    check = rolled("r1 r1").reroll("Luck", [1], "r2")
    with refused("picked for this already"):
        check.reroll("Luck", [1], "r5")
    with refused("named twice", Malformed):
        check.reroll("Fate", [1, 1], "r5 r5")
    assert check.reroll("Fate", [1], "r5").faces == "r5 r1"


def test_an_effect_needs_a_die_that_is_there():
    with refused("Choose a die"):
        rolled("r1 r1").reroll("Luck", [], "")
    with refused("out of play"):
        rolled("r1 r1").alter(3, "r5")


def test_an_altered_die_keeps_its_kind_and_is_still_only_rolled():
    check = rolled("r1 r1")
    with refused("ring die"):
        check.alter(1, "s12")
    assert check.alter(1, "r5").keep(2).result.successes == 0


def test_an_added_rolled_die_takes_the_next_number_and_leaves_the_limit():
    check = rolled("r1 r1").add("s8")
    assert (check.dice[2].id, check.dice[2].status, check.keep_limit) == (3, "rolled", 2)


def test_a_canceled_rolled_die_can_be_neither_kept_nor_rerolled():
    check = rolled("r5 r1").cancel(1)
    with refused("waiting to be kept"):
        check.keep(1)
    with refused("out of play"):
        check.reroll("Luck", [1], "r5")


def test_with_every_die_canceled_the_check_can_still_end():
    assert rolled("r5 r5").cancel(1).cancel(2).keep().resolve().outcome == (False, 0, 1)


def test_dice_cannot_change_before_the_roll():
    check = Tabletop().aiko().declare()
    for step in (lambda: check.add("r5"), lambda: check.cancel(1), lambda: check.reroll("Luck", [1], "r5")):
        with refused("not been rolled"):
            step()


def test_a_kept_die_cannot_be_added_before_the_keep():
    with refused("none is kept"):
        rolled("r1 r1").add("r5", kept=True)


def test_after_the_keep_only_kept_dice_change_and_none_is_rerolled():
    check = rolled("r1 r1").keep(1)
    for step in (lambda: check.alter(2, "r5"), lambda: check.add("r5"), lambda: check.reroll("Luck", [1], "r5")):
        with refused():
            step()
    assert check.alter(1, "r5").result.successes == 1


def test_an_added_kept_die_is_outside_the_limit_and_explodes():
    check = rolled("r5 r5").keep_all().add("s12", kept=True).explode("s8").keep(4)
    assert check.result.successes == 4


def test_a_canceled_kept_die_does_not_explode_and_nothing_takes_its_place():
    check = rolled("r6 r5").keep(1).cancel(1)
    with refused("No dice are waiting"):
        check.keep(2)
    assert check.resolve().result.successes == 0


def test_a_compromised_roller_gets_no_strife_into_the_kept_dice_by_adding_or_altering():
    check = rolled("r1 r1", strife=9).add("r4").alter(2, "r6").keep(1)
    for step in (lambda: check.add("r2", kept=True), lambda: check.alter(1, "r4", by=check.top.gm)):
        with refused("Compromised"):
            step()


def test_the_first_explosion_or_spend_locks_the_dice():
    for check in (rolled("r6 r1").keep_all().explode("r1"), rolled("r3 r1").keep_all().spend("read")):
        with refused("cannot change"):
            check.alter(2, "r5")
        with refused("cannot change"):
            check.cancel(1)
        with refused("cannot change"):
            check.add("r5", kept=True)


def test_a_reserved_die_leaves_the_check_and_waits_on_the_character():
    check = rolled("r6 r1").do("reserve_dice", dice=[1], source="Channeling")
    with refused("waiting to be kept"):
        check.keep(1)
    check.keep(2).resolve().roller.play("r1 r1")
    assert (check.dice[0].status, len(check.roller.stored)) == ("reserved", 1)


def test_a_recalled_die_takes_the_place_of_one_of_its_kind():
    aiko = rolled("r6 r1").do("reserve_dice", dice=[1], source="Channeling").keep(2).resolve().roller
    check = aiko.declare().do("recall_dice", stored=[aiko.stored[0].id]).roll("r3")
    assert (check.faces, check.keep_limit, aiko.stored) == ("r3 r6", 2, ())


def test_a_die_is_recalled_once_and_before_the_roll():
    aiko = rolled("r6 r1").do("reserve_dice", dice=[1], source="Channeling").keep(2).resolve().roller
    check, die = aiko.declare(), aiko.stored[0].id
    with refused("no such reserved die"):
        check.do("recall_dice", stored=[die, die])
    with refused("cannot bring back"):
        check.roll("r1 r1").do("recall_dice", stored=[die])
