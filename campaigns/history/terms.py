"""The terms that find a check. They hold only what everyone who sees the check may see."""

import re
import unicodedata
from collections.abc import Iterator

from campaigns.history.summary import Summary
from checks.check import Check
from checks.skills import approach

LONGEST_WORD = 40
# Kana and Han are written without spaces, so each character counts as a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_ACCENT = re.compile("[\u0300-\u036f]")


def term(*parts: str) -> bytes:
    return ":".join(parts).encode(errors="replace")


EVERY, PUBLIC = term("every"), term("public")


def words(text: str) -> set[str]:
    """Without case or accents, so that "ronin" finds "Rōnin"."""
    plain = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold()))
    return {word[:LONGEST_WORD] for word in _WORD.findall(plain)}


def terms(summary: Summary) -> set[bytes]:
    check, declared = summary.check, summary.check.declared
    facts = {
        "character": check.character,
        "skill": declared.skill,
        "ring": declared.ring,
        "session": declared.session,
        "scene": declared.scene,
        "outcome": summary.outcome,
    }
    return {
        EVERY,
        *(() if check.private else (PUBLIC,)),
        *(term(name, value) for name, value in facts.items() if value),
        *(term("helper", helper.character) for helper in check.helpers),
        *(term("player", seat) for seat in summary.seats),
        *(term("flag", flag) for flag in summary.flags(secret=False)),
        *(term("flag", flag, check.character) for flag in summary.flags(secret=True) if flag in summary.secret_marks),
        *(term("word", word) for word in words(" ".join(_texts(check)))),
    }


def _texts(check: Check) -> Iterator[str]:
    declared = check.declared
    yield from (declared.intent, declared.skill, declared.ring, approach(declared.skill, declared.ring))
    yield from (told.text for told in check.narration)
    yield from (spend.spent.text for spend in check.spends)
    yield from (spend.answer.text for spend in check.spends if spend.answer)
    yield from (used.source for used in check.abilities)
    yield from (touch.source for touch in check.touches)
    if check.withdrawn:
        yield check.withdrawn.reason
    if not check.tn_hidden:
        yield check.tn_reason
