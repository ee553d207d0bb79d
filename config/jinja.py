"""What templates have to hand."""

import json
from functools import lru_cache
from typing import Any, get_args

from django.conf import settings
from django.urls import reverse
from jinja2 import Environment, StrictUndefined

from checks import abilities, contest, dice, limits, sheet, skills


@lru_cache(maxsize=4096)
def url(name: str, *args: str) -> str:
    return reverse(name, args=args)


def command(type: str, **fields: object) -> str:
    """A command for a button to send. The page adds its id."""
    return json.dumps({"type": type, **fields}, separators=(",", ":"))


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def environment(**options: Any) -> Environment:
    env = Environment(**options | {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True})
    env.filters |= {"plural": plural, "signed": lambda number: f"{number:+}".replace("-", "−")}
    env.globals |= {
        "static": lambda path: settings.STATIC_URL + path,
        "url": url,
        "command": command,
        "limits": limits,
        "describe": dice.describe,
        "FACES": dice.FACES,
        "SYMBOLS": dice.SYMBOLS,
        "KIND_NAMES": dice.KIND_NAMES,
        "RINGS": skills.RINGS,
        "SKILLS": skills.SKILLS,
        "GROUPS": skills.GROUPS,
        "ACTIONS": skills.ACTIONS,
        "TRAIT_KINDS": sheet.TRAIT_KINDS,
        "CONDITIONS": sheet.CONDITIONS,
        "WOUNDS": sheet.WOUNDS,
        "SIGNED_EFFECTS": abilities.SIGNED,
        "PICKS": abilities.PICKS,
        "CONFLICT_KINDS": get_args(contest.ConflictKind),
    }
    return env
