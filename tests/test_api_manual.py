"""docs/api.md leaves nothing out, and its example runs."""

import json
import re
import subprocess
import sys
from typing import get_args

import pytest
from django.conf import settings
from django.core.management import get_commands

from checks.abilities import Ability, EffectKind
from checks.refusals import Refusal
from tests.party import HOST_KEY
from tests.random_play import SHAPES
from tests.routes import routes

MANUAL = (settings.BASE_DIR / "docs/api.md").read_text()
# Each piece of code, up to any query, key or argument.
NAMED = set(re.findall(r"`([^`?#]*)[^`]*`", re.sub(r"```.*?```", "", MANUAL, flags=re.DOTALL)))


@pytest.mark.parametrize("type", SHAPES)
def test_every_command_has_a_row_with_exactly_its_fields(type):
    [listed] = re.findall(rf"^\| `{type}` \|([^|]*)\|", MANUAL, re.MULTILINE)
    if "A sheet's" in listed:
        listed += re.search("A sheet is (`.*?`)", MANUAL)[1]
    named = {name for code in re.findall("`(.*?)`", listed) for name in code.split(", ")}
    fields = SHAPES[type].model_fields
    assert {name.rstrip("?") for name in named} == fields.keys() - {"id", "type", "check", "version"}
    assert [name for name in named if name.endswith("?") and fields[name[:-1]].is_required()] == []


def test_every_route_is_named():
    def spellings(method, path):
        if path.startswith("/api/"):
            return {path, f"{method} {path.replace('/api/campaigns/{campaign}', '…')}"}
        return {path, f"{method} {path}", path.removeprefix("/c/{campaign}/")}

    # django-ninja keeps its root only to build addresses from.
    assert [route for route in routes() if not spellings(*route) & NAMED] == [("GET", "/api/")]


def test_every_program_refusal_and_effect_is_named():
    programs = {name for name, app in get_commands().items() if app == "campaigns"}
    assert programs == set(re.findall(r"^\| `saikoro (\w+)", MANUAL, re.MULTILINE))
    refusals = [Refusal, *(kind for kind in Refusal.__subclasses__() if kind.status != 500)]
    assert {kind.code for kind in refusals} | set(get_args(EffectKind)) <= NAMED


def test_the_example_of_an_ability_is_one():
    assert Ability.model_validate_json(re.search(r'\{"name": "Kindle".*', MANUAL)[0]).effects


def test_the_example_plays_a_check_to_its_end(server, party):
    [example] = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    env = {"SAIKORO_URL": server, "SAIKORO_HOST_KEY": HOST_KEY}
    ran = subprocess.run([sys.executable, "-c", example], env=env, capture_output=True, text=True, timeout=60)
    assert ran.stderr == ""
    result = json.loads(ran.stdout)
    assert result["success"] == (result["successes"] >= 2)
