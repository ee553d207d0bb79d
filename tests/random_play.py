"""Random commands for a table as it stands, legal and illegal, as JSON-able dicts."""

from typing import get_args
from uuid import UUID

from campaigns.table.decide import COMMANDS
from campaigns.table.seen.prompts import for_helpers, for_roller
from campaigns.table.viewer import Viewer
from checks.abilities import SIGNED, TRACKERS, EffectKind
from checks.dice import FACES, SYMBOLS, Symbol, kind_of
from checks.opportunities import LISTED
from checks.sheet import CONDITIONS, TRAIT_KINDS, WOUNDS
from checks.skills import RINGS
from checks.steps.traits import offers

SHAPES = {shape.model_fields["type"].default: shape for shape in COMMANDS}
# A test that holds seats' tokens may want to leave these out.
REVOKING = {"remove_seat", "reissue_seat"}

# Few names and skills, so that they collide.
_NAMES = ("Ember", "Mist", "Calm", "distinction", "adversity")
_SKILLS = ("courtesy", "melee", "tactics", "sentiment")
_WEIGHTS = {"declare": 8, "use_ability": 8, "apply_trait": 4, "assist": 4, "spend": 3, "save_ability": 3}
_WEIGHTS |= dict.fromkeys(("reroll", "add_die", "alter_die", "cancel_die", "reserve_dice"), 4)
_WEIGHTS |= {"next_turn": 2, "remove_seat": 0.2, "retire_character": 0.5, "end_conflict": 0.5}


def random_move(table, rng, finished=(), without=()):
    """A seat's id, and a command for it to send. `finished` are ids of checks that have left the table."""
    pick = _Picker(table, rng, finished)
    if len(table.characters) < 3:
        command = pick.command("create_character")
    elif pick.check and pick.check.is_open and rng.random() < 0.35:
        command = _any_kind(offered(table, pick.check, rng), rng)
    elif rng.random() < 0.25 and (awaited := list(_awaited(table, pick))):
        command = _any_kind(awaited, rng)
    else:
        types = [type for type in SHAPES if type not in without]
        command = pick.command(rng.choices(types, [_WEIGHTS.get(type, 1) for type in types])[0])
    return pick.sender(command), {"id": str(UUID(int=rng.getrandbits(128))), **command}


def _any_kind(commands, rng):
    type = rng.choice(sorted({command["type"] for command in commands}))
    return rng.choice([command for command in commands if command["type"] == type])


def offered(table, check, rng):
    """A command, without its id, for each thing that the roller's prompt offers. The last moves the check on."""
    prompt = for_roller(table, check)
    others = [id for id, each in table.characters.items() if id != check.character and each.shown]
    aimed = {"target": rng.choice(others)} if others else {}
    commands = [{"type": "apply_trait", "character": check.character, "trait": trait.name} for trait in prompt.traits]
    commands += [{"type": "recall_dice", "stored": [stored.id]} for stored in prompt.reserved]
    commands += [
        {"type": "use_ability", "ability": ability.name, **aimed}
        for ability in prompt.abilities
        if aimed or not ability.needs_target
    ]
    commands += [
        {"type": "spend", "option": option.id, "amount": prompt.unspent if option.any_amount else option.cost}
        | {"ring": rng.choice(RINGS[:4]), **aimed}
        for option in prompt.options
        if aimed or not option.ability.needs_target
    ]
    commands += [_use_grant(check, grant, rng) for grant in prompt.grants]
    return [{"check": check.id, **command} for command in commands + _next_steps(prompt, rng)]


def offered_to_helpers(table, check):
    for prompt in (each for seat in table.seated for each in for_helpers(Viewer(table, seat), check)):
        helper = {"check": check.id, "character": prompt.character}
        yield {"type": "absorb", "willing": True, **helper} if prompt.helping else {"type": "assist", **helper}
        yield from ({"type": "apply_trait", "trait": trait.name, **helper} for trait in prompt.lendable)


def _awaited(table, pick):
    """Answers and questions that blind choices would seldom hit upon."""
    for request in pick.some(table.requests.values(), 1):
        answer = {"request": request.id, "character": pick.one(request.terms.characters)}
        yield pick.command("declare") | answer | {"skill": pick.rng.choice(request.terms.skills or _SKILLS)}
    if check := pick.check:
        yield from offered_to_helpers(table, check)
        if check.status == "kept":
            yield {"type": "spend", "check": check.id, "amount": 1, "text": "May I?", "ask_gm": True}
        if check.awaits_gm:
            yield pick.command("answer_spend")
        yield from (pick.command("allow_trait") | {"character": offer.character} for offer in offers(check))


