"""Picks the target that `auto` attacks."""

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
    """How a simulation picks targets. Both lists are indexed by seat."""

    preference: Preference
    # This counts the combatants who are more dangerous.
    outranked_by: Sequence[int]
    # Combatants whose sheets differ only in id, name and meta have the same number here.
    likeness: Sequence[int]


class Targets:
    """Keeps a priority for each combatant as a target. The lowest is attacked first."""

    def __init__(
        self, roster: Roster, combatants: Sequence[AnyCombatant], tactic: Tactic | None = None
    ) -> None:
        self._roster, self._tactic = roster, tactic
        self._priorities = [self._priority_of(seat, each) for seat, each in enumerate(combatants)]
        # This is the first tie between unlike targets that list order broke, winner first.
        self.tie: tuple[int, int] | None = None

    def update(self, seat: int, combatant: AnyCombatant) -> None:
        self._priorities[seat] = self._priority_of(seat, combatant)

    def pick(self, actor: int, dice_of: Callable[[int], Dice]) -> int | None:
        """Picks an enemy, or None if none stands. On a tie, it picks the first listed."""
        enemies, priorities, tactic = self._roster.enemies(actor), self._priorities, self._tactic
        first = min(enemies, key=priorities.__getitem__, default=None)
        if first is None or priorities[first] == inf:
            return None
        if tactic is None:
            return first
        if tactic.preference == "random":
            standing = [seat for seat in enemies if priorities[seat] != inf]
            return standing[dice_of(actor).die("target", len(standing), lowest=0)]
        if self.tie is None and priorities.count(priorities[first]) > 1:
            for seat in enemies:
                if (
                    priorities[seat] == priorities[first]
                    and tactic.likeness[seat] != tactic.likeness[first]
                ):
                    self.tie = first, seat
                    break
        return first

    def _priority_of(self, seat: int, combatant: AnyCombatant) -> float:
        """Orders by danger if the tactic says so, then by health. Untracked health is last."""
        if not combatant.standing:
            return inf
        health = combatant.health_left
        priority = _UNTRACKED if health is None else health
        if self._tactic and self._tactic.preference == "most_dangerous":
            priority += self._tactic.outranked_by[seat] * _UNTRACKED
        return priority
