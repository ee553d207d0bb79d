import pytest

from campaigns.table import limits
from campaigns.table.decide import ANY_COMMAND
from campaigns.table.parsing import parse
from checks.refusals import Malformed, TooLarge
from tests.tabletop import encode, refused

DECLARATION = {"character": "aiko", "skill": "games", "ring": "air"}


@pytest.mark.parametrize(
    ("message", "saying"),
    [
        (b"", "Invalid JSON"),
        (b"\xff", "Invalid JSON"),
        (b"[" * 5000, "Invalid JSON"),
        (b"[]", "object"),
        (b"{}", "not a command"),
        (b'{"type": ["roll"]}', "not a command"),
        (encode("cheat"), "not a command"),
        (encode("end_scene", id="7"), "^Id: "),
        (encode("declare", **DECLARATION, privat=True), "^Privat: "),
        (encode("declare", **DECLARATION, private="no"), "^Private: "),
        (encode("declare", **DECLARATION, tn=True), "^Tn: "),
        (encode("declare", **DECLARATION, tn=-1), "^Tn: "),
        (encode("declare", **DECLARATION, tn=2**70), "^Tn: "),
        (encode("declare", **DECLARATION, intent="a\0b"), "^Intent: .*NUL"),
        (encode("declare", **DECLARATION, intent="\ud800"), "Invalid JSON"),
        (encode("narrate", check="c", text="  "), "^Text: "),
        (encode("roll", check="c", nonce="not hex"), "^Nonce: "),
        (encode("roll", check="c", faces=["r7"]), "^Faces: "),
        (encode("request_check", deadline="2031-01-01T19:00:00"), "^Deadline: "),
        (encode("use_ability", check="c", ability={"name": "x", "effects": [{"kind": "fly"}]}), "^Kind: "),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value,
)
def test_a_malformed_message_is_refused_by_naming_what_is_wrong(message, saying):
    with refused(saying, Malformed):
        parse(ANY_COMMAND, message)


def test_an_oversized_message_is_refused_unread():
    with refused(kind=TooLarge):
        parse(ANY_COMMAND, b" " * (limits.COMMAND_BYTES + 1))


def test_text_is_trimmed_and_otherwise_kept_as_written():
    assert parse(ANY_COMMAND, encode("narrate", check="c", text=" 雪 <b>\nfalls ")).text == "雪 <b>\nfalls"