def _use_grant(check, grant, rng):
    dice = rng.sample(grant.dice, rng.randint(grant.least, min(grant.most, len(grant.dice))))
    fields = {
        "reroll": {"type": "reroll", "dice": dice},
        "reserve": {"type": "reserve_dice", "dice": dice},
        "cancel": {"type": "cancel_die", "die": dice[0]},
        "alter": {"type": "alter_die", "die": dice[0], "face": f"{kind_of(check.dice[dice[0] - 1].face)}5"},
    }
    return {"source": grant.source, **fields[grant.how]}


def _next_steps(prompt, rng):
    match prompt.step:
        case "adversity":
            return []
        case "roll":
            return [{"type": "roll", "seize": seize} for seize in (prompt.may_seize, False)]
        case "keep":
            own_choice = rng.sample(prompt.keepable, rng.randint(prompt.least, prompt.most))
            keeps = [own_choice, *(list(each.dice) for each in prompt.suggestions)]
            return [{"type": "keep", "dice": dice} for dice in keeps]
    return [{"type": prompt.step}]


class _Picker:
    """Fills in a command's fields by their names, mostly with things that are at the table."""

    def __init__(self, table, rng, finished):
        self.table, self.rng, self.finished = table, rng, finished
        unfinished = [check for check in table.checks.values() if check.is_open or check.awaits_gm]
        checks = unfinished if unfinished and self.often() else list(table.checks.values())
        self.check = rng.choice(checks) if checks else None

    def often(self):
        return self.rng.random() < 0.8

    def one(self, things):
        things = list(things)
        return self.rng.choice(things) if things and self.rng.random() < 0.98 else "nothing"

    def some(self, things, most=2):
        things = list(things)
        return self.rng.sample(things, min(len(things), self.rng.randint(0, most) or self.often()))

    def sender(self, command):
        character = self.table.characters.get(command.get("character", self.check and self.check.character))
        seats = [seat.id for seat in self.table.seated]
        likely = character.controller if character and character.controller in seats else self.table.owner.id
        return self.rng.choices([self.table.owner.id, likely, self.rng.choice(seats)], [6, 3, 1])[0]

    def command(self, type):
        command = {"type": type}
        for name, field in SHAPES[type].model_fields.items():
            if name not in ("id", "type") and (field.is_required() or self.rng.random() < _LIKELY.get(name, 0.25)):
                command[name] = self.value(type, name, field)
        if type == "set_condition":
            command |= self.condition()
        return command

    def value(self, type, name, field):
        if make := _BY_COMMAND.get((type, name)) or _BY_FIELD.get(name):
            return make(self)
        choices = get_args(field.annotation)
        if bool in (field.annotation, *choices):
            return self.rng.random() < 0.6
        if choices and all(isinstance(choice, str) for choice in choices):
            return self.rng.choice(choices)
        return self.rng.choice(_NAMES) if field.annotation is str else self.rng.randint(0, 4)

    def character(self):
        return self.one(self.table.characters)

    def insider(self):
        """Likely the roller or a helper."""
        if not (self.check and self.often()):
            return self.character()
        return self.rng.choice([self.check.character, *(helper.character for helper in self.check.helpers * 2)])

    def held(self, what):
        return [each for character in self.table.characters.values() for each in getattr(character, what)]

    def dice(self):
        return range(1, len(self.check.dice) + 2) if self.check else [1]

    def face(self):
        return self.rng.choice(list(SYMBOLS))

    def faces(self):
        prompt = self.check and for_roller(self.table, self.check)
        return [self.rng.choice(FACES[kind]) for kind in prompt.draws] if prompt and prompt.draws else [self.face()]

    def rings(self):
        return {ring: self.rng.randint(1, 4) for ring in RINGS}

    def skills(self):
        return {skill: self.rng.randint(0, 3) for skill in self.some([*_SKILLS, "martial"], 4)}

    def traits(self):
        return [{"name": kind.title(), "kind": kind} for kind in TRAIT_KINDS if self.often()]

    def trait(self):
        return self.rng.choice(TRAIT_KINDS).title()

    def condition(self):
        condition = self.rng.choice([*CONDITIONS, "intoxicated", "intoxicated"])
        return {"condition": condition, "ring": self.rng.choice(RINGS) if condition in WOUNDS else None}

    def effect(self):
        kind = self.rng.choice(get_args(EffectKind))
        return {
            "kind": kind,
            "amount": self.rng.choice([-2, -1, 1, 2] if kind in SIGNED else [1, 2]),
            "face": self.face() if kind.startswith("add_") else None,
            "symbol": self.rng.choice(get_args(Symbol)) if kind == "negate" else None,
            "on_target": kind in TRACKERS and not self.often(),
        }

    def ability(self, opportunities=0.15):
        return {
            "name": self.rng.choice(_NAMES),
            "effects": [self.effect() for _ in range(self.rng.choice([0, 1, 1, 1, 2, 3]))],
            "cost": {"void_points": int(not self.often()), "opportunities": int(self.rng.random() < opportunities)},
            "ring": None if self.often() else self.rng.choice(RINGS),
            "later": not self.often(),
        }


