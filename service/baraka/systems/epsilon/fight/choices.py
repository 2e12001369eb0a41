"""What may be done now, for a client that knows no rule."""

from collections.abc import Iterator

from baraka.core.dice import Dice, Tray
from baraka.core.fights import CHOICE_WORK, FightChoice, sent_as
from baraka.core.language import Language
from baraka.core.refusal import RuleViolation
from baraka.core.work import Work
from baraka.systems.epsilon.actions import MOVES, FightAction
from baraka.systems.epsilon.actions.dodge import Dodge
from baraka.systems.epsilon.actions.move import Move, Offer
from baraka.systems.epsilon.fight.scene import Scene
from baraka.systems.epsilon.fight.step import Fight, scene_of


def choices(fight: Fight, work: Work, language: Language) -> Iterator[FightChoice]:
    scene = scene_of(fight, Dice(Tray("", work)))
    for place, seat in enumerate(scene.waiting):
        for kind in MOVES.values() if place == 0 else [Dodge]:
            for offer, label, fields in kind.offers(scene.roster.ids[seat], scene.combatants[seat]):
                work.spend(CHOICE_WORK)
                yield FightChoice(
                    action=offer,
                    needs_target="target" in kind.fields,
                    label=label.say(language),
                    reason=_reason(kind, offer, seat, scene),
                    fields=fields,
                )


def _reason(kind: type[Move], offer: Offer, seat: int, scene: Scene) -> str | None:
    try:
        obstacle = kind(sent_as(FightAction, offer), seat, scene).obstacle(scene)
    except RuleViolation as refusal:
        return refusal.reason
    return obstacle.reason if obstacle else None
