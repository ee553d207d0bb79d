"""The table page as regions of HTML. The first load and every live update are painted by the same code."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from django.template import engines
from jinja2 import Template
from markupsafe import Markup

from campaigns.live import cards
from campaigns.live.changes import Changes
from campaigns.live.frames import encode
from campaigns.table.seen import character as seen_character
from campaigns.table.seen import check as seen_check
from campaigns.table.seen import conflict as seen_conflict
from campaigns.table.seen import prompts
from campaigns.table.seen import request as seen_request
from campaigns.table.seen import table as seen_table
from campaigns.table.seen.waiting import waiting
from campaigns.table.state import Request, Table
from campaigns.table.viewer import Viewer
from checks.check import Check


def compiled(template: str) -> Template:
    return engines["jinja2"].env.get_template(template)  # type: ignore[attr-defined, no-any-return]


@cache
def macros(template: str) -> Any:
    return compiled(template).module


@dataclass
class Region:
    """`shelf` is the list on the page that it belongs in."""

    id: str
    shelf: str
    html: Markup

    @property
    def order(self) -> str:
        """Its place on the shelf, which its first element states, since the page sorts by it too."""
        return self.html.partition('data-order="')[2].partition('"')[0]

    @cached_property
    def as_json(self) -> str:
        return f'"{self.id}":["{self.shelf}",{encode(str(self.html))}]'


class Painter:
    """Paints one state of the table for any number of viewers, and each thing that they share only once."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._painted: dict[Hashable, Any] = {}
        self._macros = macros("table/regions.html")

    def paint(self, viewer: Viewer) -> dict[str, Region]:
        return {id: region for id, region in self.repaint(viewer, Changes.everything(self.table)).items() if region}

    def repaint(self, viewer: Viewer, changes: Changes) -> dict[str, Region | None]:
        """None stands for a region that is not on this viewer's page."""
        changes = changes.as_for(viewer)
        regions = {f"check-{id}": self._check(viewer, id) for id in changes.checks}
        regions |= {f"character-{id}": self._character(viewer, id) for id in changes.characters}
        regions |= {f"unmasking-{id}": self._unmasking(viewer, id) for id in changes.characters}
        regions |= {f"request-{id}": self._request(viewer, id) for id in changes.requests}
        regions["waiting"] = self._waiting(viewer)
        if changes.surround:
            regions["heading"] = self._heading(viewer)
            regions["seats"] = self._region("seats", "seats", (), lambda: self._macros.seats(viewer))
        if changes.dock:
            regions["dock"] = Region("dock", "dock", self._macros.dock(viewer))
        return regions

    def _once(self, key: Hashable, make: Callable[[], Any]) -> Any:
        if key not in self._painted:
            self._painted[key] = make()
        return self._painted[key]

    def _region(self, id: str, shelf: str, key: Hashable, paint: Callable[[], Markup]) -> Region:
        region: Region = self._once((id, key), lambda: Region(id, shelf, paint()))
        return region

    def _heading(self, viewer: Viewer) -> Region:
        scenes = tuple(seen_table.scenes(viewer))
        return self._region("heading", "heading", scenes, lambda: self._macros.heading(viewer, scenes))

    def _waiting(self, viewer: Viewer) -> Region:
        items = tuple(waiting(viewer))
        return self._region("waiting", "waiting", items, lambda: self._macros.waiting(self.table.id, items))

    def _character(self, viewer: Viewer, id: str) -> Region | None:
        character = self.table.characters[id]
        if character.retired or not viewer.knows(character):
            return None
        key = viewer.sees_sheet(character), viewer.controls(character), viewer.acts_for(character), not viewer.seat

        def paint() -> Markup:
            seen = seen_character.character(viewer, character)
            return Markup(self._macros.tile(self.table.id, seen, *key, stored=len(character.stored) * key[2]))

        return self._region(f"character-{id}", "party", key, paint)

    def _unmasking(self, viewer: Viewer, id: str) -> Region | None:
        character = self.table.characters[id]
        if not (character.unmasking and viewer.sees_sheet(character)) or character.retired:
            return None
        return self._region(f"unmasking-{id}", "cards", (), lambda: self._macros.unmasking(character))

    def _request(self, viewer: Viewer, id: str) -> Region | None:
        request = self.table.posted.get(id)
        if not (request and viewer.sees_request(request)):
            return None
        if request.closed_at and not seen_request.visible_answers(viewer, request):
            return None
        among_checks = request.closed_at or (viewer.seat and not viewer.is_gm)
        return Region(f"request-{id}", "cards" if among_checks else "asks", self._ask(viewer, request))

    def _ask(self, viewer: Viewer, request: Request) -> Markup:
        table, key = self.table, (request.id, seen_request.sight(viewer, request))
        seen: seen_request.SeenRequest | seen_conflict.SeenConflict
        if conflict := table.conflict_of(request.id):
            standings = self._once(key, lambda: seen_conflict.standings(viewer, conflict))
            seen = seen_conflict.conflict(viewer, conflict, standings)
            card, entries, has_turn = self._macros.conflict, seen.request.entries, seen.may_pass
        else:
            standings = self._once(key, lambda: seen_request.standings(viewer, request))
            seen = seen_request.request(viewer, request, standings)
            card, entries, has_turn = self._macros.request, seen.entries, False

        def shared(macro: Callable[..., Markup]) -> Any:
            """Only a GM, and the player whose turn it is, have buttons in these parts."""
            if viewer.is_gm or has_turn:
                return macro(table.id, seen, viewer.is_gm)
            return self._once((key, macro), lambda: macro(table.id, standings, False))

        owed = [entry for entry in entries if entry.owed and not viewer.is_gm]
        return Markup(card(table.id, seen, viewer.is_gm, owed, shared, cards.odds_key(viewer, request) if owed else 0))

    def _check(self, viewer: Viewer, id: str) -> Region | None:
        table, check = self.table, self.table.checks.get(id)
        if not (check and (check.unsettled or id in table.recent) and viewer.sees_check(check)):
            return None
        sight, role = seen_check.sight(viewer, check), cards.Role.of(viewer, check)
        return self._region(f"check-{id}", "cards", (sight, role), lambda: self._card(viewer, check, sight, role))

    def _card(self, viewer: Viewer, check: Check, sight: Hashable, role: cards.Role) -> Markup:
        table = self.table
        seen = self._once(("seen", check.id, sight), lambda: seen_check.check(viewer, check))
        face = self._once(("face", check.id, sight), lambda: self._macros.face(seen))
        prompt = prompts.for_roller(table, check) if role.plays else None
        plea = table.pleas.get(check.id) if role.gm or role.plays else None
        band = cards.band(table, check) if role.gm and check.resolved else []
        return Markup(self._macros.card(table, seen, face, role, prompt, plea, band, check.resolved or check.withdrawn))
