"""The ways in which a request is turned down. Each message is for a player: the cause, and what to do."""

from typing import ClassVar


class Refusal(Exception):
    """Against the rules, or against the state of the table."""

    status: ClassVar[int] = 409
    code: ClassVar[str] = "against_the_rules"

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message

    def as_error(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message}


class Unauthenticated(Refusal):
    status, code = 401, "unauthenticated"


class Forbidden(Refusal):
    status, code = 403, "forbidden"


class NotFound(Refusal):
    status, code = 404, "not_found"


class Stale(Refusal):
    code = "stale"


class Reused(Refusal):
    code = "id_reused"


class OverLimit(Refusal):
    code = "over_limit"


class TooLarge(Refusal):
    status, code = 413, "too_large"


class Malformed(Refusal):
    status, code = 422, "malformed"


class TooFast(Refusal):
    status, code = 429, "too_fast"


class Unavailable(Refusal):
    status, code = 503, "unavailable"
