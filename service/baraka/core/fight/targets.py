"""Whom `auto` attacks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf
from typing import Annotated, Literal

from baraka.core.dice import Dice
from baraka.core.fight.roster import AnyCombatant, Roster
from baraka.core.language import Text
from baraka.core.model import MAX_COUNT, OneOf

Preference = Annotated[Literal["weakest", "random", "most_dangerous"], OneOf("TargetTactic")]

PREFERENCES = {
    "weakest": Text("The weakest enemy", "L'ennemi le plus faible"),
    "random": Text("An enemy at random", "Un ennemi au hasard"),
    "most_dangerous": Text("The most dangerous enemy", "L'ennemi le plus dangereux"),
}

_UNTRACKED = MAX_COUNT + 1


@dataclass(frozen=True)
class Tactic:
    """A simulation's way to pick targets. Both lists go by seat."""

    preference: Preference
    # How many others are more dangerous.
    outranked_by: Sequence[int]
    # The same number for those whose sheets differ only in their names.
    likeness: Sequence[int]


class Targets:
    """Each combatant's place in the line of fire: the lowest is attacked first."""

    def __init__(
        self, roster: Roster, combatants: Sequence[AnyCombatant], tactic: Tactic | None = None
    ) -> None:
        self._roster, self._tactic = roster, tactic
        self._places = [self._place(seat, each) for seat, each in enumerate(combatants)]
        # The first tie that the list broke between unlike targets: the one picked, and another.
        self.tie: tuple[int, int] | None = None

    def update(self, seat: int, combatant: AnyCombatant) -> None:
        self._places[seat] = self._place(seat, combatant)

    def pick(self, actor: int, dice_of: Callable[[int], Dice]) -> int | None:
        """The first listed on a tie. None when no enemy stands."""
        enemies, places, tactic = self._roster.enemies(actor), self._places, self._tactic
        first = min(enemies, key=places.__getitem__, default=None)
        if first is None or places[first] == inf:
            return None
        if tactic is None:
            return first
        if tactic.preference == "random":
            standing = [seat for seat in enemies if places[seat] != inf]
            return standing[dice_of(actor).die("target", len(standing), lowest=0)]
        if self.tie is None and places.count(places[first]) > 1:
            for seat in enemies:
                if (
                    places[seat] == places[first]
                    and tactic.likeness[seat] != tactic.likeness[first]
                ):
                    self.tie = first, seat
                    break
        return first

    def _place(self, seat: int, combatant: AnyCombatant) -> float:
        """The least health left, after danger if that is preferred. Untracked is the most."""
        if not combatant.standing:
            return inf
        health = combatant.health_left
        place = _UNTRACKED if health is None else health
        if self._tactic and self._tactic.preference == "most_dangerous":
            place += self._tactic.outranked_by[seat] * _UNTRACKED
        return place
