import random
from collections import Counter

import pytest

from campaigns.history import fairness


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"), [(11.070, 5, 0.05), (20.515, 5, 0.001), (19.675, 11, 0.05), (0, 11, 1)]
)
def test_the_tail_agrees_with_the_chi_squared_tables(statistic, freedom, tail):
    assert fairness._tail(statistic, freedom) == pytest.approx(tail, rel=0.001)


def test_fair_dice_are_called_unusual_about_one_time_in_twenty():
    rng = random.Random(5)
    rolls = [Counter(rng.choices(range(12), k=120)) for _ in range(2000)]
    unusual = sum(not fairness.sentence([roll[face] for face in range(12)]).startswith("Nothing") for roll in rolls)
    assert 70 < unusual < 130


@pytest.mark.parametrize(
    ("counts", "opening"),
    [
        ([29, 0, 0, 0, 0, 0], "Too few to judge"),
        ([10] * 6, "Nothing unusual"),
        ([20, 8, 8, 8, 8, 8], "Somewhat unusual: fair dice come out this uneven about 1 time in 29."),
        ([100_000, 0, 0, 0, 0, 0], "Very unusual"),
    ],
)
def test_the_sentence_claims_no_more_than_the_counts_show(counts, opening):
    assert fairness.sentence(counts).startswith(opening)
