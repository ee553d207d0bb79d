from concurrent.futures import ThreadPoolExecutor, wait

import pytest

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


class Traffic(pace._Traffic):
    """On a clock of its own, which stands in for `time` and for the calm: commands, with a lull after each."""

    def __init__(self, command, lull):
        super().__init__()
        self._calm, self.now, self.command, self.period = self, 1.0, command, command + lull

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds

    def remaining(self):
        return self.command - self.now % self.period

    def wait(self, timeout):
        calm = self.remaining() <= timeout
        self.sleep(min(self.remaining(), timeout) + 1e-9)
        return calm


@pytest.mark.parametrize(
    ("command", "lull", "share"), [(5, 0, 0.25), (0.02, 0.001, 0.25), (0.003, 0.001, 0.25), (0.005, 0.015, 0.65)]
)
def test_long_work_has_the_lulls_or_a_quarter_of_the_time_whichever_is_more(monkeypatch, command, lull, share):
    monkeypatch.setattr(pace, "time", traffic := Traffic(command, lull))
    for _ in range(10_000):
        if traffic.remaining() > 0:
            traffic.let_pass()
        traffic.sleep(0.0001)
    assert 1 / (traffic.now - 1) == pytest.approx(share, abs=0.03)
