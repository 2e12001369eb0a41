"""The steps from one state of a fight to the next."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from baraka.core import fights
from baraka.core.dice import Dice
from baraka.core.model import capped, replace
from baraka.core.refusal import Reason, pointing
from baraka.core.roster import seated
from baraka.systems.eclipse_phase.actions import MOVES, FightAction, move_of
from baraka.systems.eclipse_phase.actions.delay import Delay
from baraka.systems.eclipse_phase.actions.fields import QUICK, ActionFields
from baraka.systems.eclipse_phase.actions.game_master import Ruling
from baraka.systems.eclipse_phase.actions.move import Move
from baraka.systems.eclipse_phase.actions.wait import Wait
from baraka.systems.eclipse_phase.conditions import lifecycle
from baraka.systems.eclipse_phase.fight.events import Event
from baraka.systems.eclipse_phase.fight.initiative import ROLL_NAMES, Initiative, initiative_score
from baraka.systems.eclipse_phase.fight.saving import fight_of, restored, scene_of
from baraka.systems.eclipse_phase.fight.scene import Scene
from baraka.systems.eclipse_phase.fight.state import Before, Fight
from baraka.systems.eclipse_phase.options import Options
from baraka.systems.eclipse_phase.sheet.combatant import Combatant
from baraka.systems.eclipse_phase.sheet.validation import as_sent, weapon_pointers

Played = tuple[Fight, Sequence[Event]]

_NO_ACTOR = Reason(
    "missing_field", "This action needs an `actor`.", "Cette action demande un auteur (`actor`)."
)
_NOT_NOW = Reason(
    "unused_field",
    "A suppression shot is made out of turn, with no quick action. Leave `{field}` out.",
    "Un tir de barrage se fait hors de son tour, sans action rapide. Retirez `{field}`.",
)


def begin(request: Initiative, options: Options, dice: Dice) -> Played:
    roster, combatants = seated(request.combatants, as_sent)
    scene = Scene(combatants, roster, options, dice)
    ROLL_NAMES.require_known(dice, request.round, roster.ids)
    scene.open_round(request.round)
    return _played(scene, 0)


def step(fight: Fight, action: FightAction, dice: Dice) -> Played:
    scene = scene_of(fight, dice)
    with accepted(action, scene) as move:
        own = scene.dice_of(move.seat)
        if not uses_a_turn(action):
            # Numbered by the step, so that no two such rolls share a name.
            own = scene.dice.under(f"step-{fight.step + 1}/{scene.roster.ids[move.seat]}")
        ROLL_NAMES.require_known(
            dice, fight.round, scene.roster.ids, lambda name: own.prefix + name
        )
        if uses_a_turn(action):
            _take_turn(move, scene)
        else:
            move.perform(scene, own)
    return _played(scene, fight.step + 1)


def next_round(fight: Fight, dice: Dice) -> Played:
    scene = scene_of(fight, dice)
    ROLL_NAMES.require_known(dice, fight.round + 1, scene.roster.ids)
    called = [seat for seat in scene.called if seat in scene.order.actors]
    holding = {s: scene.combatants[s] for s in scene.delayed + called}
    while scene.order.actors:
        seat = scene.order.actors[0]
        if seat in holding:
            _keep_holding(seat, scene, holding[seat])
        else:
            scene.tell(seat, Wait.type, scene.dice_of(seat))
            scene.end_turn(seat)
        _pass_over_the_fallen(scene)
    with pointing({"": "/fight"}):
        scene.open_round(capped(fight.round + 1))
    return _played(scene, fight.step + 1)


def _keep_holding(seat: int, scene: Scene, as_it_delayed: Combatant) -> None:
    """Nobody asked its owner, so a delayed action is kept, and the aim that goes with it."""
    if seat not in scene.called:
        scene.tell(seat, Delay.type, scene.dice_of(seat))
    scene.combatants[seat] = replace(scene.combatants[seat], conditions=as_it_delayed.conditions)
    scene.delayed.append(seat)
    scene.end_turn(seat, keeps_aim=True)


def edit(fight: Fight, changes: Sequence[Combatant], remove: Sequence[str], dice: Dice) -> Played:
    before = fight_of(scene_of(fight, dice), fight.step)
    checked = [as_sent(each, f"/combatants/{index}") for index, each in enumerate(changes)]
    fallen = {each.id for each in before.combatants if each.full_defense and not each.standing}
    checked = [
        lifecycle.back_on_its_feet(each) if each.standing and each.id in fallen else each
        for each in checked
    ]
    combatants = fights.edited(before.combatants, checked, remove)
    for index, each in enumerate(checked):
        if each.standing:
            initiative_score(each, index, before.options.rules)
    combatants = tuple(lifecycle.released_by(set(remove), each) for each in combatants)
    ROLL_NAMES.require_known(
        dice, fight.round, [each.id or "" for each in (*before.combatants, *checked)]
    )
    if combatants == before.combatants:
        return before, ()
    scene = restored(_with_only(before, combatants), dice)
    if before.actors and not scene.order.actors:
        scene.move_on()
    after, events = _played(scene, fight.step)
    return (before if after == before else replace(after, step=capped(fight.step + 1))), events


def uses_a_turn(action: ActionFields) -> bool:
    return MOVES[action.type].takes_turn and action.intent != "suppression"


@contextmanager
def accepted(action: FightAction, scene: Scene) -> Iterator[Move]:
    """The move, once nothing forbids it. Refusals within point into the request."""
    if action.actor is not None:
        seat = scene.roster.seat(action.actor, "/action/actor")
    elif issubclass(MOVES[action.type], Ruling):
        seat = scene.roster.target(None, action.target, "/action/target")
    else:
        raise _NO_ACTOR.at("/action/actor")
    actor = scene.combatants[seat]
    scene.look_from(seat)
    for hit in scene.before:
        scene.targets.update(hit, scene.seen(hit))
    with (
        pointing(fights.action_pointers(seat, "/fight", "/action")),
        pointing(weapon_pointers(actor, action.weapon_id)),
    ):
        require_the_turn(action, seat, scene)
        move = move_of(action, seat, actor, scene)
        move.require_defenses(scene)
        if obstacle := move.obstacle(scene):
            raise obstacle
        yield move


def require_the_turn(action: ActionFields, seat: int, scene: Scene) -> None:
    order = scene.order
    if uses_a_turn(action):
        held_back = seat in scene.delayed and action.type != Delay.type
        if seat not in order.actors and not held_back:
            raise fights.not_your_turn(scene.roster.ids[seat], scene.roster.named(order.actors))
    elif action.intent == "suppression":
        for field in QUICK:
            if getattr(action, field):
                raise _NOT_NOW.at(f"/{field}", field=field)


def _take_turn(move: Move, scene: Scene) -> None:
    seat, order = move.seat, scene.order
    order.begun, scene.lapsed, scene.acting = True, {}, seat
    if seat in order.actors:
        move.perform(scene, scene.dice_of(seat))
        scene.end_turn(seat, keeps_aim=move.keeps_aim)
        return
    # A delayed action, which in a later phase costs that phase's own (p. 189).
    scene.delayed.remove(seat)
    if seat in order.waiting:
        order.waiting.remove(seat)
    move.perform(scene, scene.dice_of(seat))
    if not move.keeps_aim:
        scene.combatants[seat] = lifecycle.after("turn_end", scene.combatants[seat])


def _pass_over_the_fallen(scene: Scene) -> None:
    """Those who are down, and newcomers, have no turn."""
    while fallen := [seat for seat in scene.order.actors if not scene.can_take_turn(seat)]:
        for seat in fallen:
            scene.lapsed.pop(seat, None)
            scene.end_turn(seat)


def _played(scene: Scene, step_: int) -> Played:
    _pass_over_the_fallen(scene)
    return fight_of(scene, step_), [_with_its_weapon(event) for event in scene.events]


def _with_its_weapon(event: Event) -> Event:
    if event.report is None:
        return event
    fire, weapon = event.report.declared.fire, event.report.declared.weapon
    return replace(event, mode=fire.mode if fire else None, weapon_name=weapon.name)


def _with_only(fight: Fight, combatants: tuple[Combatant, ...]) -> Fight:
    """The game master's changes count at once, even for a rank that is acting."""
    now = {each.id: each for each in combatants}
    was = {each.id: each for each in fight.combatants}
    lists = {
        field: tuple(id_ for id_ in getattr(fight, field) if id_ in now)
        for field in ("actors", "acted", "waiting", "went_first", "delayed", "called")
    }
    return replace(
        fight,
        **lists,  # type: ignore[arg-type]
        combatants=combatants,
        order=tuple(place for place in fight.order if place.id in now),
        lapsed=tuple(each for each in fight.lapsed if each.id in now),
        before=tuple(
            each
            for each in fight.before
            if each.id in now and Before.of(now[each.id]) == Before.of(was[each.id])
        ),
    )
