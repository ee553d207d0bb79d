"""What a step is given: the state so far, chance, and a way to record what happens."""

from collections.abc import Mapping
from typing import Protocol

from checks.character import Character
from checks.check import Check, Status
from checks.events.base import Event
from checks.events.character import Standing, Tracked
from checks.opportunities import Option
from checks.refusals import Refusal

_PAST: dict[Status, str] = {
    "declared": "The dice have not been rolled yet.",
    "rolled": "The dice are rolled, and none is kept yet.",
    "kept": "Dice have already been kept.",
    "resolved": "This check is already resolved.",
    "withdrawn": "This check was withdrawn.",
}


class Chance(Protocol):
    """All that is random comes in through here."""

    def id(self) -> str: ...
    def nonce(self) -> str: ...
    def commit(self) -> str:
        """Picks a fresh seed, keeps it, and returns the commitment to it."""

    def seed(self, commitment: str) -> str: ...


class Play(Protocol):
    """One command in the making. What it shows includes each event recorded so far."""

    chance: Chance

    @property
    def check(self) -> Check: ...
    @property
    def roller(self) -> Character: ...
    @property
    def characters(self) -> Mapping[str, Character]: ...
    @property
    def checks(self) -> Mapping[str, Check]: ...
    @property
    def options(self) -> Mapping[str, Option]: ...
    @property
    def entered_dice(self) -> bool: ...
    @property
    def by_gm(self) -> bool: ...
    @property
    def by_roller(self) -> bool: ...

    def record(self, event: Event) -> None: ...


def require(check: Check, *statuses: Status, to: str) -> None:
    if check.status not in statuses:
        raise Refusal(f"{_PAST[check.status]} You cannot {to} now.")


def track(
    play: Play,
    id: str,
    reason: str,
    cause: str | None = None,
    *,
    strife: int = 0,
    fatigue: int = 0,
    void_points: int = 0,
    even_if_unchanged: bool = False,
) -> None:
    """Changes trackers, each within its bounds, and records only what really changed."""
    character = play.characters[id]
    strife, fatigue = max(strife, -character.strife), max(fatigue, -character.fatigue)
    void_points = min(max(character.void_points + void_points, 0), character.most_void_points) - character.void_points
    if strife or fatigue or void_points or even_if_unchanged:
        after = Standing(
            strife=character.strife + strife,
            fatigue=character.fatigue + fatigue,
            void_points=character.void_points + void_points,
            composure=character.composure,
        )
        play.record(
            Tracked(
                character=id,
                cause=cause,
                reason=reason,
                strife=strife,
                fatigue=fatigue,
                void_points=void_points,
                after=after,
            )
        )


def pay_void(play: Play, points: int, reason: str) -> None:
    roller = play.roller
    if roller.void_points < points:
        raise Refusal(f"{reason} costs {points} Void, and {roller.name} has {roller.void_points}.")
    track(play, roller.id, reason, play.check.id, void_points=-points)
