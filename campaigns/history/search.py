"""Finding checks. What a viewer may not see is left out before anything is counted or paged."""

from collections.abc import Iterator
from datetime import date, datetime, time
from functools import reduce
from operator import and_
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field, model_validator

from campaigns.history import postings, summaries
from campaigns.history.postings import Numbers
from campaigns.history.summary import Flag, Outcome
from campaigns.history.terms import EVERY, PUBLIC, term, words
from campaigns.table.viewer import Viewer
from checks.refusals import Malformed
from checks.skills import Ring, Skill
from checks.values import Id, Line

MOST_WORDS = 12
# A shorter word must match whole: it begins too many others.
SHORTEST_PREFIX = 3

Day = Annotated[date, Field(ge=date(1970, 1, 1), le=date(9000, 1, 1))]


class Scope(BaseModel):
    character: Id | None = Field(default=None, description="The roller")
    session: Id | None = None

    @model_validator(mode="before")
    @classmethod
    def _blank_is_any(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in given.items() if value != ""}


class Filters(Scope):
    player: Id | None = Field(default=None, description="A seat that declared the check, or played any step of it")
    scene: Id | None = None
    skill: Skill | None = None
    ring: Ring | None = None
    outcome: Outcome | None = None
    flag: Flag | None = None
    since: Day | None = None
    until: Day | None = None
    zone: ZoneInfo | None = Field(default=None, description="The time zone of `since` and `until`, or else UTC")
    q: Line = Field(default="", description="Words, which must all be there")


def matching(viewer: Viewer, filters: Filters) -> Numbers:
    if filters.character:
        viewer.character(filters.character)
    if filters.session:
        viewer.session(filters.session)
    return _within_dates(viewer.table.id, reduce(and_, _conditions(viewer, filters)), filters)


def involving(viewer: Viewer, scope: Scope) -> Numbers:
    """The checks that the character rolled, and those that they assisted."""
    rolled = matching(viewer, Filters(character=scope.character, session=scope.session))
    if scope.character is None:
        return rolled
    helped = postings.any_of(viewer.table.id, [term("helper", scope.character)])
    return rolled | (helped & matching(viewer, Filters(session=scope.session)))


def older_than(viewer: Viewer, found: Numbers, check: str) -> Numbers:
    """Pages turn on a check's id, since its number would tell how many are private."""
    known = summaries.by_id(viewer.table.id, [check])
    Viewer(viewer.table, viewer.seat, {id: summary.check for id, summary in known.items()}).check(check)
    return found.below(known[check].number) if known else found


def _conditions(viewer: Viewer, filters: Filters) -> Iterator[Numbers]:
    campaign = viewer.table.id
    own = [id for id, character in viewer.table.characters.items() if viewer.acts_for(character)]
    yield postings.any_of(campaign, [EVERY] if viewer.is_gm else [PUBLIC, *(term("character", id) for id in own)])
    for name in ("character", "session", "scene", "player", "skill", "ring", "outcome"):
        if value := getattr(filters, name):
            yield postings.any_of(campaign, [term(name, value)])
    if flag := filters.flag:
        yield postings.any_of(campaign, [term("flag", flag), *(term("flag", flag, id) for id in own)])
    if filters.q:
        yield from _each_word(viewer, words(filters.q))


def _each_word(viewer: Viewer, wanted: set[str]) -> Iterator[Numbers]:
    if len(wanted) > MOST_WORDS:
        raise Malformed(f"Search for at most {MOST_WORDS} words at a time.")
    if not wanted:
        yield Numbers({})
    campaign = viewer.table.id
    # Names change, so they are not in the index.
    names = {id: words(each.name) for id, each in viewer.table.characters.items() if viewer.knows(each)}
    for word in wanted:
        whole = len(word) < SHORTEST_PREFIX
        named = [
            term("character", id)
            for id, name in names.items()
            if any(part == word if whole else part.startswith(word) for part in name)
        ]
        if whole:
            yield postings.any_of(campaign, [term("word", word), *named])
        else:
            yield postings.starting_with(campaign, term("word", word)) | postings.any_of(campaign, named)


def _within_dates(campaign: str, found: Numbers, filters: Filters) -> Numbers:
    """Checks are numbered in the order of time, so a span of days is a span of numbers."""
    zone = filters.zone or ZoneInfo("UTC")
    numbers = summaries.rows(campaign).order_by("declared_at", "number").values_list("number", flat=True)
    if filters.since:
        first = numbers.filter(declared_at__gte=datetime.combine(filters.since, time.min, zone)).first()
        found = Numbers({}) if first is None else found.starting_at(first)
    if filters.until:
        last = numbers.filter(declared_at__lte=datetime.combine(filters.until, time.max, zone)).last()
        found = Numbers({}) if last is None else found.below(last + 1)
    return found
