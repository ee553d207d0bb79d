"""Results and recaps as text for Discord and forums. What a person typed stays text there."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from campaigns.history.recap import Recap
from campaigns.history.rows import Row
from campaigns.history.summary import FLAGS
from campaigns.log.pace import giving_way
from campaigns.table.seen.check import SeenResult
from campaigns.table.seen.request import SeenRequest
from checks.dice import KIND_NAMES, describe, kind_of
from checks.wording import plural

_MARKDOWN = re.compile(r"[\\`*_~|\[\]<>#&]|^[-+]|(?<=\d)[.)](?= )")
# BBCode has no escape that every forum knows, so brackets become their full-width twins.
_BRACKETS = str.maketrans("[]", "［］")


@dataclass(frozen=True, slots=True)
class Markup:
    escape: Callable[[str], str]
    bold: str
    italic: str
    quote: str
    code: str
    link: str
    line_break: str

    def text(self, typed: str, style: str = "{}") -> str:
        # A zero-width space after @ keeps "@everyone" from calling anyone.
        return style.format(self.escape(" ".join(typed.split())).replace("@", "@\u200b"))


MARKDOWN = Markup(lambda text: _MARKDOWN.sub(r"\\\g<0>", text), "**{}**", "*{}*", "> {}\n", "`{}`", "{}", "  \n")
BBCODE = Markup(
    lambda text: text.translate(_BRACKETS), "[b]{}[/b]", "[i]{}[/i]", "[quote]{}[/quote]", "{}", "[url]{}[/url]", "\n"
)


@dataclass(frozen=True, slots=True)
class Pastes:
    markdown: str
    bbcode: str


def _both(write: Callable[[Markup], Iterator[str]]) -> Pastes:
    markdown, bbcode = (markup.line_break.join(write(markup)) for markup in (MARKDOWN, BBCODE))
    return Pastes(re.sub(r"\n( *\n)+", "\n\n", markdown), bbcode)


def headline(row: Row) -> str:
    tn = f", TN {row.tn}" if row.tn is not None else ", hidden TN" if row.tn_hidden else ""
    return f"{row.name}: {row.skill.title()} ({row.ring.title()}){tn}"


def verdict(row: Row) -> str:
    result = row.result
    if row.outcome == "withdrawn":
        return "Withdrawn"
    if row.outcome == "open" or result is None:
        return "Not finished"
    return _judged(result)


def _judged(result: SeenResult) -> str:
    if result.bonus_successes:
        return f"Success, with {plural(result.bonus_successes, 'bonus success', 'bonus successes')}"
    if result.shortfall:
        return f"Failure, short by {result.shortfall}"
    return {True: "Success", False: "Failure", None: "Resolved"}[result.success]


def totals(row: Row) -> str:
    if (result := row.result) is None:
        return ""
    successes = plural(result.successes, "success", "successes")
    return f"{successes}, {plural(result.opportunities, 'opportunity', 'opportunities')}, {result.strife} strife"


def of_check(row: Row, link: str) -> Pastes:
    def write(markup: Markup) -> Iterator[str]:
        yield from _result(markup, row)
        yield from map(markup.text, _details(row))
        yield from _narration(markup, row)
        yield markup.link.format(link)
        yield f"Event {row.seq}, hash {markup.code.format(row.hash)}"

    return _both(write)


def of_recap(recap: Recap, link: str) -> Pastes:
    def write(markup: Markup) -> Iterator[str]:
        yield markup.text(recap.session.name, markup.bold)
        for row in giving_way(recap.checks):
            yield ""
            yield from _result(markup, row)
            yield from _narration(markup, row)
        if more := recap.total - len(recap.checks):
            yield from ("", f"And {plural(more, 'more check')}.")
        yield ""
        yield from (f"{markup.text(each.name, markup.bold)}: {markup.text(each.text)}" for each in recap.changes)
        yield markup.link.format(link)

    return _both(write)


def of_ranking(request: SeenRequest, link: str) -> Pastes:
    def write(markup: Markup) -> Iterator[str]:
        yield markup.text(request.prompt or "Results", markup.bold)
        for entry in request.entries:
            if result := entry.result:
                place = f"{entry.place}{'=' * entry.tied} · " if entry.place else ""
                told = plural(result.successes, "success", "successes") if result.success is None else _judged(result)
                yield f"{place}{markup.text(entry.name, markup.bold)}: {told}"
        yield markup.link.format(link)

    return _both(write)


def _result(markup: Markup, row: Row) -> Iterator[str]:
    yield markup.text(headline(row), markup.bold)
    if row.intent:
        yield markup.text(row.intent, markup.italic)
    flags = ", ".join(FLAGS[flag] for flag in row.flags if flag != "withdrawn")
    yield " · ".join(filter(None, (markup.bold.format(verdict(row)), totals(row), flags)))


def _details(row: Row) -> Iterator[str]:
    for status in ("rolled", "kept", "dropped", "reserved"):
        dice = [f"{describe(die.face)} ({KIND_NAMES[kind_of(die.face)]})" for die in row.dice if die.status == status]
        if dice:
            yield f"{status.title()}: {', '.join(dice)}"
    if row.helpers:
        yield f"Assisted by {', '.join(helper.name for helper in row.helpers)}"
    yield from (f"{effect.source}: {effect.text}" for effect in row.effects)
    yield from (f"Spent {spend.amount}: {spend.text}" for spend in row.spends if not spend.declined)
    if row.withdrawn_for:
        yield f"Withdrawn: {row.withdrawn_for}"


def _narration(markup: Markup, row: Row) -> Iterator[str]:
    return (markup.text(told.text, markup.quote) for told in row.narration)
