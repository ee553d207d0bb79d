"""Events as they are stored and sent: salted, digested and chained."""

import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from pydantic_core import to_json

from campaigns.table.events import read_body
from campaigns.table.viewer import Viewer
from checks.events.base import Event


class Head(NamedTuple):
    """The end of a log. An empty one has `seq` 0, and the campaign's id for a hash."""

    seq: int
    hash: str


def digest_of(salt: str, body: str) -> str:
    return sha256(f"body:{salt}:{body}".encode()).hexdigest()


def link(previous: str, seq: int, digest: str) -> str:
    return sha256(f"link:{previous}:{seq}:{digest}".encode()).hexdigest()


@dataclass
class Entry:
    seq: int
    salt: str
    body: str
    digest: str
    hash: str

    @cached_property
    def event(self) -> Event:
        return read_body(self.body)

    @property
    def head(self) -> Head:
        return Head(self.seq, self.hash)

    def as_json(self, viewer: Viewer) -> str:
        """Who may not see it still gets its place in the chain, so secrecy never looks like loss."""
        return self._open if viewer.is_gm or viewer.sees(self.event.audience) else self._sealed

    @cached_property
    def _sealed(self) -> str:
        return f'{{"seq":{self.seq},"digest":"{self.digest}","hash":"{self.hash}"}}'

    @cached_property
    def _open(self) -> str:
        return f'{self._sealed[:-1]},"salt":"{self.salt}","body":{to_json(self.body).decode()}}}'


def chained(head: Head, events: Iterable[Event]) -> Iterator[Entry]:
    for event in events:
        seq, salt, body = head.seq + 1, secrets.token_hex(16), event.model_dump_json()
        digest = digest_of(salt, body)
        entry = Entry(seq, salt, body, digest, link(head.hash, seq, digest))
        entry.event = event
        head = entry.head
        yield entry
