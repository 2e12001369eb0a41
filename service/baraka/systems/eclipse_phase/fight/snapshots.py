"""What a fight remembers while a rank of the order acts."""

from typing import Annotated, Self

from baraka.core.fight.roster import Id
from baraka.core.model import Count, Length, Omitted, capped, model, replace
from baraka.systems.eclipse_phase.conditions.lifecycle import given
from baraka.systems.eclipse_phase.injury.wounds import status_at
from baraka.systems.eclipse_phase.sheet.combatant import Combatant, Condition, Status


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
        """Applies a blow or healing from outside the rank. Gives None if that alone downs it."""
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
