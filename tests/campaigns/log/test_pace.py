from concurrent.futures import ThreadPoolExecutor, wait

from campaigns.log import pace


def test_long_work_stops_while_a_command_is_under_way(monkeypatch):
    monkeypatch.setattr(pace, "WAIT_SECONDS", 60)
    monkeypatch.setattr(pace, "_traffic", pace._Traffic())
    with ThreadPoolExecutor() as thread:
        with pace.right_of_way():
            work = thread.submit(list, pace.giving_way(range(3)))
            assert wait([work], timeout=0.1).not_done
        assert work.result(timeout=10) == [0, 1, 2]


def test_commands_that_never_let_up_do_not_starve_it():
    with pace.right_of_way():
        assert sum(pace.giving_way(range(10_000))) == sum(range(10_000))
