"""Reads what a client sent, or says what is wrong with it."""

from typing import TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from campaigns.table import limits
from checks.refusals import Malformed, TooLarge

T = TypeVar("T")


def require_small(message: bytes) -> None:
    if len(message) > limits.COMMAND_BYTES:
        raise TooLarge(f"A message can be at most {limits.COMMAND_BYTES // 1024} KB.")


def parse(shape: TypeAdapter[T], message: bytes) -> T:
    require_small(message)
    try:
        return shape.validate_json(message, strict=True)
    except ValidationError as error:
        raise malformed(error.errors()) from None


def malformed(errors: list[ErrorDetails]) -> Malformed:
    # Of a union's complaints, the deepest is about the shape that was meant.
    error = max(errors, key=lambda each: len(each["loc"]))
    if error["type"] in ("union_tag_invalid", "union_tag_not_found"):
        return Malformed("That is not a command. Check its type.")
    field = next((part for part in reversed(error["loc"]) if isinstance(part, str) and part.isidentifier()), "message")
    return Malformed(f"{field.replace('_', ' ').capitalize()}: {error['msg'].removeprefix('Value error, ')}.")
