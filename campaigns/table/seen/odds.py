"""The questions of odds that a viewer may ask. Odds would give away a hidden TN or a closed sheet."""

from dataclasses import replace

from campaigns.table.seen import table as seen_table
from campaigns.table.seen.prompts import for_helpers
from campaigns.table.viewer import Viewer
from checks import forecast
from checks.check import AppliedTrait, Check, Helper
from checks.events.check import Declared
from checks.evolve import begin
from checks.odds import Question
from checks.skills import RINGS, Ring


def may_ask(viewer: Viewer, check: Check) -> bool:
    return viewer.sees_tn(check) and viewer.sees_sheet(viewer.table.characters[check.character])


def now(viewer: Viewer, check: Check, seize: bool = False) -> Question | None:
    if check.status != "declared" or not may_ask(viewer, check):
        return None
    characters = viewer.table.characters
    # What is stored may come from a private check, so only the roller's side has it counted.
    if (roller := characters[check.character]).stored and not viewer.acts_for(roller):
        characters = characters | {roller.id: replace(roller, stored=())}
    return forecast.before_the_roll(check, characters, seize)


def with_help(viewer: Viewer, check: Check) -> dict[str, Question | None]:
    """For each of the viewer's characters that could still join."""
    return {
        prompt.character: now(viewer, replace(check, helpers=(*check.helpers, Helper(prompt.character, False))))
        for prompt in for_helpers(viewer, check)
        if not prompt.helping
    }


def by_ring(viewer: Viewer, plan: Declared) -> dict[Ring, Question | None]:
    """For a check that is not declared yet, with each ring in turn."""
    return {ring: now(viewer, _as_planned(viewer, plan, ring)) for ring in RINGS}


def _as_planned(viewer: Viewer, plan: Declared, ring: Ring) -> Check:
    table, changes = viewer.table, dict[str, object](ring=ring)
    traits: list[AppliedTrait] = []
    if plan.request:
        terms = viewer.request(plan.request).terms
        changes |= {"tn": terms.tn_for(ring), "hidden_tn": terms.hidden_tn, "private": terms.private or plan.private}
        asked = {each.trait for each in terms.traits if each.character == plan.character}
        held = table.characters[plan.character].sheet.traits
        traits = [AppliedTrait(plan.character, each.kind, False, True) for each in held if each.name in asked]
    promised = [Helper(each.character, False) for each in seen_table.promises(viewer) if each.roller == plan.character]
    check = begin(plan.model_copy(update=changes))
    return replace(check, traits=tuple(traits), helpers=() if check.private else tuple(promised))
