"""What pages and the API both ask of history. Long answers are worked out in short turns, off the event loop."""

from collections.abc import AsyncIterator, Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Annotated

from pydantic import Field

from campaigns.history import search, sheets, spreadsheet, summaries
from campaigns.history.charts import Charts, Count
from campaigns.history.recap import MOST_CHECKS, Recap, Reckoning
from campaigns.history.rows import Row, rows
from campaigns.history.search import Filters, Scope
from campaigns.history.summary import Summary
from campaigns.live.room import Room
from campaigns.live.visit import Visit
from campaigns.log import database
from campaigns.log.chain import Entry
from campaigns.table.viewer import Viewer
from checks.values import Id

MOST_A_PAGE = 200
_A_TURN = 50


class Search(Filters):
    before: Id | None = Field(default=None, description="The `next` of the page before")
    limit: Annotated[int, Field(ge=1, description=f"More than {MOST_A_PAGE} counts as {MOST_A_PAGE}")] = 30


@dataclass(frozen=True, slots=True)
class Found:
    checks: list[Row]
    next: str | None
    total: int


@dataclass(frozen=True, slots=True)
class Reader:
    """A visit, with summaries that are level with the log. `as_spectator` leaves out what only this seat sees."""

    visit: Visit
    as_spectator: bool = False

    @classmethod
    async def of(cls, visit: Visit) -> "Reader":
        await summaries.level(visit.room.id)
        return cls(visit)

    @property
    def viewer(self) -> Viewer:
        viewer = self.visit.viewer
        return Viewer(viewer.table) if self.as_spectator else viewer

    async def checks(self, numbers: Iterable[int]) -> AsyncIterator[tuple[Viewer, list[Summary]]]:
        room, left = self.visit.room, iter(numbers)
        while some := list(islice(left, _A_TURN)):
            found = await database.slow(summaries.by_number, room.id, some)
            await _keep_up(room, found)
            viewer = self.viewer
            yield viewer, [summary for summary in found if viewer.sees_check(summary.check)]

    async def rows(self, numbers: Iterable[int]) -> list[Row]:
        return [row async for viewer, found in self.checks(numbers) for row in await database.slow(rows, viewer, found)]

    async def changes(self, scope: Scope, seqs: range, take: Callable[[Viewer, list[Entry]], None]) -> None:
        def turn(viewer: Viewer, stretch: range) -> None:
            take(viewer, sheets.seen(viewer, stretch, scope.character))

        for start in range(0, len(seqs), sheets.STRETCH):
            await database.slow(turn, self.viewer, seqs[start : start + sheets.STRETCH])

    async def page(self, asked: Search) -> Found:
        viewer, limit = self.viewer, min(asked.limit, MOST_A_PAGE)
        found = left = await database.slow(search.matching, viewer, asked)
        if asked.before:
            left = await database.slow(search.older_than, viewer, found, asked.before)
        shown = await self.rows(islice(reversed(left), limit))
        return Found(shown, shown[-1].id if shown and len(left) > limit else None, len(found))

    async def csv(self, filters: Filters) -> AsyncIterator[str]:
        """Searches at once, so that a refusal comes before the first byte."""
        numbers = await database.slow(search.matching, self.viewer, filters)

        async def chunks() -> AsyncIterator[str]:
            yield spreadsheet.heading()
            async for viewer, found in self.checks(numbers):
                yield await database.slow(spreadsheet.lines, await database.slow(rows, viewer, found))

        return chunks()

    async def charts(self, scope: Scope) -> Charts:
        numbers = await database.slow(search.involving, self.viewer, scope)
        seqs = sheets.span(self.viewer, scope.session)
        count = Count(scope.character, seqs)
        async for viewer, found in self.checks(numbers):
            await database.slow(count.take_checks, viewer, found)
        await self.changes(scope, seqs, count.take_changes)
        return count.charts(self.viewer)

    async def recap(self, session: str) -> Recap:
        reckoning = Reckoning()
        await self.changes(Scope(), sheets.span(self.viewer, session), reckoning.take)
        numbers = await database.slow(search.matching, self.viewer, Filters(session=session))
        checks = await self.rows(islice(numbers, MOST_CHECKS))
        return Recap(self.viewer.session(session), checks, len(numbers), reckoning.changes)


async def summary_of(room: Room, check: str) -> Summary | None:
    """It is not yet filtered for anyone."""
    await summaries.level(room.id)
    found = await database.slow(summaries.by_id, room.id, [check])
    await _keep_up(room, found.values())
    return found.get(check)


async def _keep_up(room: Room, found: Iterable[Summary]) -> None:
    """Another process may have summarised events that name someone whom this room has not heard of."""
    if any(summary.head.seq > room.head.seq for summary in found):
        await room.refresh()
