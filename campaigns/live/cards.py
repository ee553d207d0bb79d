"""What a card on the table needs, beyond the view of its check or request."""

from dataclasses import dataclass
from zlib import crc32

from pydantic_core import to_json

from campaigns.table.seen import odds, prompts
from campaigns.table.state import Request, Table
from campaigns.table.viewer import Viewer
from checks.check import Check


@dataclass(frozen=True, slots=True)
class Role:
    """What a viewer is to one check."""

    gm: bool
    plays: bool
    watches: bool
    odds: bool
    helpers: tuple[prompts.HelperPrompt, ...]

    @classmethod
    def of(cls, viewer: Viewer, check: Check) -> "Role":
        return cls(
            gm=viewer.is_gm,
            plays=viewer.plays(viewer.table.characters[check.character]),
            watches=viewer.seat is None,
            odds=check.status == "declared" and viewer.seat is not None and odds.may_ask(viewer, check),
            helpers=prompts.for_helpers(viewer, check),
        )


def odds_key(viewer: Viewer, request: Request) -> int:
    """Changes with the viewer's odds. The table's `seq` would also change with secrets, and so resend the card."""
    own = [(each.sheet, each.conditions, each.compromised, len(each.stored)) for each in viewer.own]
    return crc32(to_json((own, request.terms.hidden_tn)))


def band(table: Table, check: Check) -> list[tuple[str, str]]:
    """The NPCs who could repeat this check: its roller, and a few of the same band."""
    roller = table.characters[check.character]
    if roller.kind == "pc" or check.declared.request:
        return []
    mates = [each for each in table.characters.values() if each.band == roller.band and not each.retired]
    after = mates.index(roller) + 1 if roller in mates else 0
    next_up = [each for each in mates[after:] + mates[:after] if each is not roller][:2]
    return [(each.id, each.name) for each in [roller, *next_up] if not each.retired]
