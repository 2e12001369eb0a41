"""A fight as a value that the client keeps, and the steps from one to the next."""

from collections.abc import Sequence
from typing import Annotated

from baraka.core import fights
from baraka.core.dice import Dice, Tray
from baraka.core.fights import Ids, Step, Version, action_pointers, damaged, seats_of
from baraka.core.model import Bounds, Length, capped, model, replace
from baraka.core.odds import Odds
from baraka.core.refusal import Reason, RuleViolation, pointing
from baraka.core.roster import MAX_COMBATANTS, Crowd, Id, RoundNumber, seated
from baraka.core.rounds import TARGET_DOWN
from baraka.core.work import Work
from baraka.systems.epsilon.actions import FightAction, declare
from baraka.systems.epsilon.actions.attack import Attack
from baraka.systems.epsilon.actions.auto import Auto
from baraka.systems.epsilon.actions.dodge import Dodge
from baraka.systems.epsilon.actions.move import Move
from baraka.systems.epsilon.actions.wait import Wait
from baraka.systems.epsilon.attack.resolve import Assault, down_obstacle
from baraka.systems.epsilon.fight.initiative import ROLL_NAMES, Initiative, at_round_end, places
from baraka.systems.epsilon.fight.scene import Event, Scene
from baraka.systems.epsilon.odds.calculator import odds_of
from baraka.systems.epsilon.sheet.combatant import Combatant, Options, as_sent

_TOO_LATE = Reason(
    "already_acted",
    "`{id}` has no action left this round, and so none to give up for a dodge.",
    "`{id}` n'a plus d'action ce tour-ci, et ne peut donc plus y renoncer pour esquiver.",
)


@model
class FightPlace:
    """A place in the order of action."""

    id: Annotated[Id, "The combatant."]
    rank: Annotated[int, Bounds(1, MAX_COMBATANTS), "From 1. No two share one."]


@model
class Fight:
    """A fight between two calls. Send it back as it came."""

    version: Version
    step: Step
    round: RoundNumber
    options: Annotated[Options, "Fixed when the fight started."] = Options()
    order: Annotated[
        tuple[FightPlace, ...], Length(0, MAX_COMBATANTS), "This round's, first to last."
    ] = ()
    waiting: Annotated[Ids, "Those who have still to act, in order. None once it is closed."] = ()
    combatants: Annotated[tuple[Combatant, ...], Crowd, "Everyone in the fight."]

    @property
    def actors(self) -> tuple[str, ...]:
        return self.waiting[:1]

    @property
    def phase(self) -> None:
        return None


Played = tuple[Fight, Sequence[Event]]


def begin(request: Initiative, options: Options, dice: Dice) -> Played:
    roster, combatants = seated(request.combatants, as_sent)
    scene = Scene(combatants, roster, options, dice)
    ROLL_NAMES.require_known(dice, request.round, roster.ids)
    scene.open_round(request.round)
    return _played(scene, 0)


def step(fight: Fight, action: FightAction, dice: Dice) -> Played:
    scene = scene_of(fight, dice)
    move = _accepted(action, scene)
    prefix = scene.dice_of(move.seat).prefix
    ROLL_NAMES.require_known(
        dice, fight.round, scene.roster.ids, lambda name: prefix + move.roll_name(name, scene)
    )
    move.play(scene)
    scene.end_turn(move.seat)
    return _played(scene, fight.step + 1)


def next_round(fight: Fight, dice: Dice) -> Played:
    scene = scene_of(fight, dice)
    ROLL_NAMES.require_known(dice, fight.round + 1, scene.roster.ids)
    for seat in scene.waiting.copy():
        scene.tell(seat, Wait.type)
        scene.end_turn(seat)
    scene.open_round(capped(fight.round + 1))
    return _played(scene, fight.step + 1)


def edit(fight: Fight, changes: Sequence[Combatant], remove: Sequence[str], dice: Dice) -> Played:
    before, _ = _played(scene_of(fight, dice), fight.step)
    checked = [as_sent(each, f"/combatants/{index}") for index, each in enumerate(changes)]
    combatants = fights.edited(before.combatants, checked, remove)
    standing = {each.id for each in combatants if each.standing}
    waiting = tuple(id_ for id_ in _turns_to_come(before) if id_ in standing)
    ROLL_NAMES.require_known(
        dice, fight.round, [each.id or "" for each in (*before.combatants, *checked)]
    )
    if before.waiting and not waiting:
        combatants = tuple(map(at_round_end, combatants))
    order = _ranked([place.id for place in before.order if place.id not in remove])
    changed = replace(before, combatants=combatants, order=order, waiting=waiting)
    after, _ = _played(scene_of(changed, dice), fight.step)
    return (after if after == before else replace(after, step=capped(fight.step + 1))), ()


