"""What commands and events are made of."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, TypeAdapter

from checks import limits


class Value(BaseModel):
    # A misspelt `private` must not pass for a public check, so unknown fields are refused.
    model_config = ConfigDict(frozen=True, extra="forbid")


V = TypeVar("V", bound=Value)


def _storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("text cannot hold a NUL character")
    return text


def _text(shortest: int, longest: int) -> StringConstraints:
    return StringConstraints(strip_whitespace=True, min_length=shortest, max_length=longest)


Id = Annotated[str, _text(1, 64), AfterValidator(_storable)]
Name = Annotated[str, _text(1, limits.NAME_LENGTH), AfterValidator(_storable)]
Line = Annotated[str, _text(0, limits.LINE_LENGTH), AfterValidator(_storable)]
Prose = Annotated[str, _text(1, limits.PROSE_LENGTH), AfterValidator(_storable)]

Count = Annotated[int, Field(ge=0, le=limits.NUMBER)]
Change = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]


def one_of(kinds: Iterable[type[V]]) -> TypeAdapter[V]:
    """Reads whichever of `kinds` a message's `type` names."""
    union: Any = Annotated[reduce(or_, kinds), Field(discriminator="type")]
    return TypeAdapter(union)
