"""Views of checks, characters and odds."""

from dataclasses import asdict

from campaigns.table.seen import character as seen_character
from campaigns.table.seen import odds
from checks.odds import Question
from tests.tabletop import Tabletop, ability, effect


def test_before_the_roll_the_tn_and_the_limit_are_previews():
    top = Tabletop()
    check = top.aiko().declare(tn=2).helped_by(top.botan())
    check.roller.suffer("lightly_wounded", "air")
    seen = top.screen.sees(check)
    assert (seen.tn, seen.keep_limit, seen.ring_dice, seen.approach) == (3, 3, 3, "Trick")


def test_a_hidden_tn_shows_players_only_success_and_only_once_resolved():
    top = Tabletop()
    check = top.aiko().declare(by=top.gm, tn=1, hidden_tn=True).roll("r5 r5").keep_all()
    assert (top.player.sees(check).result.success, check.result.success) == (None, True)
    seen = top.player.sees(check.resolve())
    assert (seen.tn, seen.base_tn, seen.result.bonus_successes, seen.result.shortfall) == (None,) * 4
    assert seen.result.success


def test_a_replay_follows_what_may_be_seen_now():
    top = Tabletop()
    check = top.aiko().declare(by=top.gm, tn=4, hidden_tn=True).roll("r5 r1").keep(1).resolve()
    assert top.player.sees(check, at=3).tn is None
    then = top.player.sees(check.gm_does("reveal"), at=3)
    assert (then.tn, then.status, [die.status for die in then.dice]) == (4, "rolled", ["rolled"] * 2)


def test_a_replay_shows_the_keep_limit_as_it_grew():
    top = Tabletop()
    check = top.aiko().declare().helped_by(top.botan()).roll("r1 r1 r1 r1", seize=True)
    assert [top.gm.sees(check, at).keep_limit for at in (1, 2, 3)] == [2, 3, 4]


def test_a_check_shows_how_its_tn_and_bonus_came_about():
    aiko = Tabletop().aiko().suffer("dazed").do("set_stance", stance="fire")
    check = aiko.declare("fire", tn=1, action="attack").use(ability(effect("tn", -1))).roll("r4 r4").keep_all()
    assert [(each.source, each.amount) for each in check.tn_modifiers] == [("Dazed", 2), ("Technique", -1)]
    assert [(each.source, each.amount) for each in check.result.bonus_sources] == [("Fire stance", 2)]


def test_an_npcs_check_shows_its_dice_and_nothing_of_its_sheet():
    top = Tabletop()
    check = top.bandit().suffer("lightly_wounded", "air").declare(tn=1).apply("Heights").roll("r4 r4")
    assert top.player.sees(check).standing is None
    seen = top.player.sees(check.keep_all().resolve())
    assert (seen.name, seen.keep_limit, len(seen.dice), seen.changes) == ("Bandit", 2, 2, [])
    assert (seen.traits[0].name, seen.tn_modifiers[0].source) == (None, "Circumstances")


def test_an_attack_on_a_target_in_earth_stance_carries_a_reminder():
    top = Tabletop()
    aiko, botan = top.aiko(), top.botan().do("set_stance", stance="earth")
    reminded = [aiko.declare(action=action, target=botan).target_in_earth_stance for action in ("attack", "support")]
    assert reminded == [True, False]


def test_a_known_npc_is_a_name_and_a_stance():
    top = Tabletop()
    bandit = top.bandit(shown=True).do("set_stance", stance="air")
    seen = seen_character.character(top.player.viewer, top.table.characters[bandit.id])
    assert asdict(seen) == {"id": bandit.id, "name": "Bandit", "stance": "air"}


def test_what_a_private_check_stored_shows_only_to_those_who_see_the_check():
    top = Tabletop()
    aiko = top.aiko()
    aiko.declare(private=True).roll("r1 r1").keep(1).use(ability(effect("tn", -1), later=True)).resolve()
    check, character = aiko.declare(tn=3), top.table.characters[aiko.id]
    for person, stored, tn in ((top.player, 1, 2), (top.friend, 0, 3)):
        assert len(seen_character.character(person.viewer, character, with_stored=True).stored) == stored
        assert person.sees(check).tn == tn


def test_players_get_no_odds_for_a_hidden_tn_or_an_npc():
    top = Tabletop()
    for check in (top.aiko().declare(by=top.gm, tn=2, hidden_tn=True), top.bandit().declare(tn=2)):
        assert odds.now(top.player.viewer, check.state) is None
        assert odds.now(top.gm.viewer, check.state) == Question(2, 0, 2, 2)


def test_a_would_be_helper_sees_what_their_help_is_worth():
    top = Tabletop()
    botan, check = top.botan(skills={"courtesy": 1}), top.aiko().declare(tn=2)
    assert odds.with_help(top.friend.viewer, check.state) == {botan.id: Question(2, 1, 3, 2)}
