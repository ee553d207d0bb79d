"""A line of history, as one viewer may see it."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace

from campaigns.history.summary import Flag, Outcome, Summary
from campaigns.log.pace import giving_way
from campaigns.table.seen import check as seen_check
from campaigns.table.state import Table
from campaigns.table.viewer import Stranger, Viewer


@dataclass(frozen=True, slots=True)
class Row(seen_check.SeenCheck):
    """`seq` and `hash` are those of the check's last event."""

    outcome: Outcome | None
    flags: list[Flag]
    session_name: str | None
    seq: int
    hash: str


_SEEN = [field.name for field in fields(seen_check.SeenCheck)]


def row(viewer: Viewer, summary: Summary) -> Row:
    seen = seen_check.check(viewer, summary.check)
    return Row(
        **{name: getattr(seen, name) for name in _SEEN},
        outcome=summary.outcome,
        flags=summary.flags_for(viewer),
        session_name=viewer.session(seen.session).name if seen.session else None,
        seq=summary.head.seq,
        hash=summary.head.hash,
    )


def rows(viewer: Viewer, summaries: Iterable[Summary]) -> list[Row]:
    return [row(viewer, summary) for summary in giving_way(summaries)]


def for_strangers(table: Table, summary: Summary) -> Row:
    """For a paste or a public link. Until the roll, the pool and the stances would be read from sheets."""
    seen = row(Stranger(table), summary)
    stance = seen.stance if summary.check.rolled else None
    return replace(seen, ring_dice=None, skill_dice=None, stance=stance, target_in_earth_stance=False)
