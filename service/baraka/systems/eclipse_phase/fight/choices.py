"""What may be done now, for a client that knows no rule."""

from collections.abc import Iterator

from baraka.core.dice import Dice, Tray
from baraka.core.fights import CHOICE_WORK, FightChoice, sent_as
from baraka.core.language import Language, Text
from baraka.core.model import replace
from baraka.core.notation import parse
from baraka.core.refusal import RuleViolation
from baraka.core.work import Work
from baraka.systems.eclipse_phase.actions import IN_A_ROUND, MOVES, FightAction
from baraka.systems.eclipse_phase.actions.attack import Attack, further_fields
from baraka.systems.eclipse_phase.actions.delay import Delay
from baraka.systems.eclipse_phase.actions.fields import QUICK, Offer
from baraka.systems.eclipse_phase.actions.game_master import Damage, Heal
from baraka.systems.eclipse_phase.actions.go_first import GoFirst
from baraka.systems.eclipse_phase.attack.intents import INTENTS
from baraka.systems.eclipse_phase.attack.obstacles import unable
from baraka.systems.eclipse_phase.conditions.lifecycle import condition
from baraka.systems.eclipse_phase.fight.saving import restored
from baraka.systems.eclipse_phase.fight.scene import Scene
from baraka.systems.eclipse_phase.fight.state import Fight


def choices(fight: Fight, work: Work, language: Language) -> Iterator[FightChoice]:
    scene = restored(fight, Dice(Tray("", work)))
    for seat, (offer, label, further) in _offers(scene):
        work.spend(CHOICE_WORK)
        scene.look_from(seat)
        fields = further
        if unable(scene.seen(seat)):
            fields = tuple(field for field in fields if field not in QUICK)
        yield FightChoice(
            action=offer,
            needs_target="target" in MOVES[offer.type].fields,
            label=label.say(language),
            reason=_reason(offer, seat, scene),
            fields=fields,
        )


def _offers(scene: Scene) -> Iterator[tuple[int, tuple[Offer, Text, tuple[str, ...]]]]:
    """The actors', then those of delayed actions, suppression, going first and the game master."""
    order, rules, everyone = scene.order, scene.options.rules, scene.combatants
    for seat in order.actors + scene.delayed:
        for kind in (*IN_A_ROUND, Delay) if seat in order.actors else IN_A_ROUND:
            yield from ((seat, each) for each in kind.offers(everyone[seat], rules))
    for seat, combatant in enumerate(everyone):
        if combatant.weapon and condition(combatant, "suppressing"):
            shot = Offer(actor=combatant.id, type=Attack.type, intent="suppression")
            yield (
                seat,
                (shot, INTENTS["suppression"].label, further_fields(shot, combatant.weapon, rules)),
            )
    for seat in () if order.begun else order.actors + order.waiting:
        yield from ((seat, each) for each in GoFirst.offers(everyone[seat], rules))
    for ruling in (Damage, Heal):
        yield from ((0, each) for each in ruling.offers(everyone[0], rules))


def _reason(offer: Offer, seat: int, scene: Scene) -> str | None:
    action = sent_as(FightAction, offer)
    if offer.damage:
        action = replace(action, damage=parse(offer.damage))
    try:
        move = MOVES[action.type](action, seat, scene.combatants[seat], scene)
        move.require_defenses(scene)
    except RuleViolation as refusal:
        return refusal.reason
    obstacle = move.obstacle(scene)
    return obstacle.reason if obstacle else None
