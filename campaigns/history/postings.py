"""The index: for each term, a bit for each check.

Any mix of filters is then a few short reads and an AND, however rarely they coincide, and no query planner has a say.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from django.db.models import QuerySet

from campaigns.log.insert import insert
from campaigns.models import Posting

BLOCK = 8192
# Well under what either database takes as the parameters of one query.
_TERMS_A_QUERY = 5000
_OR_REPLACE = "ON CONFLICT (campaign_id, term, block) DO UPDATE SET bits = excluded.bits"

Row = tuple[str, bytes, int, bytes]


@dataclass(frozen=True)
class Numbers:
    """A set of checks' numbers, as the bits of each block."""

    blocks: Mapping[int, int]

    def __and__(self, other: "Numbers") -> "Numbers":
        return Numbers({block: bits & other.blocks.get(block, 0) for block, bits in self.blocks.items()})

    def __or__(self, other: "Numbers") -> "Numbers":
        return _union([*self.blocks.items(), *other.blocks.items()])

    def __len__(self) -> int:
        return sum(bits.bit_count() for bits in self.blocks.values())

    def __iter__(self) -> Iterator[int]:
        for block, bits in sorted(self.blocks.items()):
            while bits:
                lowest = bits & -bits
                yield block * BLOCK + lowest.bit_length() - 1
                bits ^= lowest

    def __reversed__(self) -> Iterator[int]:
        for block, bits in sorted(self.blocks.items(), reverse=True):
            while bits:
                highest = bits.bit_length() - 1
                yield block * BLOCK + highest
                bits ^= 1 << highest

    def below(self, number: int) -> "Numbers":
        return Numbers({block: bits & _below(number, block) for block, bits in self.blocks.items()})

    def starting_at(self, number: int) -> "Numbers":
        return Numbers({block: bits & ~_below(number, block) for block, bits in self.blocks.items()})


def _below(number: int, block: int) -> int:
    place = number - block * BLOCK
    return -1 if place >= BLOCK else (1 << max(place, 0)) - 1


def _union(blocks: Iterable[tuple[int, int]]) -> Numbers:
    merged: defaultdict[int, int] = defaultdict(int)
    for block, bits in blocks:
        merged[block] |= bits
    return Numbers(merged)


def _found(rows: QuerySet[Posting]) -> Numbers:
    return _union((block, int.from_bytes(bits)) for block, bits in rows.values_list("block", "bits"))


def any_of(campaign: str, terms: Collection[bytes]) -> Numbers:
    return _found(Posting.objects.filter(campaign_id=campaign, term__in=terms))


def starting_with(campaign: str, prefix: bytes) -> Numbers:
    # No byte of UTF-8 is 0xff.
    return _found(Posting.objects.filter(campaign_id=campaign, term__gte=prefix, term__lt=prefix + b"\xff"))


def flipped(campaign: str, changes: Mapping[int, set[bytes]]) -> list[Row]:
    """The rows to store, given the terms that each check has gained or lost."""
    flips: defaultdict[tuple[int, bytes], int] = defaultdict(int)
    for number, terms in changes.items():
        block, place = divmod(number, BLOCK)
        for term in terms:
            flips[block, term] |= 1 << place
    for block, keys in groupby(sorted(flips), key=lambda key: key[0]):
        for term, stored in _stored(campaign, block, [term for _, term in keys]):
            flips[block, term] ^= stored
    return [
        (campaign, term, block, bits.to_bytes((bits.bit_length() + 7) // 8)) for (block, term), bits in flips.items()
    ]


def store(rows: list[Row]) -> None:
    insert(Posting, ("campaign_id", "term", "block", "bits"), rows, _OR_REPLACE)


def _stored(campaign: str, block: int, terms: list[bytes]) -> Iterator[tuple[bytes, int]]:
    for start in range(0, len(terms), _TERMS_A_QUERY):
        rows = Posting.objects.filter(campaign_id=campaign, block=block, term__in=terms[start : start + _TERMS_A_QUERY])
        yield from ((bytes(term), int.from_bytes(bits)) for term, bits in rows.values_list("term", "bits"))
