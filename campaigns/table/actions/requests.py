"""A GM asks characters for a check."""

from campaigns.table import commands, limits
from campaigns.table import events as ev
from campaigns.table.state import MAIN_SCENE, Request
from campaigns.table.turn import Turn
from checks import commands as check_commands
from checks.events.check import Revealed
from checks.limits import require_room
from checks.refusals import OverLimit, Refusal
from checks.skills import RINGS
from checks.steps import traits
from checks.steps.declare import require_active


def request_check(turn: Turn, command: commands.RequestCheck) -> None:
    everyone = [character.id for character in turn.table.cast(MAIN_SCENE) if character.kind == "pc"]
    asked = tuple(dict.fromkeys(command.characters or everyone))
    _require_askable(turn, asked)
    terms = ev.Terms.model_validate(command.model_dump(include=set(ev.Terms.model_fields)) | {"characters": asked})
    if terms.hidden_tn and any(terms.tn_for(ring) is None for ring in RINGS):
        raise Refusal("Choose a TN to hide.")
    if terms.deadline and terms.deadline <= turn.at:
        raise Refusal("That deadline has passed already.")
    if terms.deadline and (terms.deadline - turn.at).days >= limits.DEADLINE_DAYS:
        raise OverLimit(f"A deadline can be at most {limits.DEADLINE_DAYS} days away. Check its year.")
    for each in terms.traits:
        if each.character not in asked or not _has_trait(turn, each):
            raise Refusal(f"Nobody who is asked has the trait {each.trait}.")
    turn.reply["request"] = ask(turn, terms)


def _require_askable(turn: Turn, asked: tuple[str, ...]) -> None:
    if not asked:
        raise Refusal("There is nobody to ask yet. Add a character first.")
    if len(asked) > limits.CAST:
        raise OverLimit(f"A request can ask at most {limits.CAST} characters. Choose some of them.")
    for id in asked:
        require_active(turn.characters[id])


def ask(turn: Turn, terms: ev.Terms) -> str:
    require_room(len(turn.table.requests), limits.REQUESTS, "open requests")
    turn.record(ev.Requested(request=(id := turn.chance.id()), terms=terms))
    return id


def _has_trait(turn: Turn, asked: ev.AskedTrait) -> bool:
    return any(trait.name == asked.trait for trait in turn.characters[asked.character].sheet.traits)


def on_its_terms(turn: Turn, request: Request, command: check_commands.Declare) -> check_commands.Declare:
    terms, name = request.terms, turn.characters[command.character].name
    if command.character not in terms.characters:
        raise Refusal(f"{name} was not asked for this check.")
    if command.character in request.answers:
        raise Refusal(f"{name} has had their one attempt.")
    if terms.skills and command.skill not in terms.skills:
        raise Refusal(f"This request takes {' or '.join(skill.title() for skill in terms.skills)}.")
    if terms.deadline and terms.deadline < turn.at and not turn.by_gm:
        raise Refusal("The deadline has passed. A GM can still roll for you.")
    if command.private and not (terms.private or turn.by_gm):
        raise Refusal("This request is answered in the open. Only a GM can make the check private.")
    return command.model_copy(
        update={
            "tn": terms.tn_for(command.ring),
            "hidden_tn": terms.hidden_tn,
            "private": terms.private or command.private,
            "intent": command.intent or terms.prompt,
        }
    )


def apply_traits(turn: Turn, request: Request, command: check_commands.Declare) -> None:
    for asked in dict.fromkeys(request.terms.traits):
        if asked.character == command.character and _has_trait(turn, asked):
            traits.apply_trait(
                turn, check_commands.ApplyTrait(id=command.id, check=turn.check.id, **asked.model_dump())
            )


def reveal(turn: Turn, command: commands.RevealRequest) -> None:
    request = turn.viewer.request(command.request, or_closed=True)
    if not request.terms.hidden_tn:
        raise Refusal("This request's TN is not hidden.")
    turn.record(ev.RequestRevealed(request=request.id))
    for check in map(turn.viewer.check, request.answers.values()):
        if check.tn_hidden:
            turn.record(Revealed(check=check.id, tn_only=True))


def close(turn: Turn, command: commands.CloseRequest) -> None:
    if turn.table.conflict_of(command.request):
        raise Refusal("That is a conflict's initiative. End the conflict instead.")
    turn.record(ev.RequestClosed(request=command.request))
