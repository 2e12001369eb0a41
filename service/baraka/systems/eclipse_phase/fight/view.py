"""What anyone can see of an event or a combatant."""

from collections.abc import Iterator

from baraka.core.fight.events import EventPart
from baraka.core.language import Text
from baraka.core.model import replace
from baraka.systems.eclipse_phase.conditions.table import CONDITIONS
from baraka.systems.eclipse_phase.fight.events import Event
from baraka.systems.eclipse_phase.sheet.combatant import Combatant

SIGNS = {
    "prone": Text("Prone", "À terre"),
    "in_cover": Text("In cover", "À couvert"),
    "full_defense": Text("On full defence", "En défense totale"),
    **{code: rule.label for code, rule in CONDITIONS.items() if rule.visible},
}


def signs(combatant: Combatant) -> tuple[str, ...]:
    shown = {each.code: True for each in combatant.conditions} | {
        "prone": combatant.prone,
        "in_cover": combatant.cover is not None,
        "full_defense": combatant.full_defense and combatant.standing,
    }
    return tuple(code for code in SIGNS if shown.get(code))


def redacted(combatant: Combatant) -> Combatant:
    """Hides the figures that a condition took from the weapon that caused it."""
    conditions = tuple(
        replace(each, **dict.fromkeys(CONDITIONS[each.code].secret))  # type: ignore[arg-type]
        for each in combatant.conditions
    )
    return replace(combatant, conditions=conditions)


def masked(enemy: Combatant) -> Combatant:
    """Fills in an enemy's missing Fray or holding skill, so that no choice reveals the gap."""
    if enemy.fray is None and enemy.reflexes is None:
        enemy = replace(enemy, fray=0)
    return replace(enemy, unarmed=0) if enemy.unarmed is None and enemy.somatics is None else enemy


def event_parts(event: Event) -> Iterator[EventPart]:
    report, type_ = event.report, event.type
    if report is None:
        yield EventPart(
            type=type_,
            target=event.target,
            victim=event.target or event.actor,
            damage=event.harm.damage if event.harm else None,
            private=event.condition is not None and not CONDITIONS[event.condition].visible,
        )
        return
    yield EventPart(
        type=type_,
        target=event.target,
        hit=report.impact.hit,
        victim=event.target,
        damage=report.impact.harm.damage,
        attack_rolls=("attack",),
        defense_rolls=("defense",),
    )
    for number, other in enumerate(report.others, start=1):
        yield EventPart(
            type=type_,
            target=other.id,
            hit=other.impact.hit,
            victim=other.id,
            damage=other.impact.harm.damage,
            defense_rolls=(f"other-{number}/defense",),
        )
