"""Keys for links: signed ids, with a generation that revoking raises."""

from datetime import timedelta
from typing import Literal

from django.core.signing import BadSignature, Signer, TimestampSigner

from campaigns.table.state import Seat, Table

Purpose = Literal["invite", "screen", "seat", "public"]
SEAT_LINK_LIFE = timedelta(days=14)


def _sign(purpose: Purpose, *parts: object) -> str:
    signer = TimestampSigner if purpose == "seat" else Signer
    return signer(salt=purpose, sep=".").sign("~".join(map(str, parts)))


def unsign(purpose: Purpose, key: str) -> list[str] | None:
    """The parts that it was made from, the campaign first."""
    try:
        if purpose == "seat":
            return TimestampSigner(salt=purpose, sep=".").unsign(key, SEAT_LINK_LIFE).split("~")
        return Signer(salt=purpose, sep=".").unsign(key).split("~")
    except BadSignature:
        return None


def invite(table: Table) -> str:
    return _sign("invite", table.id, table.invite_generation)


def screen(table: Table) -> str:
    return _sign("screen", table.id, table.screen_generation)


def seat(table: Table, seat: Seat) -> str:
    return _sign("seat", table.id, seat.id, seat.generation, seat.claims)


def public(table: Table, check: str, generation: int) -> str:
    return _sign("public", table.id, check, generation)
