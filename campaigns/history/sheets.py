"""What happened to characters over a stretch of the log, as one viewer may see it."""

from campaigns.history import summaries
from campaigns.log import read
from campaigns.log.chain import Entry
from campaigns.table.viewer import Viewer
from checks.events.base import Audience

# The places in the log that one read covers. Sheet events are a fraction of them.
STRETCH = 400


def span(viewer: Viewer, session: str | None) -> range:
    """The seqs of a session, or of the whole log."""
    if session is None:
        return range(1, viewer.table.seq + 1)
    found = viewer.session(session)
    return range(found.first_seq, (found.last_seq or viewer.table.seq) + 1)


def seen(viewer: Viewer, seqs: range, character: str | None = None) -> list[Entry]:
    campaign = viewer.table.id
    entries = read.sheet_events(campaign, seqs, character)
    # Only a private check can hide what it caused, so no other need be loaded.
    causes = read.checks_behind(entries)
    found = summaries.rows(campaign).filter(check_id__in=causes, private=False)
    public = set(found.values_list("check_id", flat=True))
    viewer = Viewer(viewer.table, viewer.seat, read.checks(campaign, causes - public))

    def visible(audience: Audience) -> bool:
        return viewer.sees(Audience(sheet=audience.sheet) if audience.check in public else audience)

    return [entry for entry in entries if visible(entry.event.audience)]
