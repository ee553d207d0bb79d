"""Several checks together: who wins a contest, and who acts first."""

from collections.abc import Mapping, Sequence
from typing import Literal

from checks.character import Character
from checks.sheet import CharacterKind
from checks.skills import Skill
from checks.tally import Result
from checks.values import Value

ConflictKind = Literal["intrigue", "duel", "skirmish", "mass_battle"]
# The lowest acts first.
Rank = tuple[int, ...]

INITIATIVE_TN = 1
INITIATIVE_SKILL: dict[ConflictKind, Skill] = {
    "intrigue": "sentiment",
    "duel": "meditation",
    "skirmish": "tactics",
    "mass_battle": "command",
}
_STANDING: dict[CharacterKind, int] = {"pc": 2, "adversary": 1, "minion": 0}


def places(results: Mapping[str, Result], characters: Mapping[str, Character]) -> dict[str, int]:
    """Each character's place, from 1. Those who are still tied share one."""
    scores = {id: (*_merit(result), _STANDING[characters[id].kind]) for id, result in results.items()}
    return {id: 1 + sum(other > score for other in scores.values()) for id, score in scores.items()}


def _merit(result: Result) -> tuple[bool, int]:
    if result.success is None:
        return True, result.successes
    return result.success, (result.bonus_successes or 0) - (result.shortfall or 0)


def initiative_base(character: Character, surprised: bool) -> int:
    return character.vigilance if surprised else character.focus


def initiative(base: int, result: Result | None) -> int:
    return base + 1 + (result.bonus_successes or 0) if result and result.success else base


class Move(Value):
    """Where a GM put a combatant. It holds while their initiative is `value`."""

    value: int
    rank: Rank


def initiative_ranks(
    values: Mapping[str, int], characters: Mapping[str, Character], moves: Mapping[str, Move]
) -> dict[str, Rank]:
    """In the order of turns. Each rank is the combatant's own, so nobody's roll reorders two others."""
    ranks = {
        id: moves[id].rank if id in moves and moves[id].value == values[id] else (-values[id], each.sheet.honor, age)
        for age, (id, each) in enumerate(characters.items())
        if id in values
    }
    return dict(sorted(ranks.items(), key=lambda item: item[1]))


def rank_at(place: int, others: Sequence[Rank], when: int) -> Rank:
    """Straight after the rank before it, and so ahead of any that was put there at an earlier `when`."""
    ahead = others[: place - 1]
    return (*ahead[-1], -when) if ahead else (others[0][0] - 1, -when)
