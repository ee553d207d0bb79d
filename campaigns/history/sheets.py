"""What happened to characters over a stretch of the log, as one viewer may see it."""

from campaigns.log import read
from campaigns.log.chain import Entry
from campaigns.log.pace import giving_way
from campaigns.table.seen import ledger as seen_ledger
from campaigns.table.viewer import Viewer

# The places in the log that one read covers. Sheet events are a fraction of them.
STRETCH = 1000
LEDGER_PAGE = 40


def span(viewer: Viewer, session: str | None) -> range:
    """The seqs of a session, or of the whole log."""
    if session is None:
        return range(1, viewer.table.seq + 1)
    found = viewer.session(session)
    return range(found.first_seq, (found.last_seq or viewer.table.seq) + 1)


def seen(viewer: Viewer, seqs: range, character: str | None = None) -> list[Entry]:
    entries = read.sheet_events(viewer.table.id, seqs, character)
    viewer = read.informed(viewer, read.checks_behind(giving_way(entries)))
    return [entry for entry in entries if viewer.sees(entry.event.audience)]


def ledger(viewer: Viewer, id: str, before: int) -> list[seen_ledger.Line]:
    """A page of the changes to a character, newest first."""
    if not viewer.sees_sheet(viewer.character(id)):
        return []
    lines: list[seen_ledger.Line] = []
    before = min(before, viewer.table.seq + 1)
    while len(lines) < LEDGER_PAGE and (entries := read.character_stream(viewer.table.id, id, before, LEDGER_PAGE)):
        informed = read.informed(viewer, read.checks_behind(entries))
        lines += filter(None, (seen_ledger.line(informed, entry.seq, entry.event) for entry in entries))
        before = entries[-1].seq
    return lines[:LEDGER_PAGE]
