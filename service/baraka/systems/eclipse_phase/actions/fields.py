"""The fields of an action. Each type of action says which of them it uses."""

from typing import Annotated, Literal

from baraka.core.dice.notation import Notation
from baraka.core.fight import move
from baraka.core.fight.roster import Id
from baraka.core.model import Bounds, Count, Length, OneOf, model
from baraka.systems.eclipse_phase.attack.firing_modes import BurstBonus, BurstMode
from baraka.systems.eclipse_phase.attack.modifiers import MODIFIERS
from baraka.systems.eclipse_phase.attack.situation import (
    MAX_OTHERS,
    Distance,
    Situation,
    Spot,
)
from baraka.systems.eclipse_phase.injury.hazards import Hazard
from baraka.systems.eclipse_phase.sheet.ammunition import Load
from baraka.systems.eclipse_phase.sheet.combatant import MAX_SPEED

NO_MODIFIER = "none"

_SecondModifiers = Annotated[
    tuple[Annotated[str, OneOf("SecondModifier", (*MODIFIERS, NO_MODIFIER))], ...], Length(0, 40)
]


@model
class Other(Spot):
    """One more who is caught. Its place counts for a blast alone."""

    id: Annotated[Id, "Who."]


@model
class ActionFields(Situation):
    actor: str | None
    type: str
    target: Annotated[Id | None, "Whom it is done to."] = None
    attacks: Annotated[int, Bounds(1, 2), "2 needs `semi_auto` or `burst` mode."] = 1
    second_target: Annotated[Id | None, "Turns the second attack on another, at -20."] = None
    mode: Annotated[BurstMode | None, "For a `burst`: `burst` if left out, or `full_auto`."] = None
    bonus: Annotated[BurstBonus, "What a burst improves. `accuracy` needs `errata`."] = "damage"
    others: Annotated[
        tuple[Other, ...], Length(0, MAX_OTHERS), "Those whom a spread or a blast also reaches."
    ] = ()
    second_modifiers: Annotated[
        _SecondModifiers,
        "The second attack's own `modifiers`, or `none` alone. If empty, the first's.",
    ] = ()
    second_distance: Annotated[Distance | None, "The second attack's own `distance`."] = None
    ammunition: Annotated[Load, "For `reload`: what to load. The same kind if left out."] = ()
    stand_up: Annotated[bool, "A quick action, made first."] = False
    drop_prone: Annotated[bool, "A quick action, made first."] = False
    take_cover: Annotated[
        Literal["minor", "moderate", "major", "none"] | None,
        OneOf("CoverTaken"),
        "A quick action, made first.",
    ] = None


@model
class RoundFields(ActionFields):
    phase: Annotated[
        int | None, Bounds(1, MAX_SPEED), "If left out: 1, or every phase for `auto`."
    ] = None


@model
class FightFields(Hazard, ActionFields):
    damage: Annotated[Notation | None, "For `damage` and `heal`: how much."] = None
    wounds: Annotated[Count, "For `heal`: the wounds to heal."] = 0


@model
class OfferedAction(move.OfferedAction):
    """An action of `fight/act`, but for its `target`."""

    weapon_id: Annotated[str | None, "The weapon to draw."] = None
    mode: Annotated[str | None, "For a `burst`."] = None
    attacks: Annotated[int | None, "2, for two shots or two bursts."] = None
    intent: Annotated[str | None, "What the attack is for."] = None
    damage: Annotated[Notation | None, "For `damage` and `heal`: put your own figure here."] = None
