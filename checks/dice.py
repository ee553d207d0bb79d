"""The two dice and their faces."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, cast

Kind = Literal["r", "s"]
Face = Literal["r1", "r2", "r3", "r4", "r5", "r6", "s1", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11", "s12"]  # fmt: skip  # noqa: E501
Symbol = Literal["success", "explosive", "opportunity", "strife"]
DieStatus = Literal["rolled", "kept", "dropped", "reserved"]

KIND_NAMES: dict[Kind, str] = {"r": "ring", "s": "skill"}
_LETTERS: dict[str, Symbol] = {"S": "success", "E": "explosive", "O": "opportunity", "T": "strife"}
_SIDES: dict[Kind, list[str]] = {
    "r": ["", "OT", "O", "ST", "S", "ET"],
    "s": ["", "", "O", "O", "O", "ST", "ST", "S", "S", "SO", "ET", "E"],
}

FACES: dict[Kind, tuple[Face, ...]] = {
    kind: tuple(cast(Face, f"{kind}{number}") for number in range(1, len(sides) + 1)) for kind, sides in _SIDES.items()
}
SYMBOLS: dict[Face, tuple[Symbol, ...]] = {
    face: tuple(_LETTERS[letter] for letter in letters)
    for kind, sides in _SIDES.items()
    for face, letters in zip(FACES[kind], sides, strict=True)
}


def kind_of(face: Face) -> Kind:
    return cast(Kind, face[0])


def describe(face: Face) -> str:
    return " and ".join(SYMBOLS[face]).replace("explosive", "explosive success") or "blank"


def numbered(ids: Iterable[int]) -> str:
    *others, last = map(str, ids)
    return f"dice {', '.join(others)} and {last}" if others else f"die {last}"


@dataclass(frozen=True, slots=True)
class Die:
    id: int
    face: Face
    status: DieStatus = "rolled"
    parent: int | None = None

    def shows(self, symbol: Symbol) -> bool:
        return symbol in SYMBOLS[self.face]

    @property
    def succeeds(self) -> bool:
        return self.shows("success") or self.shows("explosive")


def beside_parents(dice: Sequence[Die]) -> list[Die]:
    """Each extra die straight after the die that earned it."""
    first: dict[int, int] = {}
    for die in dice:
        first[die.id] = first[die.parent] if die.parent else die.id
    return sorted(dice, key=lambda die: first[die.id])


class Symbols(NamedTuple):
    success: int
    explosive: int
    opportunity: int
    strife: int

    @property
    def successes(self) -> int:
        return self.success + self.explosive


def count(faces: Iterable[Face]) -> Symbols:
    shown = [symbol for face in faces for symbol in SYMBOLS[face]]
    return Symbols(shown.count("success"), shown.count("explosive"), shown.count("opportunity"), shown.count("strife"))
