"""Draws every die again and counts every total again, holding only the checks that may still change."""

from dataclasses import dataclass

from campaigns.table.events import CampaignSet
from checks import tally
from checks.check import Check, Status
from checks.dice import kind_of
from checks.draw import commitment_to, draw
from checks.events import check as ev
from checks.events.base import CheckEvent, Event
from checks.evolve import begin, evolve

# A correction can come at any time. One that comes later than this is counted as unchecked, so memory stays flat.
FINISHED_HELD = 1000

_COMES_WHILE: dict[type[CheckEvent], tuple[Status, ...]] = {
    ev.Rolled: ("declared",),
    ev.Rerolled: ("rolled",),
    ev.Exploded: ("kept",),
    ev.Resolved: ("kept",),
    ev.Recommitted: ("declared", "rolled", "kept"),
    **dict.fromkeys((ev.Kept, ev.Added, ev.Altered, ev.Canceled, ev.Reserved), ("rolled", "kept")),
}


class Misfit(Exception):
    """An event does not follow from those before it."""


@dataclass(slots=True)
class Counts:
    events: int = 0
    sealed: int = 0
    draws: int = 0
    totals: int = 0
    # What an intact log leaves to trust.
    by_hand: int = 0
    server_nonces: int = 0
    recommitted: int = 0
    unchecked: int = 0


@dataclass(slots=True)
class _Followed:
    check: Check
    sealed_before: int


class Recount:
    def __init__(self, counts: Counts, from_the_start: bool) -> None:
        self._counts, self._from_the_start = counts, from_the_start
        self._entered_dice = not from_the_start
        self._open: dict[str, _Followed] = {}
        self._finished: dict[str, _Followed] = {}

    def take(self, event: Event) -> None:
        if isinstance(event, CampaignSet):
            self._entered_dice = event.entered_dice
        elif isinstance(event, CheckEvent):
            if followed := self._open.get(event.check) or self._finished.get(event.check):
                self._follow(followed, event)
            elif isinstance(event, ev.Declared):
                self._open[event.check] = _Followed(begin(event), self._counts.sealed)
            else:
                self._take_stray(event)

    def _follow(self, followed: _Followed, event: CheckEvent) -> None:
        before = followed.check
        in_turn = before.status in _COMES_WHILE.get(type(event), (before.status,))
        _require(
            in_turn and not isinstance(event, ev.Declared), f"a check that is {before.status} cannot be {event.type}."
        )
        if isinstance(event, ev.Drawn):
            _require_own_dice(before, event)
            self._take_draw(event, before.commitment)
        elif isinstance(event, ev.Recommitted):
            self._counts.recommitted += 1
        elif isinstance(event, ev.Resolved | ev.Corrected):
            _require_total(before, event, tn_may_be_sealed=self._counts.sealed > followed.sealed_before)
            self._counts.totals += 1
        followed.check = evolve(before, event)
        if before.is_open and not followed.check.is_open:
            self._finished[event.check] = self._open.pop(event.check)
            if len(self._finished) > FINISHED_HELD:
                del self._finished[next(iter(self._finished))]

    def _take_stray(self, event: CheckEvent) -> None:
        """Its check was declared before the file begins, or out of sight, or finished long ago."""
        all_in_view = self._from_the_start and not self._counts.sealed
        _require(not (all_in_view and type(event) in _COMES_WHILE), "it belongs to no open check.")
        if isinstance(event, ev.Drawn):
            self._take_draw(event, None)
        elif isinstance(event, ev.Resolved | ev.Corrected):
            self._counts.unchecked += 1

    def _take_draw(self, event: ev.Drawn, promised: str | None) -> None:
        if event.by_hand:
            _require(self._entered_dice, "its faces were entered by hand, which the campaign did not allow.")
            _require(event.commitment is None, "faces entered by hand cannot change the commitment.")
            self._counts.by_hand += 1
            return
        if not (event.seed and event.nonce and event.commitment):
            raise Misfit("its dice come with no seed, nonce or next commitment.")
        opened, faces = commitment_to(event.seed), [die.face for die in event.dice]
        _require(promised in (None, opened), "its seed is not the one that was promised.")
        _require(event.commitment != opened, "it promises the seed that it has just shown.")
        _require(
            draw(event.seed, event.nonce, map(kind_of, faces)) == faces,
            "its faces do not follow from its seed and nonce.",
        )
        self._counts.server_nonces += event.nonce_by_server
        if promised:
            self._counts.draws += 1
        else:
            self._counts.unchecked += 1


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Misfit(otherwise)


def _require_own_dice(check: Check, event: ev.Drawn) -> None:
    """Or a draw's faces could be dealt out to other dice than they were drawn for."""
    kinds = {die.id: kind_of(die.face) for die in check.dice}
    if isinstance(event, ev.Rerolled):
        fits = all(kinds.get(die.id) == kind_of(die.face) for die in event.dice)
    else:
        fits = all(
            die.id == id and (die.parent is None or kinds.get(die.parent) == kind_of(die.face))
            for id, die in enumerate(event.dice, len(check.dice) + 1)
        )
    _require(fits, "its dice are not those of the check.")


def _require_total(check: Check, event: ev.Resolved | ev.Corrected, tn_may_be_sealed: bool) -> None:
    total, judged = tally.running_total(check), check.judged
    if isinstance(event, ev.Resolved):
        recorded = event.successes, event.opportunities, event.strife
        _require(
            recorded == (total.successes, total.opportunities, total.strife),
            "its total is not what the kept dice come to.",
        )
    if tn_may_be_sealed and (judged is None or check.base_tn is None):
        return
    margins = (judged.bonus_successes, judged.shortfall) if judged else (None, None)
    tn = tally.final_tn(check, check.hindrance)
    fits = (event.success, *margins) == (total.success, total.bonus_successes, total.shortfall)
    _require(fits and (judged is None or judged.tn == tn), "its verdict does not follow from the kept dice and the TN.")
