"""The listed ways to spend opportunities."""
# ruff: noqa: E501

from collections.abc import Iterable

from checks.abilities import Ability, Cost, Effect
from checks.skills import Group, Ring
from checks.values import Id, Line, Value


class Option(Value):
    """With `any_amount`, it takes its cost or more, and its effects grow with what is spent."""

    id: Id
    ability: Ability
    text: Line = ""
    any_amount: bool = False
    after_failure: bool = False

    @property
    def cost(self) -> int:
        return self.ability.cost.opportunities


def _listed(
    id: str,
    ring: Ring | None,
    cost: str,
    text: str,
    effects: Iterable[Effect] = (),
    group: Group | None = None,
    later: bool = False,
) -> Option:
    price = Cost(opportunities=int(cost.rstrip("+")))
    ability = Ability(name=id.title(), effects=tuple(effects), cost=price, ring=ring, group=group, later=later)
    return Option(id=id, ability=ability, text=text, any_amount=cost.endswith("+"), after_failure=id == "learn")


def _strife(amount: int, on_target: bool = False) -> list[Effect]:
    return [Effect(kind="strife", amount=amount, on_target=on_target)]


_KEPT_OPPORTUNITY = [Effect(kind="add_kept", face="r3")]

LISTED = {
    option.id: option
    for option in (
        _listed("read", "air", "1", "Read someone's strife and demeanor."),
        _listed("slip", "air", "1+", "Go unnoticed."),
        _listed("discover", "air", "2", "Discover a detail about a person."),
        _listed("momentum", "air", "1", "Your next martial check keeps an extra opportunity.", _KEPT_OPPORTUNITY, "martial", True),
        _listed("reassure", "earth", "1", "Another character loses 2 strife.", _strife(-2, on_target=True)),
        _listed("guard", "earth", "1+", "Lessen the risks."),
        _listed("remember", "earth", "2", "Recall a fact, or something you prepared earlier."),
        _listed("provoke", "fire", "1", "Another character gains 2 strife.", _strife(2, on_target=True)),
        _listed("dazzle", "fire", "1+", "Draw attention."),
        _listed("notice", "fire", "2", "Notice something absent or odd."),
        _listed("calm", "water", "1", "Lose 2 strife.", _strife(-2)),
        _listed("breathe", "water", "1", "Lose 1 fatigue.", [Effect(kind="fatigue", amount=-1)], "martial"),
        _listed("save", "water", "1+", "Save time or materials."),
        _listed("spot", "water", "2", "Spot a useful object or piece of terrain."),
        _listed("foresee", "void", "1", "Name a ring: your next check is 1 TN easier if it uses it.", [Effect(kind="tn", amount=-1)], later=True),
        _listed("sense", "void", "1+", "Sense the supernatural."),
        _listed("insight", "void", "2", "Gain an insight, or establish a fact about yourself."),
        _listed("steady", None, "1+", "Shed 1 strife from this roll for each opportunity.", _strife(-1)),
        _listed("learn", None, "1", "After a failure, learn the easiest skill and approach."),
        _listed("guide", None, "2", "Assist the next character who tries something similar."),
    )
}  # fmt: skip
