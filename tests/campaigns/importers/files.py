"""Small character files, shaped as each program writes them."""

import json

import pytest

from campaigns.importers import read
from checks.refusals import Malformed

EXPORT = """<?xml version="1.0" encoding="UTF-8"?>
<Character>
 <Name value="Shōta"/>
 <Family value="Kitsu"/>
 <Skills>
  <Skill name="Martial Arts [Ranged]" value="2" group="Martial"/>
  <Skill name="Medicine" value="1" group="Scholar"/>
  <Skill name="Games" value="0" group="Social"/>
 </Skills>
 <Rings><Air value="1"/><Earth value="2"/><Fire value="2"/><Water value="3"/><Void value="2"/></Rings>
 <Social honor="48" glory="40" status="35"/>
 <Derived focus="3" vigilance="2" endurance="8" composure="10"/>
 <Techniques>
  <Technique name="Steady Hands" type="Distinctions"/>
  <Technique name="Dread of Bells" type="Anxieties"/>
  <Technique name="Falling Leaf" type="Kata"/>
 </Techniques>
 <PersonalTraits/>
</Character>
"""


def save(**changes):
    return {
        "save_version": 1,
        "name": "Nao",
        "family": "Shinjo",
        "base_rings": {"Air": 2, "Earth": 1, "Fire": 2, "Water": 3, "Void": 1},
        "base_skills": {"Survival": 2, "Martial Arts [Unarmed]": 1},
        "advance_stack": [advance("Skill", "Survival"), advance("Skill", "Commerce"), advance("Ring", "Earth")],
        "adv_disadv": ["Light Sleeper"],
        "techniques": [],
        "honor": 35,
        "glory": 41,
        "status": 32,
        "strife": 4,
        "fatigue": 2,
        "conditions": ["Lightly Wounded (Fire)", "Dazed"],
        **changes,
    }


def advance(kind, name):
    return {"type": kind, "name": name, "cost": 2}


def peculiarity(name, kind, payload="system"):
    return {"name": name, "type": "peculiarity", payload: {"peculiarity_type": kind, "description": "<p>Prose.</p>"}}


def pc(items=(), effects=(), **changes):
    system = {
        "identity": {"school_rank": 2},
        "rings": {"air": 3, "earth": 2, "fire": 1, "water": 2, "void": 2},
        "skills": {"martial": {"melee": 1, "ranged": 0}, "social": {"courtesy": 3}},
        "social": {"honor": 55, "glory": 47, "status": 39},
        "composure": 8,
        "endurance": 6,
        "focus": 4,
        "vigilance": 3,
        "strife": {"max": 8, "value": 5},
        "fatigue": {"max": 6, "value": 1},
        "void_points": {"max": 2, "value": 2},
        "notes": "A secret.",
        **changes,
    }
    return {
        "name": "Kakita Ren",
        "type": "character",
        "system": system,
        "items": list(items),
        "effects": list(effects),
        "_stats": {"systemId": "l5r5e"},
    }


def npc(kind, **changes):
    return pc(type=kind, skills={"martial": 2, "trade": 0}, **changes) | {"type": "npc"}


def encoded(document):
    if isinstance(document, bytes):
        return document
    return (document if isinstance(document, str) else json.dumps(document)).encode()


def imported(document):
    return read(encoded(document))


def left_out(document):
    return " ".join(imported(document).left_out)


def refusal(document):
    with pytest.raises(Malformed) as raised:
        imported(document)
    return raised.value.message
