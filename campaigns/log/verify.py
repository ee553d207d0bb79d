"""Checks a log, one event at a time: the chain, then the dice. Files, imports and the GM's audit all use it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import ValidationError

from campaigns.log.chain import Entry, Head, digest_of, link
from campaigns.log.export import Fault, Line
from campaigns.log.recount import Counts, Misfit, Recount
from checks.refusals import Malformed

SHORTEST_NOTE = 8

_COUNTED = {
    "events": "Events chained",
    "sealed": "Of those, sealed from this seat",
    "draws": "Draws that follow from the promised seed",
    "totals": "Totals that match the kept dice",
    "by_hand": "Draws entered by hand, which nothing can check",
    "server_nonces": "Draws for which the server picked the nonce",
    "recommitted": "Commitments replaced, as after an import or a restore",
    "unchecked": "Draws and totals whose check is out of view",
}


@dataclass(frozen=True, slots=True)
class Position:
    seq: int
    hash: str


@dataclass(frozen=True, slots=True)
class Report:
    intact: bool
    problem: str | None
    first_bad: int | None
    # The last event that fits.
    head: Position
    counts: Counts
    # Where the noted hash is, if it is among the events that fit.
    noted: Position | None

    @property
    def figures(self) -> dict[str, int]:
        return {label: count for name, label in _COUNTED.items() if (count := getattr(self.counts, name))}


def noted_hash(text: str) -> str:
    """A hash, or the start of one, as someone copied it."""
    if not re.fullmatch(rf"[0-9a-f]{{{SHORTEST_NOTE},64}}", note := text.strip().lower()):
        raise Malformed(
            f"A hash is 64 characters from 0-9 and a-f. Give all of it, or its first {SHORTEST_NOTE} or more."
        )
    return note


class Audit:
    def __init__(self, start: Head, end: Head, note: str | None = None) -> None:
        self.head, self._end, self._note = start, end, note
        self._counts = Counts()
        self._recount = Recount(self._counts, from_the_start=start.seq == 0)
        self._noted: Position | None = None

    def take(self, line: Line | Entry) -> Entry | None:
        """The event, unless it is sealed. Raises a fault if it does not fit."""
        seq = self.head.seq + 1
        try:
            self._require_link(line, seq)
            entry = self._open(line)
        except Misfit as misfit:
            raise Fault(str(misfit), seq) from None
        self.head = Head(seq, line.hash)
        self._counts.events += 1
        if self._note and line.hash.startswith(self._note):
            self._noted = Position(*self.head)
        return entry

    def run(self, lines: Iterable[Line | Entry]) -> Report:
        try:
            self.take_all(lines)
            self.finish()
        except Fault as fault:
            return self.report(fault)
        return self.report()

    def take_all(self, lines: Iterable[Line | Entry]) -> None:
        for line in lines:
            self.take(line)

    def finish(self) -> None:
        if self.head.seq < self._end.seq:
            raise Fault(
                f"it is missing. The log is cut short, and should run to event {self._end.seq}.", self.head.seq + 1
            )
        if self.head != self._end:
            raise Fault("its hash is not the one that the log should end with.", self.head.seq)

    def report(self, fault: Fault | None = None) -> Report:
        problem, first_bad = (str(fault), fault.seq) if fault else (None, None)
        return Report(fault is None, problem, first_bad, Position(*self.head), self._counts, self._noted)

    def _require_link(self, line: Line | Entry, seq: int) -> None:
        if seq > self._end.seq:
            raise Misfit(f"it lies past the end. The log should stop at event {self._end.seq}.")
        if line.seq != seq:
            raise Misfit(f"it is missing or out of order. Event {line.seq} stands in its place.")
        if link(self.head.hash, seq, line.digest) != line.hash:
            raise Misfit("its hash does not follow from the event before it.")

    def _open(self, line: Line | Entry) -> Entry | None:
        if line.salt is None and line.body is None:
            self._counts.sealed += 1
            return None
        if line.salt is None or line.body is None or digest_of(line.salt, line.body) != line.digest:
            raise Misfit("its content was changed, and no longer matches its digest.")
        entry = Entry(line.seq, line.salt, line.body, line.digest, line.hash)
        try:
            event = entry.event
        except ValidationError:
            raise Misfit("it is not an event that this version of Saikoro knows.") from None
        self._recount.take(event)
        return entry
