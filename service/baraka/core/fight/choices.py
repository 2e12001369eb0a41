"""Lists what may be done now, so that a client needs to know no rules."""

from collections.abc import Iterator
from typing import Annotated, Any, Generic, TypeVar

from baraka.core.dice import Dice, Tray
from baraka.core.fight.combat import Combat
from baraka.core.fight.events import E
from baraka.core.fight.move import A, Offer, OfferedAction
from baraka.core.fight.roster import C
from baraka.core.fight.scene import AnyScene
from baraka.core.fight.state import F
from baraka.core.language import Language
from baraka.core.model import model
from baraka.core.options import O
from baraka.core.refusal import RuleViolation
from baraka.core.work import Work

Offered = TypeVar("Offered", bound=OfferedAction)

_CHOICE_WORK = 40


@model
class FightChoice(Generic[Offered]):
    """Something that may be done now, or why it may not."""

    action: Annotated[Offered, "Ready to send to `fight/act`, but for its `target`."]
    needs_target: Annotated[bool, "Add a `target` before sending it."]
    label: Annotated[str, "Words for a button. Wording may change."]
    reason: Annotated[
        str | None, "Null if it is allowed, else the `reason` that sending it would get."
    ]
    fields: Annotated[tuple[str, ...], "The further fields of an action that suit this one."]


def choices(
    combat: Combat[C, O, A, E, F], fight: F, work: Work, language: Language
) -> Iterator[FightChoice[OfferedAction]]:
    scene = combat.scene_of(fight, Dice(Tray("", work)))
    for seat, offer in _offers(combat, scene):
        work.spend(_CHOICE_WORK)
        scene.look_from(seat)
        yield FightChoice(
            action=offer.action,
            needs_target="target" in combat.moves[offer.action.type].fields,
            label=offer.label.say(language),
            reason=_reason(combat, offer.action, seat, scene),
            fields=scene.usable_fields(seat, offer.fields),
        )


def _offers(combat: Combat[Any, Any, A, Any, Any], scene: AnyScene) -> Iterator[tuple[int, Offer]]:
    """Gives the offers of those who may act, then the offers to act out of turn."""
    for seat in scene.may_act():
        for kind in combat.moves.values():
            if kind.takes_turn:
                yield from ((seat, offer) for offer in kind.offers(seat, scene))
    for kind in combat.moves.values():
        yield from kind.offers_out_of_turn(scene)


def _reason(
    combat: Combat[Any, Any, A, Any, Any], offered: OfferedAction, seat: int, scene: AnyScene
) -> str | None:
    """Gives the code with which the action would be refused whatever its target, or None."""
    fields = {name: value for name, value in vars(offered).items() if value is not None}
    try:
        move = combat.moves[offered.type](combat.action(**fields), seat, scene)
        move.check_others(scene)
    except RuleViolation as refusal:
        return refusal.reason
    obstacle = move.obstacle(scene)
    return obstacle.reason if obstacle else None
