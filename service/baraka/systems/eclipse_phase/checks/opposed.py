"""The opposed test: who wins, and why."""

from baraka.core.language import Text
from baraka.systems.eclipse_phase.checks.d100 import Check
from baraka.systems.eclipse_phase.options import Options, Ruleset

REASONS = {
    "attack_failed": Text("the attack fails", "l'attaque échoue"),
    "no_defense": Text("there is no defence", "aucune défense"),
    "defense_failed": Text("the defence fails", "la défense échoue"),
    "attack_critical": Text("the critical attack wins", "l'attaque critique l'emporte"),
    "defense_critical": Text("the critical defence wins", "la défense critique l'emporte"),
    "attack_higher": Text("the attack rolls higher", "l'attaque fait le plus haut jet"),
    "defense_higher": Text("the defence rolls higher", "la défense fait le plus haut jet"),
    "tie": Text("a tie goes to the defence", "l'égalité va à la défense"),
    "in_blast": Text("it is caught in the blast", "le souffle l'atteint"),
    "out_of_blast": Text("the blast does not reach it", "le souffle ne l'atteint pas"),
}


def opposed(attack: Check, defense: Check | None, options: Options) -> tuple[bool, str]:
    """Says whether the attack hits, and gives the code of the reason."""
    if not attack.success:
        return False, "attack_failed"
    if defense is None:
        return True, "no_defense"
    if not defense.success:
        return True, "defense_failed"
    if options.criticals_trump and attack.critical != defense.critical:
        return (True, "attack_critical") if attack.critical else (False, "defense_critical")
    if attack.roll == defense.roll:
        return False, "tie"
    return (True, "attack_higher") if attack.roll > defense.roll else (False, "defense_higher")


def is_mishap(defense: Check | None, rules: Ruleset) -> bool:
    """A critical defence disables the attacker's weapon, hit or miss."""
    critical_defense = defense is not None and defense.success and defense.critical
    return critical_defense and rules.critical_defense_disables_weapon
