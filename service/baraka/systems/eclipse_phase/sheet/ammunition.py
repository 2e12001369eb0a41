"""Kinds of ammunition (p. 337)."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated

from baraka.core.language import Text
from baraka.core.model import Length, OneOf
from baraka.core.refusal import Reason


@dataclass(frozen=True)
class Ammunition:
    label: Text
    penetration: int = 0
    damage: int = 0
    # It adds this many d10s to the damage, or takes them off if negative.
    dice: int = 0
    halves: bool = False
    harmless: bool = False
    shock: bool = False
    armor_twice: bool = False
    goes_alone: bool = False
    guided: bool = False
    to_hit: int = 0
    # Ruling: this is for an action's second attack on one target. The book says the round's.
    to_hit_again: int = 0
    cancels_range: bool = False


# fmt: off
AMMUNITION = {
    "standard": Ammunition(Text("Standard", "Standard")),
    "armor_piercing": Ammunition(Text("Armour-piercing", "Perforantes"), -5, damage=-2),
    "reactive": Ammunition(Text("Reactive", "Réactives"), -2, damage=+2),
    "reactive_armor_piercing": Ammunition(
        Text("Reactive armour-piercing", "Perforantes réactives"), -6, damage=-1),
    "hollow_point": Ammunition(Text("Hollow point", "À pointe creuse"), +2, dice=+1),
    "biter": Ammunition(Text("Biter", "Mordantes"), dice=+1, goes_alone=True),
    "flayer": Ammunition(Text("Flayer", "Écorcheuses"), damage=+2, goes_alone=True),
    "plastic": Ammunition(Text("Plastic", "En plastique"), halves=True, armor_twice=True),
    "zap": Ammunition(Text("Zap", "Électriques"), +2, halves=True, shock=True),
    "capsule": Ammunition(Text("Capsule", "À capsule"), +1, halves=True),
    "bug": Ammunition(Text("Bug", "Mouchardes"), +1, dice=-1),
    "jammer": Ammunition(Text("Jammer", "Brouilleuses"), harmless=True),
    "splash": Ammunition(Text("Splash", "À éclaboussure"), harmless=True),
    "proximity": Ammunition(Text("Proximity", "De proximité"), -1, damage=+2, goes_alone=True),
    "homing": Ammunition(Text("Homing", "À tête chercheuse"), guided=True, to_hit=+10),
    "laser_guided": Ammunition(Text("Laser-guided", "À guidage laser"), guided=True, to_hit=+10),
    "accushot": Ammunition(Text("Accushot", "Stabilisées"), guided=True, cancels_range=True),
    "zero": Ammunition(Text("Zero", "Autocorrectrices"), guided=True, to_hit_again=+10),
}
# fmt: on

Load = Annotated[tuple[Annotated[str, OneOf("Ammunition", tuple(AMMUNITION))], ...], Length(0, 2)]

_MIXED = Reason(
    "incompatible",
    "`{first}` and `{second}` do not go together. Send one kind, or one plain and one guided; "
    "`biter`, `flayer` and `proximity` go with no other.",
    "`{first}` et `{second}` ne vont pas ensemble. Envoyez un seul type, ou un simple et un "
    "guidé ; `biter`, `flayer` et `proximity` vont seuls.",
)


def require_one_load(codes: tuple[str, ...], pointer: str) -> None:
    """Allows one kind of ammunition, or one plain kind and one guided (p. 337)."""
    if len(codes) == 2:
        first, second = (AMMUNITION[code] for code in codes)
        if first.guided == second.guided or first.goes_alone or second.goes_alone:
            raise _MIXED.at(f"{pointer}/1", first=codes[0], second=codes[1])


def same_load(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """Compares two loads, ignoring their order and `standard`, which is the default."""
    return {*one, "standard"} == {*other, "standard"}


@cache
def loaded_with(codes: tuple[str, ...]) -> Ammunition:
    """Combines a plain kind of ammunition with the guidance of a guided one (p. 337)."""
    kinds = [AMMUNITION[code] for code in codes]
    plain = next((kind for kind in kinds if not kind.guided), AMMUNITION["standard"])
    guided = next((kind for kind in kinds if kind.guided), plain)
    return replace(
        plain,
        to_hit=guided.to_hit,
        to_hit_again=guided.to_hit_again,
        cancels_range=guided.cancels_range,
    )
