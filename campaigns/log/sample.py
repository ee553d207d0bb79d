"""A campaign to look around in. Its checks are really played, with fair dice, so each sample is different."""

import json
import uuid
from functools import partial

from campaigns.log.draft import Draft
from campaigns.table.decide import ANY_COMMAND, decide
from campaigns.table.parsing import parse
from campaigns.table.seen.prompts import for_roller
from checks.skills import RINGS

NAME = "The Lantern Festival (sample)"


def furnish(draft: Draft) -> None:
    send = partial(_send, draft)
    send("start_session", name="The missing lantern")
    aiko = _character(
        draft,
        "Doji Aiko",
        (3, 2, 2, 2, 1),
        {"courtesy": 2, "sentiment": 1, "culture": 1, "games": 1},
        "Keen ear",
        "Pride",
    )
    botan = _character(
        draft,
        "Hida Botan",
        (1, 3, 2, 3, 1),
        {"melee": 2, "fitness": 2, "command": 1, "tactics": 1},
        "Broad back",
        "Crowds",
    )
    chiyo = _character(
        draft,
        "Isawa Chiyo",
        (2, 1, 3, 2, 3),
        {"theology": 3, "medicine": 1, "sentiment": 1},
        "Long memory",
        "Deep water",
    )
    kindle = {"name": "Kindle", "ring": "fire", "effects": [{"kind": "add_kept", "face": "r3"}]}
    send("save_ability", character=chiyo, ability=kindle)
    thief = {"rings": dict(zip(RINGS, (2, 2, 2, 2, 1), strict=True)), "skills": {"martial": 1, "trade": 2}}
    send("create_character", name="Lantern thief", kind="minion", **thief)

    _play(draft, aiko, chiyo, skill="courtesy", ring="air", tn=2, intent="Coax the steward into naming his guests")
    _play(
        draft, chiyo, None, skill="theology", ring="fire", tn=3, intent="Work out whom the lantern was meant to guide"
    )
    _play(draft, botan, aiko, skill="fitness", ring="earth", tn=2, intent="Hold the gate against the crowd")


def _send(draft: Draft, type: str, **fields: object) -> dict[str, object]:
    command = parse(ANY_COMMAND, json.dumps({"id": str(uuid.uuid4()), "type": type, **fields}).encode())
    return dict(draft.act(lambda turn: decide(turn, command), seat=draft.table.owner.id).reply)


def _character(
    draft: Draft, name: str, rings: tuple[int, ...], skills: dict[str, int], distinction: str, anxiety: str
) -> object:
    traits = [{"name": distinction, "kind": "distinction"}, {"name": anxiety, "kind": "anxiety"}]
    sheet = {"name": name, "rings": dict(zip(RINGS, rings, strict=True)), "skills": skills, "traits": traits}
    return _send(draft, "create_character", **sheet, honor=45, glory=40, status=30)["character"]


def _play(draft: Draft, roller: object, helper: object, **declaration: object) -> None:
    check = str(_send(draft, "declare", character=roller, **declaration)["check"])
    send = partial(_send, draft, check=check)
    if helper:
        send("assist", character=helper, absorb=True)
    while prompt := for_roller(draft.table, draft.table.checks[check]):
        if prompt.step == "keep":
            send("keep", dice=prompt.suggestions[0].dice)
        else:
            # With a nonce for each draw, as a player's browser sends.
            send(prompt.step, **({"nonce": uuid.uuid4().hex} if prompt.draws else {}))
