"""Several checks together: who wins a contest, and who acts first."""

from collections.abc import Iterable, Mapping
from typing import Literal

from checks.character import Character
from checks.sheet import CharacterKind
from checks.skills import Skill
from checks.tally import Result

ConflictKind = Literal["intrigue", "duel", "skirmish", "mass_battle"]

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


def initiative_order(
    values: Mapping[str, int], characters: Mapping[str, Character], arranged: Iterable[tuple[str, int]] = ()
) -> list[str]:
    """A GM's arrangement holds for those whose value is as it was then. The others go by their values."""
    order = [id for id, value in arranged if values.get(id) == value]

    def speed(id: str) -> tuple[int, int]:
        return values[id], -characters[id].sheet.honor

    for id in sorted((each for each in values if each not in order), key=speed, reverse=True):
        place = len(order)
        while place and speed(order[place - 1]) < speed(id):
            place -= 1
        order.insert(place, id)
    return order
