"""Seat tokens. Only their digests are stored."""

import secrets
from functools import lru_cache
from hashlib import sha256

from campaigns.models import Token
from campaigns.table.viewer import Identity


def _digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def issue(campaign: str, seat: str, generation: int = 0) -> str:
    token = secrets.token_urlsafe(32)
    Token.objects.create(digest=_digest(token), campaign_id=campaign, seat=seat, generation=generation)
    return token


def identify(campaign: str, token: str) -> Identity | None:
    try:
        found, identity = _stored(_digest(token))
    except Token.DoesNotExist:
        return None
    return identity if found == campaign else None


@lru_cache(maxsize=10_000)
def _stored(digest: str) -> tuple[str, Identity]:
    """Safe to remember: a row never changes, and it is the log that revokes it."""
    token = Token.objects.get(pk=digest)
    return token.campaign_id, Identity(token.seat, token.generation)
