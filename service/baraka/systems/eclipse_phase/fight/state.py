"""A fight as a value that the client keeps."""

from typing import Annotated, Literal, Self

from baraka.core.fights import Ids, Step, Version
from baraka.core.model import (
    MAX_COUNT,
    Bounds,
    Choice,
    Count,
    Length,
    Omitted,
    capped,
    model,
    replace,
)
from baraka.core.roster import MAX_COMBATANTS, Crowd, Id, RoundNumber
from baraka.systems.eclipse_phase.conditions.lifecycle import given
from baraka.systems.eclipse_phase.injury.wounds import status_at
from baraka.systems.eclipse_phase.options import Options
from baraka.systems.eclipse_phase.sheet.combatant import MAX_SPEED, Combatant, Condition, Status

# Room for the most wounds and traumas that a combatant can have.
_Points = Annotated[int, Bounds(-30 * MAX_COUNT, MAX_COUNT)]
_UpToACrowd = Length(0, MAX_COMBATANTS)


@model
class InitiativeTerm:
    """One part of an initiative total."""

    code: Annotated[
        Literal["dice", "initiative_score", "wounds", "traumas", "ambushed"],
        Choice("InitiativeCode"),
        "Where it came from.",
    ]
    value: Annotated[_Points, "What it adds."]


@model
class FightPlace:
    """A place in the order of action, as it was rolled."""

    id: Annotated[Id, "The combatant."]
    rank: Annotated[int, Bounds(1, MAX_COMBATANTS), "From 1. Equals share one: 1, 2, 2, 4."]
    total: Annotated[_Points, "The sum of the terms."]
    critical: Annotated[bool, "A double, which goes before all others under `quickstart`."]
    terms: Annotated[tuple[InitiativeTerm, ...], Length(0, 5), "The die, score and penalties."] = ()


@model
class Before:
    """A combatant as the present rank sees it: as it was before any of them acted."""

    id: Annotated[Id, "The combatant."]
    status: Annotated[Status, "Its status then."]
    wounds: Annotated[Count, "Its wounds then."]
    damage_taken: Annotated[Count, "Its damage then."]

    @classmethod
    def of(cls, was: Combatant) -> Self:
        return cls(
            id=was.id or "", status=was.status, wounds=was.wounds, damage_taken=was.damage_taken
        )

    def still_up_after(self, was: Combatant, now: Combatant) -> Self | None:
        """With a blow or healing from outside the rank. None if that alone leaves it down."""
        taken = capped(max(0, self.damage_taken + now.damage_taken - was.damage_taken))
        wounds = capped(max(0, self.wounds + now.wounds - was.wounds))
        felled = was.standing and not now.standing
        if felled or status_at(taken, replace(now, status=self.status)) != "active":
            return None
        return replace(self, wounds=wounds, damage_taken=taken)


@model
class Lapsed:
    """What ended when an actor's turn came. It comes back if another pays to go first."""

    id: Annotated[Id, "The combatant."]
    full_defense: Annotated[bool, Omitted(), "It was on full defence."] = False
    delay: Annotated[bool, Omitted(), "It had a delayed action."] = False
    conditions: Annotated[tuple[Condition, ...], Length(0, 2), Omitted(), "Those it had."] = ()

    @classmethod
    def between(cls, was: Combatant, now: Combatant, *, delay: bool) -> Self:
        ended = tuple(each for each in was.conditions if each not in now.conditions)
        return cls(id=was.id or "", full_defense=was.full_defense, delay=delay, conditions=ended)

    def restored(self, combatant: Combatant) -> Combatant:
        for each in self.conditions:
            combatant = given(combatant, each)
        return replace(combatant, full_defense=combatant.full_defense or self.full_defense)


@model
class Fight:
    """A fight between two calls. Send it back as it came."""

    version: Version
    step: Step
    round: RoundNumber
    phase: Annotated[int, Bounds(1, MAX_SPEED), "The action phase."]
    options: Annotated[Options, "Fixed when the fight started."] = Options()
    order: Annotated[
        tuple[FightPlace, ...], _UpToACrowd, "This round's, as rolled. New wounds may change it."
    ] = ()
    actors: Annotated[Ids, "Those whose turn it is. None once the round is closed."] = ()
    acted: Annotated[Ids, Omitted(), "Those of the same rank whose turn has passed."] = ()
    waiting: Annotated[Ids, "Those whose turn is still to come in this phase, in order."] = ()
    begun: Annotated[bool, Omitted(), "Someone has acted in this phase."] = False
    went_first: Annotated[Ids, Omitted(), "Those who paid to go first in this phase."] = ()
    delayed: Annotated[Ids, Omitted(), "Those who hold a delayed action."] = ()
    called: Annotated[Ids, Omitted(), "Those called for a delayed action in this phase."] = ()
    before: Annotated[tuple[Before, ...], _UpToACrowd, Omitted(), "Whom this rank has hit."] = ()
    lapsed: Annotated[tuple[Lapsed, ...], _UpToACrowd, Omitted(), "What its opening ended."] = ()
    combatants: Annotated[tuple[Combatant, ...], Crowd, "Everyone in the fight."]
