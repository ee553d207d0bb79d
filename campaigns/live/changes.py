"""Which regions of the table page to paint again. Naming too many costs time; naming too few leaves a page stale."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from campaigns.table.state import Table
from campaigns.table.viewer import Viewer
from checks.character import Character
from checks.check import Check


class Changes(NamedTuple):
    checks: Iterable[str]
    characters: Iterable[str]
    requests: Iterable[str]
    # The heading and the seats.
    surround: bool = False
    dock: bool = False
    # The seats that act for a character who was added or remade. Their dock, and any card, may have changed.
    holders: Collection[str] = ()

    @classmethod
    def everything(cls, table: Table) -> "Changes":
        return cls(table.checks, table.characters, table.posted, surround=True, dock=True)

    @classmethod
    def between(cls, before: Table, table: Table) -> "Changes":
        characters, checks = _replaced(before.characters, table.characters), _replaced(before.checks, table.checks)
        if _setting(before) != _setting(table) or _renamed(before, table):
            tiles = characters if _gms(before) == _gms(table) else table.characters
            return cls({*checks, *table.checks}, tiles, before.posted | table.posted, surround=True, dock=True)
        remade = {id for id in characters if _part(before.characters.get(id)) != _part(table.characters[id])}
        return cls(
            _checks(before, table, checks, characters, remade),
            characters,
            _requests(before, table, checks, characters),
            surround=bool(remade) or _surround(before) != _surround(table),
            holders=_holders(before, table, remade) if remade else (),
        )

    def as_for(self, viewer: Viewer) -> "Changes":
        if not (viewer.seat and viewer.seat.id in self.holders):
            return self
        table = viewer.table
        return self._replace(checks={*self.checks, *table.checks}, requests={*self.requests, *table.posted}, dock=True)


def _replaced(before: Mapping[str, object], after: Mapping[str, object]) -> set[str]:
    """State is immutable, so what has not changed is the very same object."""
    if before is after:
        return set()
    return {id for id, each in after.items() if before.get(id) is not each} | (before.keys() - after.keys())


def _setting(table: Table) -> object:
    """What any card may depend on."""
    return table.entered_dice, table.options, table.scenes, _gms(table)


def _renamed(before: Table, table: Table) -> bool:
    return any(seat.name != table.seats[id].name for id, seat in before.seats.items())


def _surround(table: Table) -> object:
    return table.name, table.session, table.seats


def _part(character: Character | None) -> object:
    """What a finished card may depend on."""
    return character and (character.sheet, character.controller, character.shown, character.closed, character.retired)


def _holders(before: Table, table: Table, characters: set[str]) -> list[str]:
    versions = (each.characters[id] for each in (before, table) for id in characters if id in each.characters)
    return _gms(table) + [each.controller for each in versions if each.controller]


def _gms(table: Table) -> list[str]:
    return [seat.id for seat in table.seats.values() if seat.is_gm]


def _checks(before: Table, table: Table, checks: set[str], characters: set[str], remade: set[str]) -> set[str]:
    # A roller must finish one check before rolling another.
    rollers = {(table.checks.get(id) or before.checks[id]).character for id in checks}
    # Until its dice are rolled, even a withdrawn check shows what the sheets would make of them.
    following = (each for each in table.checks.values() if each.is_open or not each.rolled)
    return {
        *checks,
        *(each.id for each in following if each.character in rollers or not characters.isdisjoint(each.cast)),
        *(each.id for each in table.checks.values() if remade and not remade.isdisjoint(each.cast)),
        *{*before.recent} ^ {*table.recent},
    }


def _requests(before: Table, table: Table, checks: set[str], characters: set[str]) -> set[str]:
    ranked = {id for id in checks if _outcome(before.checks.get(id)) != _outcome(table.checks.get(id))}
    moved = {id for id in characters if _bearing(before.characters.get(id)) != _bearing(table.characters[id])}
    fought = _replaced(before.conflicts, table.conflicts)
    return {
        *_replaced(before.posted, table.posted),
        *(conflict.request for conflict in table.conflicts.values() if conflict.scene in fought),
        *(
            id
            for id, request in table.posted.items()
            if not ranked.isdisjoint((*request.answers.values(), request.terms.resists))
            or not moved.isdisjoint(request.terms.characters)
        ),
    }


def _bearing(character: Character | None) -> object:
    """What a request shows of them, or its odds depend on. Most changes to a tracker are neither."""
    return character and (
        _part(character),
        (character.stance, character.conditions, character.stored),
        (character.compromised, character.past_endurance),
    )


def _outcome(check: Check | None) -> object:
    """A request shows nothing of the steps between declaring and resolving."""
    return check and (check.private, check.tn_hidden, check.is_open or check.version)
