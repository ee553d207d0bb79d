"""Bounds on one check and one character, well above real play."""

from checks.refusals import OverLimit

NAME_LENGTH = 80
LINE_LENGTH = 500
PROSE_LENGTH = 4000
NUMBER = 1_000_000

DICE = 100
HELPERS = 30
CHECK_EVENTS = 500
EFFECTS = 10
SPENDS = 30
NARRATIONS = 20

TRAITS = 50
ABILITIES = 50
STORED = 50


def require_room(held: int, limit: int, what: str) -> None:
    if held >= limit:
        raise OverLimit(f"The limit is {limit} {what}, and it has been reached.")
