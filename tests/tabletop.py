"""A table in memory, with a fixed cast: the real rules, and no server, database or clock."""

import json
from datetime import UTC, datetime
from hashlib import sha256
from itertools import count
from uuid import UUID

import pytest

from campaigns.table.actions import campaign, seats
from campaigns.table.decide import ANY_COMMAND, decide
from campaigns.table.events import read_body
from campaigns.table.parsing import parse
from campaigns.table.seen import check as seen_check
from campaigns.table.seen import prompts
from campaigns.table.state import Table
from campaigns.table.turn import Turn
from campaigns.table.viewer import Viewer
from checks import tally
from checks.draw import commitment_to
from checks.evolve import replay
from checks.refusals import Refusal
from checks.skills import RINGS

EVENING = datetime(2030, 1, 1, 19, tzinfo=UTC)
TRAITS = [
    {"name": "Sharp eyes", "kind": "distinction"},
    {"name": "Famous", "kind": "distinction"},
    {"name": "Limp", "kind": "adversity"},
    {"name": "Tea", "kind": "passion"},
    {"name": "Heights", "kind": "anxiety"},
]


def refused(saying="", kind=Refusal):
    return pytest.raises(kind, match=saying or None, check=lambda refusal: refusal.status == kind.status)


def effect(kind, amount=1, **fields):
    return {"kind": kind, "amount": amount, **fields}


def ability(*effects, name="Technique", **fields):
    return {"name": name, "effects": effects, **fields}


def encode(type, **fields):
    """Characters, checks and people stand for their ids."""
    return json.dumps({"id": str(UUID(int=1)), "type": type, **fields}, default=lambda named: named.id).encode()


class CountedChance:
    def __init__(self):
        self.seeds = {}
        self._numbers = count(1)

    def id(self):
        return f"id{next(self._numbers)}"

    def nonce(self):
        return f"{next(self._numbers):x}"

    def commit(self):
        seed = sha256(self.id().encode()).hexdigest()
        self.seeds[commitment_to(seed)] = seed
        return commitment_to(seed)

    def seed(self, commitment):
        return self.seeds[commitment]


class Tabletop:
    """A GM, and three players: `player` has Aiko, `friend` has Botan and `third` has Chiyo, once they are made."""

    def __init__(self, entered_dice=True):
        self.table, self.now, self.chance = Table("campaign"), EVENING, CountedChance()
        self.events, self.streams, self._replayed = [], {}, {}
        self.act(lambda turn: campaign.found(turn, "Winter Court", entered_dice, "gm", "GM"))
        self.gm, self.screen = Person(self, "gm"), Person(self, None)
        self.player, self.friend, self.third = map(self.join, ("player", "friend", "third"))

    def join(self, id):
        self.act(lambda turn: seats.join(turn, id, id.title(), self.table.invite_generation))
        return Person(self, id)

    def aiko(self, **sheet):
        return self.player.create("Aiko", **sheet)

    def botan(self, **sheet):
        return self.friend.create("Botan", **sheet)

    def chiyo(self, **sheet):
        return self.third.create("Chiyo", **sheet)

    def bandit(self, kind="adversary", **sheet):
        return self.gm.create("Bandit", kind=kind, **sheet)

    def act(self, action, seat=None):
        turn = Turn(self.viewer(seat), self.now, self.chance)
        action(turn)
        self.table = turn.table
        # Kept as the log would give them back.
        for event in (read_body(event.model_dump_json()) for event in turn.events):
            self.events.append(event)
            if check := event.audience.check:
                self.streams.setdefault(check, []).append(event)
                self._replayed.pop(check, None)
        return turn

    def viewer(self, seat):
        recalled = {id: self.replayed(id) for id in self.streams if id not in self.table.checks}
        return Viewer(self.table, self.table.seats[seat] if seat else None, recalled)

    def replayed(self, check):
        if check not in self._replayed:
            self._replayed[check] = replay(self.streams[check])
        return self._replayed[check]

    def let_time_pass(self):
        """Finishes enough checks that the earlier ones are no longer recent."""
        extra = self.gm.create("Passer-by")
        for _ in range(10):
            extra.declare().do("withdraw", reason="")


