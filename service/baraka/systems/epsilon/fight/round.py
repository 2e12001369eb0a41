"""The request and the result of `/round`."""

from typing import Annotated

from baraka.core.dice import Dice
from baraka.core.fight.one_turn_each import Place, places
from baraka.core.fight.play import Opening
from baraka.core.fight.roster import MAX_COMBATANTS, seated
from baraka.core.fight.round import RoundResult, play_round
from baraka.core.model import Length, model
from baraka.systems.epsilon.actions import MOVES, Action
from baraka.systems.epsilon.fight.scene import Event, Scene
from baraka.systems.epsilon.options import Options
from baraka.systems.epsilon.sheet.combatant import Combatant, as_sent

Result = RoundResult[Combatant, Event, Place]


@model
class Round(Opening[Combatant]):
    actions: Annotated[
        tuple[Action, ...], Length(0, MAX_COMBATANTS), "At most one each. Those with none wait."
    ] = ()


def whole_round(request: Round, options: Options, dice: Dice) -> Result:
    roster, combatants = seated(request.combatants, as_sent)
    scene = Scene(combatants, roster, options, dice)
    play_round(scene, request.round, MOVES, request.actions)
    return RoundResult.of(scene, places(scene.order, roster))
