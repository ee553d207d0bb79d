"""The exact odds, with nothing remembered."""

import time
from itertools import product
from statistics import median

from benchmarks import rig
from checks import odds


async def measure():
    traits = (None, "distinction", "adversity")
    ordinary = [
        odds.Question(ring, skill, ring, tn, compromised, trait)
        for ring, skill, tn, compromised, trait in product(range(1, 6), range(4), (2, 4), (False, True), traits)
    ]
    largest = [
        odds.Question(ring, odds.MOST_DICE - ring, keep, tn, compromised, trait)
        for ring, keep, tn, compromised, trait in product((4, 6, 8, 10), (6, 12), (4, 9), (False, True), traits[1:])
    ]
    rows = []
    for name, questions in (("1 to 5 ring dice and 0 to 3 skill dice", ordinary), ("16 dice, with a reroll", largest)):
        times = [_cold(question) for question in questions]
        rows.append([name, len(times), median(times), max(times)])
    rig.report(["Odds, cold", "Pools", "Median, ms", "Slowest, ms"], *rows)


def _cold(question):
    times = []
    for _ in range(3):
        odds.chance.cache_clear()
        start = time.perf_counter()
        odds.chance(question)
        times.append(1000 * (time.perf_counter() - start))
    return median(times)
