"""The questions of odds that a viewer may ask. Odds would give away a hidden TN or a closed sheet."""

from dataclasses import replace

from campaigns.table.seen.prompts import for_helpers
from campaigns.table.viewer import Viewer
from checks import forecast
from checks.check import Check, Helper
from checks.odds import Question


def may_ask(viewer: Viewer, check: Check) -> bool:
    return viewer.sees_tn(check) and viewer.sees_sheet(viewer.table.characters[check.character])


def now(viewer: Viewer, check: Check, seize: bool = False) -> Question | None:
    if check.status != "declared" or not may_ask(viewer, check):
        return None
    return forecast.before_the_roll(check, viewer.table.characters, seize)


def with_help(viewer: Viewer, check: Check) -> dict[str, Question | None]:
    """For each of the viewer's characters that could still join."""
    return {
        prompt.character: now(viewer, replace(check, helpers=(*check.helpers, Helper(prompt.character, False))))
        for prompt in for_helpers(viewer, check)
        if not prompt.helping
    }
