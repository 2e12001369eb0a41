"""The actions, one a file. A new one takes a file and a line here."""

from typing import Annotated

from baraka.core.model import Choice, model
from baraka.core.rounds import refuse_unused
from baraka.systems.epsilon.actions.attack import Attack, Burst
from baraka.systems.epsilon.actions.auto import Auto
from baraka.systems.epsilon.actions.dodge import Dodge
from baraka.systems.epsilon.actions.move import ActionFields, Move
from baraka.systems.epsilon.actions.reload import Reload
from baraka.systems.epsilon.actions.wait import Wait
from baraka.systems.epsilon.fight.scene import Scene

MOVES: dict[str, type[Move]] = {
    move.type: move for move in (Attack, Burst, Dodge, Wait, Auto, Reload)
}

_TURN_WORK = 4


@model
class Action(ActionFields):
    """What one combatant does this round."""

    type: Annotated[
        str,
        Choice("ActionType", tuple(MOVES)),
        "What they do. `auto` attacks the weakest enemy standing.",
    ]


@model
class FightAction(Action):
    """What one combatant does now."""

    defender_dodges: Annotated[bool, "The `target` gives up its action to dodge this attack."] = (
        False
    )


def declare(action: ActionFields, seat: int, scene: Scene) -> Move:
    """Refuses, before any die, what could never be legal."""
    kind = MOVES[action.type]
    targets = kind.targets_of(action, seat, scene.roster)
    refuse_unused(action, kind.fields)
    move = kind(action, seat, scene)
    move.targets = targets
    return move


def play_or_skip(move: Move, scene: Scene) -> None:
    scene.dice.work.spend(_TURN_WORK)
    if obstacle := move.obstacle(scene):
        move.skip(scene, obstacle.reason)
    else:
        move.play(scene)
