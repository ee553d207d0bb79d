from campaigns.table import commands as table_commands
from campaigns.table.decide import COMMANDS
from campaigns.table.evolve import RECENT_CHECKS
from campaigns.table.state import CLOSED_ON_THE_TABLE
from checks import commands as check_commands
from checks.refusals import Forbidden, NotFound, Stale
from tests.tabletop import EVENING, Tabletop, refused


def test_every_command_that_has_a_name_is_decided():
    shapes = [each for module in (table_commands, check_commands) for each in vars(module).values()]
    commands = [each for each in shapes if isinstance(each, type) and issubclass(each, check_commands.Command)]
    assert {each for each in commands if not each.model_fields["type"].is_required()} == set(COMMANDS)


def test_a_reply_gives_the_version_and_an_older_one_is_refused():
    top = Tabletop()
    check = top.aiko().declare()
    assert top.player.send("roll", check=check, version=1) == {"check": check.id, "version": 2}
    with refused(kind=Stale):
        check.do("keep", dice=[1], version=1)


def test_a_version_counts_sealed_events_too():
    top = Tabletop()
    assert top.player.sees(top.aiko().declare(by=top.gm, tn=2, hidden_tn=True)).version == 2


def test_what_is_not_there_is_said_before_whose_it_is_and_that_before_the_rules():
    top = Tabletop()
    aiko = top.aiko()
    with refused(kind=NotFound):
        aiko.declare(private=True).do("resolve", top.friend)
    with refused(kind=Forbidden):
        aiko.declare().do("resolve", top.friend, version=99)


def test_the_shared_screen_only_watches():
    with refused("only watches", Forbidden):
        Tabletop().screen.create("Ghost")


def test_only_a_gm_makes_an_npc_or_hides_a_tn():
    top = Tabletop()
    with refused(kind=Forbidden):
        top.aiko(kind="minion")
    with refused(kind=Forbidden):
        top.aiko().declare(tn=1, hidden_tn=True)


def test_a_gm_acts_for_anyone_and_the_record_names_the_gm():
    top = Tabletop()
    rolled = top.aiko().declare().gm_does("roll").state.rolled
    assert (rolled.seat, rolled.at) == ("gm", EVENING)


def test_a_table_holds_only_open_recent_and_awaited_checks():
    top = Tabletop()
    aiko = top.aiko()
    aiko.play("r1 r1")
    waiting, answer = aiko.declare(), aiko.play("r1 r1", request=top.gm.send("request_check")["request"])
    top.let_time_pass()
    assert top.table.checks.keys() - set(top.table.recent) == {waiting.id, answer.id}
    top.gm.send("close_request", request=answer.request)
    for _ in range(CLOSED_ON_THE_TABLE):
        assert answer.id in top.table.checks
        top.gm.send(
            "close_request", request=aiko.play("r1 r1", request=top.gm.send("request_check")["request"]).request
        )
    assert len(top.table.checks) == RECENT_CHECKS + 1
