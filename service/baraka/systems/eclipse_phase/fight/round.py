"""A whole round: every action is declared first, and what the fight then forbids is skipped."""

from collections.abc import Callable, Sequence
from typing import Annotated

from baraka.core.dice import Dice
from baraka.core.fights import action_pointers
from baraka.core.model import Length, Omitted, Unsent, capped, model, replace
from baraka.core.refusal import Reason, RuleViolation, pointing
from baraka.core.roster import MAX_COMBATANTS, seated
from baraka.core.rounds import NextRound, Winner
from baraka.systems.eclipse_phase.actions import Action, move_of
from baraka.systems.eclipse_phase.actions.auto import Auto
from baraka.systems.eclipse_phase.actions.dodge import Dodge
from baraka.systems.eclipse_phase.actions.move import Move
from baraka.systems.eclipse_phase.conditions.round_end import ROUND_END
from baraka.systems.eclipse_phase.conditions.table import ROUND_END_DAMAGE
from baraka.systems.eclipse_phase.fight.events import Event
from baraka.systems.eclipse_phase.fight.initiative import ROLL_NAMES, Initiative, Place, places
from baraka.systems.eclipse_phase.fight.scene import Scene
from baraka.systems.eclipse_phase.options import Options
from baraka.systems.eclipse_phase.sheet.combatant import MAX_SPEED, Combatant
from baraka.systems.eclipse_phase.sheet.validation import as_sent, weapon_pointers, with_drawn

_DECLARATION_WORK = 60

_TOO_SLOW = Reason(
    "too_slow",
    "`{id}` has speed {speed}, and so no phase {phase}.",
    "`{id}` a une vitesse de {speed}, et donc pas de phase {phase}.",
)
_TWO_ACTIONS = Reason(
    "already_acted",
    "`{id}` already has an action in phase {phase}. Keep one, or give it another `phase`.",
    "`{id}` a déjà une action en phase {phase}. Gardez-en une, ou changez sa `phase`.",
)
_IN_A_FIGHT_ONLY = Reason(
    "not_suppressing",
    "A suppression shot is made out of turn, which a round cannot do. Use a fight, or `/attack`.",
    "Un tir de barrage se fait hors de son tour, ce que `/round` ne permet pas. Passez par un "
    "combat, ou par `/attack`.",
)


@model
class Round(Initiative):
    actions: Annotated[
        tuple[Action, ...],
        Length(0, MAX_COMBATANTS * MAX_SPEED),
        "At most one for each combatant and phase. Those with none wait.",
    ] = ()


@model
class RoundResult:
    """A round, played."""

    order: Annotated[tuple[Place, ...], "The order as rolled. New wounds may change it."]
    events: Annotated[tuple[Event, ...], "In order. Those already down end their phase."]
    burned: Annotated[tuple[Event, ...], Omitted(), "What fire did at the end of the round."] = ()
    bled: Annotated[tuple[str, ...], "Those who bled 1 point at the end of the round."]
    combatants: Annotated[tuple[Combatant, ...], "In request order, ready for the next round."]
    next_round: NextRound
    winner: Winner
    ending: Annotated[tuple[Event, ...], Unsent()]


def play_round(request: Round, options: Options, dice: Dice) -> RoundResult:
    roster, combatants = seated(request.combatants, as_sent)
    dice.work.spend(_DECLARATION_WORK * len(request.actions))
    scene = Scene(combatants, roster, options, dice)
    script = _Script(request.actions, scene)
    ROLL_NAMES.require_known(
        dice, request.round, [a.actor for a in request.actions] + list(roster.ids)
    )
    scene.open_round(request.round)
    play_turns(scene, script.move_at, script.as_armed)
    events = [replace(event, prefix=None) for event in scene.events]
    ending = tuple(event for event in events if event.type in ROUND_END)
    return RoundResult(
        order=places(scene.order.rolled, roster),
        events=tuple(event for event in events if event.type not in ROUND_END),
        burned=tuple(event for event in ending if event.type in ROUND_END_DAMAGE),
        bled=tuple(event.actor for event in ending if event.type == "bleed"),
        combatants=tuple(scene.combatants),
        next_round=capped(request.round + 1),
        winner=roster.winner(scene.combatants),
        ending=ending,
    )