class Person:
    def __init__(self, top, id):
        self.top, self.id = top, id

    @property
    def viewer(self):
        return self.top.viewer(self.id)

    def send(self, type, **fields):
        command = parse(ANY_COMMAND, encode(type, **fields))
        return self.top.act(lambda turn: decide(turn, command), self.id).reply

    def create(self, name, **sheet):
        """Every ring is 2 unless it is named, so composure and endurance are 8, with 1 Void point."""
        rings = {ring: sheet.pop(ring, 2) for ring in RINGS}
        reply = self.send("create_character", name=name, rings=rings, **{"traits": TRAITS, **sheet})
        return Figure(self, reply["character"])

    def sees(self, check, at=None):
        then = replay(self.top.streams[check.id], at) if at else None
        return seen_check.check(self.viewer, self.viewer.check(check.id), then)

    def reads(self):
        """Every event that is open to this person, as one text."""
        viewer = self.viewer
        return "\n".join(event.model_dump_json() for event in self.top.events if viewer.sees(event.audience))


class Figure:
    """A character. Its attributes are those that it has now."""

    def __init__(self, person, id):
        self.person, self.top, self.id = person, person.top, id

    def __getattr__(self, name):
        return getattr(self.top.table.characters[self.id], name)

    def do(self, type, by=None, **fields):
        (by or self.person).send(type, character=self, **fields)
        return self

    def adjust(self, **changes):
        return self.do("adjust_character", reason="The story", **changes)

    def suffer(self, condition, ring=None):
        return self.do("set_condition", condition=condition, ring=ring, active=True)

    def declare(self, ring="air", skill="courtesy", by=None, **fields):
        reply = (by or self.person).send("declare", character=self, ring=ring, skill=skill, **fields)
        return Attempt(self, reply["check"])

    def play(self, faces, ring="air", **fields):
        """A whole check, in which every die is kept."""
        return self.declare(ring, **fields).roll(faces).keep_all().resolve()


class Attempt:
    """A check. Its attributes are those that a GM sees now."""

    def __init__(self, roller, id):
        self.roller, self.top, self.id = roller, roller.top, id

    def __getattr__(self, name):
        return getattr(self.top.gm.sees(self), name)

    @property
    def state(self):
        return self.top.gm.viewer.check(self.id)

    @property
    def prompt(self):
        return prompts.for_roller(self.top.table, self.state)

    @property
    def faces(self):
        return " ".join(die.face for die in self.state.dice)

    @property
    def outcome(self):
        """Success, bonus successes and shortfall."""
        result = tally.result(self.state)
        return result.success, result.bonus_successes, result.shortfall

    def do(self, type, by=None, **fields):
        (by or self.roller.person).send(type, check=self, **fields)
        return self

    def gm_does(self, type, **fields):
        return self.do(type, self.top.gm, **fields)

    def helped_by(self, helper, absorb=False):
        return self.do("assist", helper.person, character=helper, absorb=absorb)

    def apply(self, trait, of=None, by=None, **fields):
        owner = of or self.roller
        return self.do("apply_trait", by or owner.person, character=owner, trait=trait, **fields)

    def use(self, ability, **fields):
        return self.do("use_ability", ability=ability, **fields)

    def roll(self, faces, **fields):
        return self.do("roll", faces=faces.split(), **fields)

    def reroll(self, source, dice, faces, **fields):
        return self.do("reroll", source=source, dice=dice, faces=faces.split(), **fields)

    def add(self, face, kept=False, **fields):
        return self.do("add_die", face=face, kept=kept, source="A blessing", **fields)

    def alter(self, die, face, source="A knack", **fields):
        return self.do("alter_die", die=die, face=face, source=source, **fields)

    def cancel(self, die, source="A ward", **fields):
        return self.do("cancel_die", die=die, source=source, **fields)

    def keep(self, *dice):
        return self.do("keep", dice=dice)

    def keep_all(self):
        return self.keep(*(die.id for die in self.state.dice_that_are("rolled")))

    def explode(self, faces):
        return self.do("explode", faces=faces.split())

    def spend(self, option=None, amount=1, **fields):
        return self.do("spend", option=option, amount=amount, **fields)

    def resolve(self):
        return self.do("resolve")

    def withdraw(self):
        return self.gm_does("withdraw", reason="A mistake")
