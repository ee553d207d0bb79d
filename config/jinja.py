"""What templates have to hand."""

import json
from datetime import datetime
from functools import lru_cache
from typing import Any, get_args

import segno
from django.conf import settings
from django.urls import reverse
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from checks import abilities, contest, dice, limits, sheet, skills
from checks.steps.spend import rings_to_name
from checks.wording import natural, plural


@lru_cache(maxsize=4096)
def url(name: str, *args: str) -> str:
    return reverse(name, args=args)


def command(type: str, **fields: object) -> str:
    """A command for a button to send. The page adds its id."""
    return json.dumps({"type": type, **fields}, separators=(",", ":"))


def newest_first(at: datetime) -> int:
    """A key that is as long for any time, so that it also sorts as text."""
    return 2**53 - round(at.timestamp() * 1e6)


def qr(link: str) -> Markup:
    return Markup(segno.make(link).svg_inline(light="#fff", omitsize=True, title="QR code of the link"))


def environment(**options: Any) -> Environment:
    options.update(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    env = Environment(**options)
    env.filters |= {
        "plural": plural,
        "natural": natural,
        "by_name": lambda named: sorted(named, key=lambda each: natural(each.name)),
        "newest_first": newest_first,
        "qr": qr,
        # For a macro that is called again and again with the same few arguments. Typed, since Markup equals str.
        "remembered": lru_cache(maxsize=1024, typed=True),
        "distinct_faces": lambda faces: list({dice.SYMBOLS[face]: face for face in faces}.values()),
        "summarised": abilities.summarise,
        "signed": lambda number: f"{number:+}".replace("-", "−"),
    }
    env.globals |= {
        "static": lambda path: settings.STATIC_URL + path,
        "url": url,
        "command": command,
        "limits": limits,
        "describe": dice.describe,
        "approach": skills.approach,
        "beside_parents": dice.beside_parents,
        "rings_to_name": rings_to_name,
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