_LIKELY = {"tn": 0.8, "skills": 0.6, "traits": 0.8, "option": 0.6, "text": 0.7, "scene": 0.2, "version": 0.05}
_BY_FIELD = {
    "check": lambda pick: pick.one([pick.check.id] * 8 + pick.some(pick.finished, 1) if pick.check else []),
    "resists": lambda pick: pick.one([*pick.table.checks, *pick.finished]),
    "character": _Picker.insider,
    **dict.fromkeys(("target", "roller", "after"), _Picker.character),
    **dict.fromkeys(("characters", "surprised"), lambda pick: pick.some(pick.table.characters, 4)),
    "seat": lambda pick: pick.one(pick.table.seats),
    "scene": lambda pick: pick.one([*pick.table.scenes, "main"]),
    "request": lambda pick: pick.one(pick.table.requests),
    "option": lambda pick: pick.one([*LISTED, *pick.table.options]),
    "ability": _Picker.ability,
    "sheet": lambda pick: {"name": "Edited", "rings": pick.rings(), "skills": pick.skills(), "traits": pick.traits()},
    "rings": _Picker.rings,
    "skills": _Picker.skills,
    "traits": _Picker.traits,
    "trait": _Picker.trait,
    "conditions": lambda pick: [pick.condition()],
    "condition": lambda pick: None,
    "skill": lambda pick: pick.rng.choice(_SKILLS),
    "ring": lambda pick: pick.rng.choice(RINGS),
    "stance": lambda pick: pick.rng.choice([*RINGS, None]),
    "action": lambda pick: pick.rng.choice(["attack", "scheme", "movement", "support"]),
    "tn": lambda pick: pick.rng.choice([None, 0, 1, 1, 2, 2, 3, 4]),
    "ring_tns": lambda pick: {pick.rng.choice(RINGS): 3},
    "deadline": lambda pick: pick.rng.choice(["2001-01-01T00:00:00Z", "2032-01-01T00:00:00+09:00"]),
    "nonce": lambda pick: f"{pick.rng.getrandbits(64):x}",
    "face": _Picker.face,
    "faces": _Picker.faces,
    "die": lambda pick: pick.rng.choice(pick.dice()),
    "dice": lambda pick: pick.some(pick.dice()),
    **dict.fromkeys(("amount", "spend", "count", "place"), lambda pick: pick.rng.choice([1, 1, 1, 2])),
}
_BY_COMMAND = {
    **{
        (type, "character"): _Picker.character
        for type in ("declare", "assist", "set_combatant", "move_combatant", "show_character")
    },
    **{("adjust_character", tracker): lambda pick: pick.rng.randint(-5, 12) for tracker in TRACKERS},
    ("create_character", "strife"): lambda pick: pick.rng.randint(0, 20),
    ("request_check", "skills"): lambda pick: pick.some(_SKILLS, 4),
    ("request_check", "traits"): lambda pick: [{"character": pick.character(), "trait": pick.trait()}][pick.often() :],
    ("add_option", "ability"): lambda pick: pick.ability(opportunities=0.9),
    ("remove_option", "option"): lambda pick: pick.one(pick.table.options),
    ("use_ability", "ability"): lambda pick: pick.ability() if pick.often() else pick.rng.choice(_NAMES),
    ("discard_stored", "stored"): lambda pick: pick.one(stored.id for stored in pick.held("stored")),
    ("recall_dice", "stored"): lambda pick: [pick.one(stored.id for stored in pick.held("stored"))],
}