def _turns_to_come(fight: Fight) -> list[str]:
    """One who is down loses its turn only when that turn comes."""
    if not fight.waiting:
        return []
    ids = [place.id for place in fight.order]
    fallen = {each.id for each in fight.combatants if not each.standing and not each.dodging}
    later = ids[ids.index(fight.waiting[0]) :]
    return [id_ for id_ in later if id_ in fallen or id_ in fight.waiting]


def odds(fight: Fight, action: FightAction, work: Work) -> Odds:
    scene = scene_of(fight, Dice(Tray("", work)))
    move = _accepted(action, scene)
    chosen: tuple[int, Assault | RuleViolation] | None = None
    if isinstance(move, Attack):
        chosen = next(move.assaults(scene))
    elif isinstance(move, Auto):
        chosen = move.assault(scene)
    if chosen is None:
        raise fights.NO_ODDS.at("/action/type")
    target, assault = chosen
    if isinstance(assault, RuleViolation):
        assault = Assault(scene.combatants[move.seat], scene.combatants[target], (), action, False)
    with pointing(action_pointers(move.seat, "/fight", "/action")):
        return odds_of(assault, scene.options, work)


def scene_of(fight: Fight, dice: Dice) -> Scene:
    """Refuses a fight that contradicts itself."""
    with pointing({"": "/fight"}):
        roster, combatants = seated(fight.combatants, as_sent, stored=True)
        scene = Scene(combatants, roster, fight.options, dice)
        scene.enter_round(fight.round)
        scene.order = seats_of((place.id for place in fight.order), roster, "/order/{}/id")
        scene.waiting = seats_of(fight.waiting, roster, "/waiting/{}", ("order", set(scene.order)))
        for index, (sent, due) in enumerate(
            zip(fight.order, places(scene.order, roster), strict=True)
        ):
            if sent.rank != due.rank:
                raise damaged(f"/order/{index}/rank", fights.OUT_OF_ORDER)
        still = set(scene.waiting)
        if scene.waiting != [seat for seat in scene.order if seat in still]:
            raise damaged("/waiting", fights.OUT_OF_ORDER)
        for index, seat in enumerate(scene.waiting):
            if not combatants[seat].standing:
                raise damaged(f"/waiting/{index}", fights.DOWN_BUT_TO_ACT)
    return scene


def _accepted(action: FightAction, scene: Scene) -> Move:
    """The move, once nothing forbids it and any dodge against it has been made."""
    seat = scene.roster.seat(action.actor, "/action/actor")
    with pointing(action_pointers(seat, "/fight", "/action")):
        if action.type == Dodge.type:
            if down := down_obstacle(scene.combatants[seat]):
                raise down
            _require_an_action(seat, scene, "/actor")
        elif seat not in scene.waiting[:1]:
            raise fights.not_your_turn(action.actor, scene.roster.named(scene.waiting[:1]))
        move = declare(action, seat, scene)
        if obstacle := move.obstacle(scene):
            raise obstacle
        if action.defender_dodges and not scene.combatants[move.targets[0]].dodging:
            dodger = move.targets[0]
            if not scene.combatants[dodger].standing:
                raise TARGET_DOWN.at("/defender_dodges")
            _require_an_action(dodger, scene, "/defender_dodges")
            Dodge(action, dodger, scene).play(scene)
            scene.end_turn(dodger)
    return move


def _require_an_action(seat: int, scene: Scene, pointer: str) -> None:
    """Anyone who has not acted this round may dodge, at any moment."""
    if seat not in scene.waiting:
        raise _TOO_LATE.at(pointer, id=scene.roster.ids[seat])


def _played(scene: Scene, step_: int) -> Played:
    """Those who have fallen lose their turn."""
    for seat in [seat for seat in scene.waiting if not scene.combatants[seat].standing]:
        scene.end_turn(seat)
    fight = Fight(
        version=1,
        step=capped(step_),
        round=scene.round,
        options=scene.options,
        order=_ranked(scene.roster.named(scene.order)),
        waiting=scene.roster.named(scene.waiting),
        combatants=tuple(scene.combatants),
    )
    return fight, scene.events


def _ranked(ids: Sequence[str]) -> tuple[FightPlace, ...]:
    return tuple(FightPlace(id=id_, rank=rank) for rank, id_ in enumerate(ids, start=1))
