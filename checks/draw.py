"""Faces from a seed that the server promised and a nonce that the roller chose afterwards."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import count

from checks.dice import FACES, Face, Kind

# The largest multiple of 12 that fits in a word: anything above would favour the low faces.
FAIR_WORDS = 2**32 - 4


def commitment_to(seed: str) -> str:
    return sha256(f"seed:{seed}".encode()).hexdigest()


def draw(seed: str, nonce: str, kinds: Iterable[Kind]) -> list[Face]:
    words = _fair_words(seed, nonce)
    return [FACES[kind][next(words) % len(FACES[kind])] for kind in kinds]


def _fair_words(seed: str, nonce: str) -> Iterator[int]:
    words = (int.from_bytes(sha256(f"draw:{seed}:{nonce}:{i}".encode()).digest()[:4]) for i in count())
    return (word for word in words if word < FAIR_WORDS)
