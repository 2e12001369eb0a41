"""The named combat modifiers (p. 193)."""

from dataclasses import dataclass
from typing import Annotated, Literal

from baraka.core.language import Text
from baraka.core.model import OneOf
from baraka.systems.eclipse_phase.options import ModifierValue, Ruleset

Weapons = Literal["any", "melee", "ranged"]


@dataclass(frozen=True)
class Modifier:
    code: str
    fixed: ModifierValue | None
    label: Text
    weapons: Weapons
    excludes: tuple[str, ...]

    def value_in(self, rules: Ruleset) -> ModifierValue:
        return self.fixed or rules.modifiers[self.code]


# A plain number is added to the attack.
_Entry = tuple[str, int | ModifierValue | None, str, str]
_BY_RULESET = None

# The codes of one row exclude each other.
# fmt: off
_ROWS: list[tuple[Weapons, list[_Entry]]] = [
    ("any", [("off_hand", -20, "Off hand", "Main non directrice")]),
    ("any", [("superior_position", +20, "Superior position", "Position avantageuse")]),
    ("any", [("two_handed_in_one_hand", -20,
              "Two-handed weapon in one hand", "Arme à deux mains tenue d'une main")]),
    ("any", [("called_shot", -10, "Called shot", "Attaque localisée")]),
    ("any", [
        ("target_very_small", -30, "Very small target", "Très petite cible"),
        ("target_small", -10, "Small target", "Petite cible"),
        ("target_large", +10, "Large target", "Grande cible"),
        ("target_very_large", +30, "Very large target", "Très grande cible"),
    ]),
    ("any", [
        ("visibility_minor", -10, "Poor visibility", "Visibilité réduite"),
        ("visibility_major", -20, "Very poor visibility", "Visibilité très réduite"),
        ("blind_attack", -30, "Blind attack", "Attaque en aveugle"),
    ]),
    ("melee", [("charge", _BY_RULESET, "Charge", "Charge")]),
    ("melee", [("receiving_charge", _BY_RULESET, "Receiving a charge", "Réception de charge")]),
    ("melee", [
        ("reach_attacker", +10, "Attacker has reach", "Allonge de l'attaquant"),
        ("reach_defender", ModifierValue(+10, "defense"),
         "Defender has reach", "Allonge du défenseur"),
    ]),
    ("ranged", [("smartlink", +10, "Smartlink", "Interface d'arme")]),
    ("ranged", [("attacker_in_cover", -10, "Firing from cover", "Attaquant à couvert")]),
    ("ranged", [("attacker_running", -20, "Firing on the run", "Attaquant en course")]),
    ("ranged", [("attacker_in_melee", -30, "Firing in melee", "Attaquant au contact")]),
    ("ranged", [
        ("cover_minor", -10, "Minor cover", "Couvert mineur"),
        ("cover_moderate", -20, "Moderate cover", "Couvert modéré"),
        ("cover_major", -30, "Major cover", "Couvert majeur"),
        ("target_hidden", -60, "Hidden target", "Cible cachée"),
    ]),
    ("ranged", [("target_prone_far", -10,
                 "Target prone, 10 m or more", "Cible au sol, à 10 m ou plus")]),
    ("ranged", [
        ("aim_quick", +10, "Quick aim", "Tir ciblé rapide"),
        ("aim_complex", +30, "Complex aim", "Tir ciblé complexe"),
    ]),
    ("ranged", [("indirect_fire", -30, "Indirect fire", "Tir indirect")]),
    ("ranged", [
        ("range_point_blank", +10, "Point blank", "Bout portant"),
        ("range_medium", -10, "Medium range", "Portée moyenne"),
        ("range_long", -20, "Long range", "Portée longue"),
        ("range_extreme", -30, "Extreme range", "Portée extrême"),
    ]),
]
# fmt: on

MODIFIERS = {
    code: Modifier(
        code,
        ModifierValue(value) if isinstance(value, int) else value,
        Text(en, fr),
        weapons,
        tuple(e[0] for e in row if e[0] != code),
    )
    for weapons, row in _ROWS
    for code, value, en, fr in row
}
ModifierCode = Annotated[str, OneOf("Modifier", tuple(MODIFIERS))]

AIMS = tuple(code for code in MODIFIERS if code.startswith("aim_"))
RANGES = tuple(code for code in MODIFIERS if code.startswith("range_"))
