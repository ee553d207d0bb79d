"""Several checks together: who wins a contest, and who acts first."""

from collections.abc import Mapping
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


def initiative_order(values: Mapping[str, int], characters: Mapping[str, Character]) -> list[str]:
    return sorted(values, key=lambda id: (-values[id], characters[id].sheet.honor))
