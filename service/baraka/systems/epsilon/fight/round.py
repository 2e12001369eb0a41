"""A whole round."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from baraka.core.dice import Dice
from baraka.core.fights import action_pointers
from baraka.core.model import Length, capped, model, replace
from baraka.core.refusal import Reason, pointing
from baraka.core.roster import MAX_COMBATANTS, seated
from baraka.core.rounds import NextRound, Winner
from baraka.systems.epsilon.actions import Action, declare, play_or_skip
from baraka.systems.epsilon.actions.dodge import Dodge, start_dodging
from baraka.systems.epsilon.actions.move import Move
from baraka.systems.epsilon.fight.initiative import ROLL_NAMES, Initiative, Place, places
from baraka.systems.epsilon.fight.scene import Event, Scene
from baraka.systems.epsilon.sheet.combatant import Combatant, Options, as_sent

_TWO_ACTIONS = Reason(
    "already_acted",
    "`{id}` already has an action this round. Keep one.",
    "`{id}` a déjà une action ce tour-ci. N'en gardez qu'une.",
)


@model
class Round(Initiative):
    actions: Annotated[
        tuple[Action, ...], Length(0, MAX_COMBATANTS), "At most one each. Those with none wait."
    ] = ()


@model
class RoundResult:
    """A round, played."""

    order: Annotated[tuple[Place, ...], "The order of action."]
    events: Annotated[tuple[Event, ...], "In that order, then those of the ones already down."]
    combatants: Annotated[tuple[Combatant, ...], "In request order, ready for the next round."]
    next_round: NextRound
    winner: Winner


def play_round(request: Round, options: Options, dice: Dice) -> RoundResult:
    roster, combatants = seated(request.combatants, as_sent)
    scene = Scene(combatants, roster, options, dice)
    moves = _moves_by_seat(request.actions, scene)
    ROLL_NAMES.require_known(
        dice, request.round, [a.actor for a in request.actions] + list(roster.ids)
    )
    scene.open_round(request.round)
    # A declared dodge holds for the whole round, whatever the order.
    for seat in scene.order:
        if isinstance(moves.get(seat), Dodge):
            start_dodging(scene, seat)
    play_turns(scene, moves)
    for seat in sorted(moves.keys() - scene.order):
        play_or_skip(moves[seat], scene)
    return RoundResult(
        order=places(scene.order, roster),
        events=tuple(replace(event, prefix=None) for event in scene.events),
        combatants=tuple(scene.combatants),
        next_round=capped(request.round + 1),
        winner=roster.winner(scene.combatants),
    )


def play_turns(scene: Scene, moves: Mapping[int, Move]) -> None:
    """Plays the open round to its end."""
    while scene.waiting:
        seat = scene.waiting[0]
        if seat in moves:
            play_or_skip(moves[seat], scene)
        scene.end_turn(seat)


def _moves_by_seat(actions: Sequence[Action], scene: Scene) -> dict[int, Move]:
    moves: dict[int, Move] = {}
    for index, action in enumerate(actions):
        here = f"/actions/{index}"
        seat = scene.roster.seat(action.actor, f"{here}/actor")
        if seat in moves:
            raise _TWO_ACTIONS.at(f"{here}/actor", id=action.actor)
        with pointing(action_pointers(seat, "", here)):
            moves[seat] = declare(action, seat, scene)
    return moves
