"""Changing a TN, revealing, sharing and withdrawing. Each adds to the record, and none rewrites it."""

from collections import Counter, defaultdict

from checks import commands, tally
from checks.abilities import TRACKERS
from checks.events import check as ev
from checks.events.character import AnxietyFaced, EffectStored, EffectTaken, Tracked
from checks.play import Play, require, track
from checks.refusals import Refusal
from checks.steps import resolve


def set_tn(play: Play, command: commands.SetTn) -> None:
    check = play.check
    require(check, "declared", "rolled", "kept", "resolved", to="change the TN")
    hidden = check.tn_hidden if command.hidden_tn is None else command.hidden_tn
    if hidden and command.tn is None:
        raise Refusal("Choose a TN to hide.")
    if hidden and not check.tn_hidden:
        play.record(ev.TnHidden(check=check.id))
    play.record(ev.TnSet(check=check.id, tn=command.tn, reason=command.reason))
    if check.tn_hidden and not hidden:
        play.record(ev.Revealed(check=check.id, tn_only=True))
    if check.resolved and (before := tally.result(check)):
        _judge_again(play, before)


def _judge_again(play: Play, before: tally.Result) -> None:
    check = play.check
    success, bonus_successes, shortfall = tally.judge(check, before.successes, before.strife)
    resolve.record_judgement(play, bonus_successes, shortfall)
    play.record(ev.Corrected(check=check.id, success=success))
    if resolve.pays_void(check, "adversity") and (success is False) != (before.success is False):
        changes = (each for each in check.consequences if isinstance(each, Tracked))
        paid = sum(change.void_points for change in changes if change.reason == resolve.ADVERSITY)
        track(play, check.character, resolve.ADVERSITY, check.id, void_points=(success is False) - paid)


def reveal(play: Play, command: commands.Reveal) -> None:
    if not (play.check.tn_hidden or play.check.private):
        raise Refusal("Nothing about this check is hidden.")
    play.record(ev.Revealed(check=command.check))


def share(play: Play, command: commands.Share) -> None:
    check = play.check
    if command.public and check.private:
        raise Refusal("A private check cannot have a public link. Reveal it first.")
    if command.public == check.public:
        raise Refusal("This check has a public link already." if command.public else "This check has no public link.")
    generation = check.shared.generation + 1 if check.shared else 1
    play.record(ev.Shared(check=check.id, generation=generation, public=command.public))


def withdraw(play: Play, command: commands.Withdraw) -> None:
    check = play.check
    require(check, "declared", "rolled", "kept", "resolved", to="withdraw it")
    play.record(ev.Withdrawn(check=check.id, reason=command.reason))
    undone: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for done in check.consequences:
        match done:
            case Tracked():
                undone[done.character].subtract({tracker: getattr(done, tracker) for tracker in TRACKERS})
            case EffectStored():
                play.record(EffectTaken(character=done.character, cause=check.id, stored=done.stored, for_good=True))
            case EffectTaken() if done.stored.id not in play.roller.gone_for_good:
                play.record(EffectStored(character=done.character, cause=check.id, stored=done.stored))
    for character, changes in undone.items():
        track(
            play,
            character,
            "The check was withdrawn",
            check.id,
            strife=changes["strife"],
            fatigue=changes["fatigue"],
            void_points=changes["void_points"],
        )
    if play.roller.anxiety_faced_in == check.id:
        play.record(AnxietyFaced(character=check.character, cause=check.id, faced=False))
