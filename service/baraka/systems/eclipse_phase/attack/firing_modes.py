"""Firing modes and ammunition."""

from typing import Annotated, Literal

from baraka.core.language import Text
from baraka.core.model import OneOf, model, replace
from baraka.core.refusal import Reason
from baraka.systems.eclipse_phase.options import Ruleset
from baraka.systems.eclipse_phase.sheet.weapon import Weapon

BurstMode = Annotated[Literal["burst", "full_auto"], OneOf("BurstMode")]
BurstBonus = Annotated[Literal["damage", "accuracy"], OneOf("BurstBonus")]

ROUNDS_FIRED = {"single_shot": 1, "semi_auto": 1, "burst": 3, "full_auto": 10}

_MELEE_BURST = Reason(
    "no_such_mode",
    "A melee weapon has no burst. Make a plain attack.",
    "Une arme de mêlée ne tire pas en rafale. Faites une attaque simple.",
)
_NO_SUCH_MODE = Reason(
    "no_such_mode",
    "This needs {needed} among the weapon's `modes`, which are: {modes}.",
    "Il faut pour cela {needed} parmi les `modes` de l'arme, qui sont : {modes}.",
)
_BLAST_BURST = Reason(
    "no_such_mode",
    "A weapon with a `blast` has no burst or full auto. Make a plain attack.",
    "Une arme à explosion (`blast`) n'a ni rafale ni tir automatique. Faites une attaque simple.",
)
_SINGLE = Text("`single_shot` or `semi_auto`", "`single_shot` ou `semi_auto`")
_NO_ACCURACY = Reason(
    "not_in_ruleset",
    "This ruleset has no `accuracy` bonus. Use `damage`, or the `errata` ruleset.",
    "Ces règles n'ont pas de bonus `accuracy`. Prenez `damage`, ou les règles `errata`.",
)


@model
class Fire:
    """Automatic fire. A plain attack has None in its place."""

    mode: Annotated[BurstMode, "A burst spends 3 rounds, full auto 10."] = "burst"
    bonus: Annotated[BurstBonus, "What it improves. `accuracy` needs `errata`."] = "damage"


def can_fire(weapon: Weapon, fire: Fire | None) -> bool:
    if weapon.kind == "melee":
        return fire is None
    if fire is None:
        return "single_shot" in weapon.modes or "semi_auto" in weapon.modes
    return fire.mode in weapon.modes and weapon.blast is None


def can_attack_twice(weapon: Weapon, fire: Fire | None) -> bool:
    mode = "semi_auto" if fire is None else fire.mode
    return weapon.kind == "ranged" and mode != "full_auto" and mode in weapon.modes


def require_mode(weapon: Weapon, fire: Fire | None) -> None:
    if can_fire(weapon, fire):
        return
    if weapon.kind == "melee":
        raise _MELEE_BURST.at("/attacker/weapon/kind")
    if weapon.blast and fire:
        raise _BLAST_BURST.at("/attacker/weapon/blast")
    needed = _SINGLE if fire is None else f"`{fire.mode}`"
    raise _NO_SUCH_MODE.at("/attacker/weapon/modes", needed=needed, modes=", ".join(weapon.modes))


def accuracy(fire: Fire | None, rules: Ruleset) -> int:
    if fire is None or fire.bonus != "accuracy":
        return 0
    if fire.mode not in rules.fire_accuracy:
        raise _NO_ACCURACY.at("/bonus")
    return rules.fire_accuracy[fire.mode]


def rounds_needed(fire: Fire | None) -> int:
    return ROUNDS_FIRED["single_shot" if fire is None else fire.mode]


def has_ammo(weapon: Weapon, rounds: int) -> bool:
    return weapon.ammo is None or weapon.kind == "melee" or weapon.ammo >= rounds


def after_firing(weapon: Weapon, rounds: int) -> Weapon:
    if weapon.ammo is None or weapon.kind == "melee":
        return weapon
    return replace(weapon, ammo=weapon.ammo - rounds)
