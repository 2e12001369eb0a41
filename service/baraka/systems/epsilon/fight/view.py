"""What anyone can see of an event or a combatant."""

from collections.abc import Iterator

from baraka.core.fight.events import EventPart
from baraka.core.model import replace
from baraka.systems.epsilon.fight.scene import Event
from baraka.systems.epsilon.sheet.combatant import Combatant


def signs(combatant: Combatant) -> tuple[str, ...]:
    return ("dodging",) if combatant.dodging else ()


def redacted(combatant: Combatant) -> Combatant:
    """Hides the defences rolled in advance, which would tell a player when to dodge."""
    return replace(combatant, defense_queue=())


def event_parts(event: Event) -> Iterator[EventPart]:
    report = event.report
    if report is None:
        yield EventPart(type=event.type, target=event.target)
        return
    hands = ("", "second/")[: len(report.strikes)]
    yield EventPart(
        type=event.type,
        target=event.target,
        hit=report.hit,
        victim=event.target,
        damage=report.damage,
        attack_rolls=tuple(f"{hand}attack" for hand in hands),
        defense_rolls=tuple(
            hand + roll for hand in hands for roll in ("defense", "defense.baraka")
        ),
    )
