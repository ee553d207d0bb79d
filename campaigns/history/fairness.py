"""Whether the faces that came up are unusual for fair dice, by Pearson's chi-squared test."""

from collections.abc import Sequence
from math import erfc, exp, pi, sqrt

# With fewer rolls than this for each face, the test is not to be trusted.
LEAST_A_FACE = 5


def as_uneven(counts: Sequence[int]) -> float | None:
    """How often a fair die strays at least this far from even counts. None if there are too few to say."""
    expected = sum(counts) / len(counts)
    if expected < LEAST_A_FACE:
        return None
    return _tail(sum((count - expected) ** 2 for count in counts) / expected, len(counts) - 1)


def _tail(statistic: float, freedom: int) -> float:
    """The closed form for odd degrees of freedom, which a die with an even number of sides has."""
    tail, step = erfc(sqrt(statistic / 2)), sqrt(2 * statistic / pi) * exp(-statistic / 2)
    for odd in range(3, freedom + 1, 2):
        tail += step
        step *= statistic / odd
    return min(1.0, tail)


def sentence(counts: Sequence[int]) -> str:
    chance = as_uneven(counts)
    if chance is None:
        return f"Too few to judge: that takes {LEAST_A_FACE * len(counts)} dice, and there are {sum(counts)}."
    if chance >= 0.05:
        return f"Nothing unusual: fair dice come out at least this uneven about {min(chance, 0.99):.0%} of the time."
    if chance >= 0.001:
        return (
            f"Somewhat unusual: fair dice come out this uneven about 1 time in {1 / chance:.0f}. "
            "Look at enough characters and sessions, and some will be like this by chance."
        )
    return "Very unusual: fair dice come out this uneven less than 1 time in 1,000. Have the record verified."
