"""Which weapons strike, and what they spend."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from baraka.core.language import Text
from baraka.core.model import OneOf, replace
from baraka.core.refusal import Reason, RuleViolation
from baraka.systems.epsilon.sheet.combatant import Combatant, Weapon, holding

Hands = Annotated[Literal["both", "first", "second"], OneOf("Hands")]

HANDS = {
    "both": Text("Both weapons", "Les deux armes"),
    "first": Text("First weapon", "Première arme"),
    "second": Text("Second weapon", "Seconde arme"),
}
TWO_WEAPONS_SKILL = 2
BURST_ROUNDS = 6

NO_WEAPON = Reason(
    "no_weapon",
    "This attack needs a `{field}`.",
    "Cette attaque demande une arme (`{field}`).",
)
EMPTY = Reason(
    "out_of_ammo",
    "The weapon is empty. Reload it, or raise its `ammo`.",
    "L'arme est vide. Rechargez-la, ou augmentez `ammo`.",
)
_UNSKILLED = Reason(
    "unskilled",
    "Two weapons need a skill of 2 or more in each. Set `hands` to `first` or `second`.",
    "Deux armes demandent une compétence d'au moins 2 avec chacune. Mettez `hands` à `first` ou "
    "`second`.",
)
_NO_BURST = Reason(
    "no_such_mode",
    "No weapon here fires bursts. Set `burst` on one, or make a plain attack.",
    "Aucune arme ne tire en rafale. Activez `burst` sur l'une, ou faites une attaque simple.",
)


@dataclass(slots=True)
class Hand:
    """A weapon about to strike."""

    second: bool
    weapon: Weapon
    burst: bool

    @property
    def field(self) -> str:
        return "second_weapon" if self.second else "weapon"

    @property
    def rounds_fired(self) -> int:
        rounds = BURST_ROUNDS if self.burst else 1
        return rounds if self.weapon.ammo is None else min(rounds, self.weapon.ammo)


def held(attacker: Combatant, *, burst: bool = False) -> list[Hand]:
    """Gives the weapons that it holds. With `burst`, each that can fires a burst."""
    first, second = attacker.weapon, attacker.second_weapon
    hands = [Hand(False, first, burst and first.burst)] if first else []
    if second:
        hands.append(Hand(True, second, burst and second.burst))
    return hands


def chosen_hands(attacker: Combatant, which: Hands, *, burst: bool) -> list[Hand]:
    """Gives the weapons of an attack, loaded or not. Refuses what they could never do."""
    needed = "second_weapon" if which == "second" else "weapon"
    if getattr(attacker, needed) is None:
        raise NO_WEAPON.at(f"/attacker/{needed}", field=needed)
    hands = [
        hand for hand in held(attacker, burst=burst) if which == "both" or hand.field == needed
    ]
    if burst and not any(hand.burst for hand in hands):
        raise _NO_BURST.at(f"/attacker/{needed}/burst")
    if not _may_pair(attacker, loaded(hands)):
        raise _UNSKILLED.at("/attacker/second_weapon")
    return hands


def loaded(hands: Sequence[Hand]) -> list[Hand]:
    return [hand for hand in hands if hand.weapon.loaded]


def ammo_obstacle(hands: Sequence[Hand]) -> RuleViolation | None:
    """One loaded weapon is enough, but a burst needs one that fires bursts."""
    needed = [hand for hand in hands if hand.burst] or hands
    return None if loaded(needed) else EMPTY.at(f"/attacker/{needed[0].field}/ammo")


def hands_for_auto(attacker: Combatant) -> list[Hand]:
    """Picks the weapons for `auto`: all that it may use, in bursts where it can."""
    if (only := attacker.weapon) and not attacker.second_weapon:
        return [Hand(False, only, only.burst)] if only.loaded else []
    hands = loaded(held(attacker, burst=True)) if attacker.weapon else []
    return hands if _may_pair(attacker, hands) else hands[:1]


def roll_with(hands: Sequence[Hand], short: str) -> str:
    """Puts `second/` before a roll's short name when the second weapon strikes alone."""
    alone = len(hands) == 1 and hands[0].second
    return "second/" + short.removeprefix("second/") if alone else short


def after_firing(attacker: Combatant, hand: Hand) -> Combatant:
    if hand.weapon.ammo is None:
        return attacker
    weapon = replace(hand.weapon, ammo=hand.weapon.ammo - hand.rounds_fired)
    return holding(attacker, weapon, second=hand.second)


def _may_pair(attacker: Combatant, hands: Sequence[Hand]) -> bool:
    if len(hands) < 2:
        return True
    first, second = hands
    weaker = min(attacker.skill_with(first.weapon), attacker.skill_with(second.weapon))
    return weaker >= TWO_WEAPONS_SKILL
