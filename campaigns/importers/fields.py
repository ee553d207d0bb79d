"""What the models of every format are made of, and how their errors are put to a player."""

from typing import Annotated, TypeVar

from pydantic import BaseModel, BeforeValidator, FailFast, Field, ValidationError

from checks import limits
from checks.sheet import Ranks, RingValue
from checks.values import Count

_Entry = TypeVar("_Entry")

_MOST_ENTRIES = 2000
_FAULTS = {
    "missing": "is missing",
    "int_type": "must be a whole number",
    "int_parsing": "must be a whole number",
    "int_from_float": "must be a whole number",
    "finite_number": "must be a whole number",
    "int_parsing_size": "is too large",
    "less_than_equal": "must be at most {le}",
    "greater_than_equal": "must be at least {ge}",
    "string_type": "must be text",
    "string_too_short": "is empty",
    "string_too_long": "is longer than {max_length} characters",
    "string_unicode": "holds a broken character",
    "too_long": "has more than {max_length} entries",
    "list_type": "must be a list",
    "dict_type": "must hold named values",
    "model_type": "must hold named values",
}


def _number_or_none(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("true or false is not a number")
    # A box that was cleared on the sheet is saved as null or as empty text.
    return None if value == "" else value


def _number_or_zero(value: object) -> object:
    number = _number_or_none(value)
    return 0 if number is None else number


RingNumber = Annotated[RingValue, BeforeValidator(_number_or_none)]
RanksNumber = Annotated[Ranks, BeforeValidator(_number_or_zero)]
Number = Annotated[Count, BeforeValidator(_number_or_zero)]
OptionalNumber = Annotated[Count | None, BeforeValidator(_number_or_none)]
Entries = Annotated[list[_Entry], FailFast(), Field(max_length=_MOST_ENTRIES)]
RanksByName = Annotated[dict[str, RanksNumber], Field(max_length=_MOST_ENTRIES)]


class Social(BaseModel):
    honor: Number = 0
    glory: Number = 0
    status: Number = 0


class Derived(BaseModel):
    composure: OptionalNumber = None
    endurance: OptionalNumber = None
    focus: OptionalNumber = None
    vigilance: OptionalNumber = None


def quoted(text: str) -> str:
    """Text from a file, made safe to show and to store."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[: limits.NAME_LENGTH])
    return f"“{shown.strip()}”"


def explain(error: ValidationError) -> str:
    first = error.errors()[0]
    place = quoted(".".join(str(step) for step in first["loc"]))
    if fault := _FAULTS.get(first["type"]):
        return f"In this file, {place} {fault.format(**first.get('ctx', {}))}."
    return f"In this file, {place} cannot be read: {first['msg'].removeprefix('Value error, ')}."
