"""History as CSV."""

import csv
import io
from collections.abc import Callable, Iterable

from campaigns.history.rows import Row
from campaigns.history.summary import FLAGS
from campaigns.log.pace import giving_way

Cell = str | int | None
# Spreadsheets take a cell that begins with one of these for a formula, some of them in full width too.
_FORMULA = tuple("=+-@\t\r\n＝＋－＠")


def _total(name: str) -> Callable[[Row], Cell]:
    return lambda row: getattr(row.result, name) if row.result else None


_COLUMNS: dict[str, Callable[[Row], Cell]] = {
    "Session": lambda row: row.session_name,
    "Time (UTC)": lambda row: f"{row.declared_at:%Y-%m-%d %H:%M:%S}",
    "Character": lambda row: row.name,
    "Declared by": lambda row: row.declared_by,
    "Skill": lambda row: row.skill,
    "Ring": lambda row: row.ring,
    "Intent": lambda row: row.intent,
    "Target": lambda row: row.target_name,
    "TN": lambda row: row.tn,
    "Outcome": lambda row: row.outcome or "no TN",
    "Successes": _total("successes"),
    "Opportunities": _total("opportunities"),
    "Strife": _total("strife"),
    "Bonus successes": _total("bonus_successes"),
    "Shortfall": _total("shortfall"),
    "Dice": lambda row: " ".join(die.face for die in row.dice),
    "Kept": lambda row: " ".join(die.face for die in row.dice if die.status == "kept"),
    "Helpers": lambda row: "; ".join(helper.name for helper in row.helpers),
    "Spends": lambda row: "; ".join(f"{each.text} ({each.amount})" for each in row.spends if not each.declined),
    "Narration": lambda row: "\n".join(told.text for told in row.narration),
    "Flags": lambda row: "; ".join(FLAGS[flag] for flag in row.flags),
    "Private": lambda row: "yes" if row.private else "no",
    # With a word in front, since hex such as 1234e567 would be read as a number.
    "Check": lambda row: f"checks/{row.id}",
    "Event": lambda row: row.seq,
    "Hash": lambda row: row.hash,
}


def heading() -> str:
    """Without the byte order mark, Excel does not read it as UTF-8."""
    return "\ufeff" + _written([list(_COLUMNS)])


def lines(rows: Iterable[Row]) -> str:
    return _written([_inert(column(row)) for column in _COLUMNS.values()] for row in giving_way(rows))


def _inert(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA) else cell


def _written(table: Iterable[Iterable[Cell]]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(table)
    return text.getvalue()
