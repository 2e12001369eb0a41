"""The actions, one a file. A new one takes a file and a line here."""

from typing import Annotated

from baraka.core.model import Bounds, Choice, model
from baraka.core.roster import Id
from baraka.core.rounds import refuse_unused
from baraka.systems.eclipse_phase.actions.aim import Aim
from baraka.systems.eclipse_phase.actions.attack import Attack, Burst
from baraka.systems.eclipse_phase.actions.auto import Auto
from baraka.systems.eclipse_phase.actions.break_free import BreakFree
from baraka.systems.eclipse_phase.actions.delay import Delay
from baraka.systems.eclipse_phase.actions.dodge import Dodge
from baraka.systems.eclipse_phase.actions.fields import ActionFields, FightFields
from baraka.systems.eclipse_phase.actions.game_master import Damage, Heal
from baraka.systems.eclipse_phase.actions.go_first import GoFirst
from baraka.systems.eclipse_phase.actions.move import Move
from baraka.systems.eclipse_phase.actions.recover import Recover
from baraka.systems.eclipse_phase.actions.reload import Reload
from baraka.systems.eclipse_phase.actions.suppress import Suppress
from baraka.systems.eclipse_phase.actions.treat import Treat
from baraka.systems.eclipse_phase.actions.wait import Wait
from baraka.systems.eclipse_phase.fight.scene import Scene
from baraka.systems.eclipse_phase.sheet.combatant import MAX_SPEED, Combatant

IN_A_ROUND = (Attack, Burst, Dodge, Recover, Wait, Auto, Reload, Aim, Suppress, BreakFree, Treat)
IN_A_FIGHT_ONLY = (Delay, GoFirst, Damage, Heal)
MOVES: dict[str, type[Move]] = {move.type: move for move in (*IN_A_ROUND, *IN_A_FIGHT_ONLY)}


@model
class Action(ActionFields):
    """What one combatant does in one phase."""

    actor: Annotated[Id, "Who acts."]
    type: Annotated[str, Choice("ActionType", tuple(m.type for m in IN_A_ROUND)), "What they do."]
    phase: Annotated[
        int | None, Bounds(1, MAX_SPEED), "If left out: 1, or every phase for `auto`."
    ] = None


@model
class FightAction(FightFields):
    """What is done now."""

    actor: Annotated[Id | None, "Who acts. Only `damage` and `heal` need none."] = None
    type: Annotated[str, Choice("FightActionType", tuple(MOVES)), "What is done."]


def move_of(action: ActionFields, seat: int, actor: Combatant, scene: Scene) -> Move:
    """Refuses, before any die, what could never be legal."""
    kind = MOVES[action.type]
    refuse_unused(action, (*kind.fields, "phase"))
    targets = kind.targets_of(action, seat, scene.roster)
    move = kind(action, seat, actor, scene)
    move.aim_at(targets, scene)
    return move
