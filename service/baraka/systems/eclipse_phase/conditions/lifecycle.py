"""Gives conditions and ends them, as their entries say. The flags that end by themselves too."""

from collections.abc import Callable

from baraka.core.model import replace
from baraka.systems.eclipse_phase.combatant import Combatant, Condition
from baraka.systems.eclipse_phase.conditions.table import CONDITIONS, Moment


def condition(combatant: Combatant, code: str) -> Condition | None:
    for each in combatant.conditions:
        if each.code == code:
            return each
    return None


def given(combatant: Combatant, new: Condition) -> Combatant:
    """Adds a condition, or merges it with the one that it repeats."""
    old = condition(combatant, new.code)
    if old is None:
        return replace(combatant, conditions=(*combatant.conditions, new))
    merged = CONDITIONS[new.code].merge(old, new)
    return replace(
        combatant, conditions=tuple(merged if c is old else c for c in combatant.conditions)
    )


def without(combatant: Combatant, ends: Callable[[Condition], bool]) -> Combatant:
    """Gives the same object back when nothing ends, so callers can compare with `is`."""
    kept = tuple([each for each in combatant.conditions if not ends(each)])
    return (
        combatant if len(kept) == len(combatant.conditions) else replace(combatant, conditions=kept)
    )


def after(moment: Moment, combatant: Combatant) -> Combatant:
    """Removes the conditions that this moment ends."""
    if not combatant.conditions:
        return combatant
    return without(combatant, lambda each: moment in CONDITIONS[each.code].ends_on)


def released_by(other: str, combatant: Combatant) -> Combatant:
    """Removes what `other` was keeping up, such as a hold."""
    return without(
        combatant,
        lambda each: each.other == other and "other_disabled" in CONDITIONS[each.code].ends_on,
    )


def is_aiming_at(attacker: Combatant, defender: Combatant) -> bool:
    aim = condition(attacker, "aiming")
    return aim is not None and aim.other == defender.id


def after_shooting_at(attacker: Combatant, defender: Combatant) -> Combatant:
    """An aim serves for one shot (p. 193)."""
    if is_aiming_at(attacker, defender):
        return without(attacker, lambda each: each.code == "aiming")
    return attacker


def at_round_start(combatant: Combatant) -> Combatant:
    """Rolling initiative uses up an ambush."""
    return replace(combatant, ambushed=False) if combatant.ambushed else combatant


def at_turn_start(combatant: Combatant) -> Combatant:
    """Full defence lasts until the combatant's next turn starts (p. 198)."""
    if combatant.full_defense:
        combatant = replace(combatant, full_defense=False)
    return after("turn_start", combatant)


def at_round_end(combatant: Combatant) -> tuple[Combatant, list[str]]:
    """Gives the combatant one round later, and the codes of the conditions that have ended."""
    later = [(each.code, _a_round_later(each)) for each in combatant.conditions]
    ended = [code for code, each in later if each is None]
    return replace(combatant, conditions=tuple(each for _, each in later if each)), ended


def after_the_first_round(combatant: Combatant) -> Combatant:
    """In a simulation, where no game master can say so, surprise wears off."""
    return replace(combatant, defenseless=False) if combatant.defenseless else combatant


def _a_round_later(each: Condition) -> Condition | None:
    if each.rounds is None:
        return each
    if each.rounds > 0:
        return replace(each, rounds=each.rounds - 1)
    return CONDITIONS[each.code].expire(each)
