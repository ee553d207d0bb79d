"""Words that rules, pages and pastes share."""

import re


def natural(name: str) -> str:
    """A key that sorts Bandit 2 before Bandit 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(4), name.casefold())


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"