def play_turns(
    scene: Scene,
    move_at: Callable[[int, int], Move | None],
    as_armed: Callable[[Move], Move | None] | None = None,
) -> None:
    """Plays the open round to its end. `move_at` gives the move of a seat in a phase."""
    order = scene.order

    def dodgers_first(seat: int) -> bool:
        return not isinstance(move_at(seat, order.phase), Dodge)

    while order.actors:
        for seat in (
            sorted(order.actors, key=dodgers_first) if order.actors[1:] else order.actors[:]
        ):
            move = move_at(seat, order.phase)
            played = move is not None and _play_or_skip(move, scene, as_armed)
            scene.end_turn(seat, keeps_aim=played and move is not None and move.keeps_aim)


def _play_or_skip(move: Move, scene: Scene, as_armed: Callable[[Move], Move | None] | None) -> bool:
    dice, armed = scene.dice_of(move.seat), as_armed(move) if as_armed else move
    if move.seat not in scene.order.rolled:
        move.skip(scene, dice, "actor_down")
    elif armed is None:
        move.skip(scene, dice, "wrong_weapon" if scene.seen(move.seat).standing else "actor_down")
    elif obstacle := armed.obstacle(scene):
        armed.skip(scene, dice, obstacle.reason)
    else:
        scene.acting = move.seat
        armed.perform(scene, dice)
        return True
    return False


class _Script:
    """The declared actions, each checked with the weapon that its actor should hold by then."""

    def __init__(self, actions: Sequence[Action], scene: Scene) -> None:
        self._scene = scene
        self._moves: dict[tuple[int, int], Move] = {}
        self._expected: dict[Move, Combatant] = {}
        self._drawing: dict[str, list[Action]] = {}
        for action in sorted(actions, key=_first_phase):
            if action.weapon_id is not None:
                self._drawing.setdefault(action.actor, []).append(action)
        for index, action in enumerate(actions):
            seat = scene.roster.seat(action.actor, f"/actions/{index}/actor")
            with pointing(action_pointers(seat, "", f"/actions/{index}")):
                self._add(action, seat)
        for move in self._expected:
            if isinstance(move, Auto):
                move.require_defenses(scene)

    def move_at(self, seat: int, phase: int) -> Move | None:
        return self._moves.get((seat, phase))

    def as_armed(self, move: Move) -> Move | None:
        """A skipped draw, or a reload, leaves another weapon in hand. None if it will not do."""
        actor = self._scene.combatants[move.seat]
        if isinstance(move, Auto) or _in_hand(actor) == _in_hand(self._expected[move]):
            return move
        try:
            return move_of(move.action, move.seat, actor, self._scene)
        except RuleViolation:
            return None

    def _add(self, action: Action, seat: int) -> None:
        sent = actor = self._scene.combatants[seat]
        known = {weapon.id for weapon in sent.other_weapons} | {sent.weapon and sent.weapon.id}
        for earlier in self._drawing.get(action.actor, ()):
            drawable = earlier.weapon_id in known and (sent.weapon is None or sent.weapon.id)
            if drawable and _first_phase(earlier) < _first_phase(action):
                actor = with_drawn(actor, earlier.weapon_id)
        with pointing(weapon_pointers(sent, action.weapon_id or _in_hand(actor)[0])):
            move = move_of(action, seat, actor, self._scene)
        if action.intent == "suppression":
            raise _IN_A_FIGHT_ONLY.at("/intent")
        self._expected[move] = actor
        for phase in _phases(action, actor):
            if self._moves.setdefault((seat, phase), move) is not move:
                raise _TWO_ACTIONS.at("/actor", id=action.actor, phase=phase)
        if not isinstance(move, Auto):
            move.require_defenses(self._scene)


def _in_hand(actor: Combatant) -> tuple[str | None, tuple[str, ...]]:
    return (actor.weapon.id, actor.weapon.ammunition) if actor.weapon else (None, ())


def _first_phase(action: Action) -> int:
    return action.phase or 1


def _phases(action: Action, actor: Combatant) -> Sequence[int]:
    if action.phase is None:
        return range(1, actor.speed + 1) if action.type == Auto.type else [1]
    if action.phase > actor.speed:
        raise _TOO_SLOW.at("/phase", id=action.actor, speed=actor.speed, phase=action.phase)
    return [action.phase]
