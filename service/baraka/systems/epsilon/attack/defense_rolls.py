"""Defences rolled in advance."""

from typing import Annotated

from baraka.core.dice import Dice
from baraka.core.model import Bounds, model
from baraka.systems.epsilon.options import Options
from baraka.systems.epsilon.sheet.combatant import QueuedDefense


@model
class DefenseRolls:
    count: Annotated[int, Bounds(1, 100), "How many defences to roll."]


@model
class DefenseRollsResult:
    """Defences rolled in advance."""

    defense_queue: Annotated[tuple[QueuedDefense, ...], "To put in a combatant's `defense_queue`."]


def roll_defenses(request: DefenseRolls, _options: Options, dice: Dice) -> DefenseRollsResult:
    return DefenseRollsResult(
        defense_queue=tuple(
            QueuedDefense(faces=dice.roll(f"{number}/defense", 2, 6))
            for number in range(1, request.count + 1)
        )
    )
