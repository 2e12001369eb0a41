"""The named combat modifiers (p. 193)."""

from dataclasses import dataclass
from typing import Annotated, Literal

from baraka.core.language import Text
from baraka.core.model import Choice
from baraka.systems.eclipse_phase.options import Effect, Ruleset

Weapons = Literal["any", "melee", "ranged"]


@dataclass(frozen=True)
class Modifier:
    code: str
    fixed: Effect | None
    label: Text
    weapons: Weapons
    excludes: tuple[str, ...]

    def effect(self, rules: Ruleset) -> Effect:
        return self.fixed or rules.modifiers[self.code]


_Entry = tuple[str, Effect | None, str, str]
_BY_RULESET = None

# The codes of one row exclude each other.
# fmt: off
_ROWS: list[tuple[Weapons, list[_Entry]]] = [
    ("any", [("off_hand", Effect(-20), "Off hand", "Main non directrice")]),
    ("any", [("superior_position", Effect(+20), "Superior position", "Position avantageuse")]),
    ("any", [("two_handed_in_one_hand", Effect(-20),
              "Two-handed weapon in one hand", "Arme à deux mains tenue d'une main")]),
    ("any", [("called_shot", Effect(-10), "Called shot", "Attaque localisée")]),
    ("any", [
        ("target_very_small", Effect(-30), "Very small target", "Très petite cible"),
        ("target_small", Effect(-10), "Small target", "Petite cible"),
        ("target_large", Effect(+10), "Large target", "Grande cible"),
        ("target_very_large", Effect(+30), "Very large target", "Très grande cible"),
    ]),
    ("any", [
        ("visibility_minor", Effect(-10), "Poor visibility", "Visibilité réduite"),
        ("visibility_major", Effect(-20), "Very poor visibility", "Visibilité très réduite"),
        ("blind_attack", Effect(-30), "Blind attack", "Attaque en aveugle"),
    ]),
    ("melee", [("charge", _BY_RULESET, "Charge", "Charge")]),
    ("melee", [("receiving_charge", _BY_RULESET, "Receiving a charge", "Réception de charge")]),
    ("melee", [
        ("reach_attacker", Effect(+10), "Attacker has reach", "Allonge de l'attaquant"),
        ("reach_defender", Effect(+10, "defense"), "Defender has reach", "Allonge du défenseur"),
    ]),
    ("ranged", [("smartlink", Effect(+10), "Smartlink", "Interface d'arme")]),
    ("ranged", [("attacker_in_cover", Effect(-10), "Firing from cover", "Attaquant à couvert")]),
    ("ranged", [("attacker_running", Effect(-20), "Firing on the run", "Attaquant en course")]),
    ("ranged", [("attacker_in_melee", Effect(-30), "Firing in melee", "Attaquant au contact")]),
    ("ranged", [
        ("cover_minor", Effect(-10), "Minor cover", "Couvert mineur"),
        ("cover_moderate", Effect(-20), "Moderate cover", "Couvert modéré"),
        ("cover_major", Effect(-30), "Major cover", "Couvert majeur"),
        ("target_hidden", Effect(-60), "Hidden target", "Cible cachée"),
    ]),
    ("ranged", [("target_prone_far", Effect(-10),
                 "Target prone, 10 m or more", "Cible au sol, à 10 m ou plus")]),
    ("ranged", [
        ("aim_quick", Effect(+10), "Quick aim", "Tir ciblé rapide"),
        ("aim_complex", Effect(+30), "Complex aim", "Tir ciblé complexe"),
    ]),
    ("ranged", [("indirect_fire", Effect(-30), "Indirect fire", "Tir indirect")]),
    ("ranged", [
        ("range_point_blank", Effect(+10), "Point blank", "Bout portant"),
        ("range_medium", Effect(-10), "Medium range", "Portée moyenne"),
        ("range_long", Effect(-20), "Long range", "Portée longue"),
        ("range_extreme", Effect(-30), "Extreme range", "Portée extrême"),
    ]),
]
# fmt: on

MODIFIERS = {
    code: Modifier(code, fixed, Text(en, fr), weapons, tuple(e[0] for e in row if e[0] != code))
    for weapons, row in _ROWS
    for code, fixed, en, fr in row
}
ModifierCode = Annotated[str, Choice("Modifier", tuple(MODIFIERS))]

AIMS = tuple(code for code in MODIFIERS if code.startswith("aim_"))
COVERS = ("cover_minor", *MODIFIERS["cover_minor"].excludes)
RANGES = tuple(code for code in MODIFIERS if code.startswith("range_"))
