"""Which regions of the table page to paint again. Naming too many costs time; naming too few leaves a page stale."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from campaigns.table.state import Table
from checks.character import Character
from checks.check import Check


class Changes(NamedTuple):
    # The heading, the seats and the dock.
    surround: bool
    checks: Iterable[str]
    characters: Iterable[str]
    requests: Iterable[str]

    @classmethod
    def everything(cls, table: Table) -> "Changes":
        return cls(True, table.checks, table.characters, table.requests)

    @classmethod
    def between(cls, before: Table, table: Table) -> "Changes":
        characters = _replaced(before.characters, table.characters)
        if _setting(before) == _setting(table) and all(
            _part(before.characters.get(id)) == _part(table.characters[id]) for id in characters
        ):
            checks = _replaced(before.checks, table.checks)
            requests = _requests(before, table, checks, characters)
            return cls(False, _checks(before, table, checks, characters), characters, requests)
        tiles = characters if _gms(before) == _gms(table) else table.characters
        return cls(True, before.checks | table.checks, tiles, before.requests | table.requests)


def _replaced(before: Mapping[str, object], after: Mapping[str, object]) -> set[str]:
    """State is immutable, so what has not changed is the very same object."""
    if before is after:
        return set()
    return {id for id, each in after.items() if before.get(id) is not each} | (before.keys() - after.keys())


def _setting(table: Table) -> object:
    """What any card may depend on."""
    return table.name, table.entered_dice, table.seats, table.options, table.session, table.scenes


def _part(character: Character | None) -> object:
    """What the dock, and cards that do not name them, may depend on."""
    return character and (character.sheet, character.controller, character.shown, character.closed, character.retired)


def _gms(table: Table) -> list[str]:
    return [seat.id for seat in table.seats.values() if seat.is_gm]


def _checks(before: Table, table: Table, checks: set[str], characters: set[str]) -> set[str]:
    # A roller must finish one check before rolling another.
    rollers = {(table.checks.get(id) or before.checks[id]).character for id in checks}
    # Until its dice are rolled, even a withdrawn check shows what the sheets would make of them.
    following = (each for each in table.checks.values() if each.is_open or not each.rolled)
    return {
        *checks,
        *(each.id for each in following if each.character in rollers or not characters.isdisjoint(each.cast)),
        *{*before.recent} ^ {*table.recent},
    }


def _requests(before: Table, table: Table, checks: set[str], characters: set[str]) -> set[str]:
    ranked = {id for id in checks if _outcome(before.checks.get(id)) != _outcome(table.checks.get(id))}
    fought = _replaced(before.conflicts, table.conflicts)
    return {
        *_replaced(before.requests, table.requests),
        *(conflict.request for conflict in table.conflicts.values() if conflict.scene in fought),
        *(
            id
            for id, request in table.requests.items()
            if not ranked.isdisjoint((*request.answers.values(), request.terms.resists))
            or not characters.isdisjoint(request.terms.characters)
        ),
    }


def _outcome(check: Check | None) -> object:
    """A request shows nothing of the steps between declaring and resolving."""
    return check and (check.private, check.tn_hidden, check.is_open or check.version)
