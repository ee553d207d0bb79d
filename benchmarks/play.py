"""The checks that every benchmark plays: a helper, a distinction's reroll, explosions, and a spend."""

import json
import secrets
import string
import uuid
from functools import reduce
from itertools import accumulate
from random import Random

from checks import tally
from checks.evolve import begin, evolve
from checks.skills import RINGS

TRAIT = "Keen ear"
SKILLS = {"courtesy": 3, "games": 2, "melee": 2, "fitness": 1}
# Composure that never runs out, so that the script needs no second way through a check.
SHEET = {
    "rings": dict(zip(RINGS, (3, 2, 3, 2, 2), strict=True)),
    "skills": SKILLS,
    "traits": [{"name": TRAIT, "kind": "distinction"}, {"name": "Crowds", "kind": "anxiety"}],
    "composure": 10**6,
}
_letters = Random(0)
WORDS = ["lantern", "steward", *("".join(_letters.choices(string.ascii_lowercase, k=7)) for _ in range(5000))]
# A few words are common and most are rare, as in real text.
_RANKS = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def message(type, **fields):
    return json.dumps({"id": str(uuid.uuid4()), "type": type, **fields})


def intent(rng):
    return " ".join(rng.choices(WORDS, cum_weights=_RANKS, k=6))


def whole_check(characters, rng, **asked):
    """Yields a character and the command that their player sends, and is sent back the events that it made."""
    terms = {"character": rng.choice(characters), "skill": rng.choice(list(SKILLS)), "tn": rng.randint(1, 4)} | asked
    roller = terms["character"]
    helper = rng.choice([each for each in characters if each != roller])
    declared, *_ = yield roller, message("declare", ring=rng.choice(RINGS), intent=intent(rng), **terms)
    check = begin(declared)

    def step(type, by=roller, **fields):
        nonlocal check
        check = reduce(evolve, (yield by, message(type, check=check.id, **fields)), check)

    def best_first():
        waiting = check.dice_that_are("rolled")
        return [die.id for die in sorted(waiting, key=lambda die: (not die.shows("explosive"), not die.succeeds))]

    yield from step("assist", by=helper, character=helper, absorb=True)
    yield from step("apply_trait", character=roller, trait=TRAIT)
    yield from step("roll", nonce=secrets.token_hex(16))
    yield from step("reroll", dice=best_first()[-2:], source="distinction", nonce=secrets.token_hex(16))
    yield from step("keep", dice=best_first()[: check.rolled.keep_limit])
    while tally.unexploded(check):
        yield from step("explode", nonce=secrets.token_hex(16))
        yield from step("keep", dice=best_first())
    if tally.running_total(check).unspent:
        yield from step("spend", amount=1, text="Notice who is listening")
    yield from step("resolve")


def checks_without_end(characters, rng):
    while True:
        yield from whole_check(characters, rng)
