"""Counts the 10,000 ways for an opposed test to go, without trying each."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from baraka.systems.eclipse_phase.checks.d100 import (
    D100,
    WIDE_MARGIN,
    Check,
    Difficulty,
    check,
    succeeds,
    swapped,
)
from baraka.systems.eclipse_phase.checks.opposed import is_mishap, opposed
from baraka.systems.eclipse_phase.options import Options, Ruleset

# This pairs rolls that the rules treat alike, in rising order, with the faces per roll.
_Alike = tuple[Sequence[Check], int]


def contests(
    attack: Difficulty, defense: Difficulty | None, options: Options, *, scatters: bool = False
) -> Iterator[tuple[Check, bool, bool, Fraction]]:
    """Yields a sample roll, hit, mishap and chance for each kind. `scatters` splits failures."""
    rules = options.rules
    defenses: Sequence[tuple[Sequence[Check | None], int]] = (
        _kinds(defense, rules, by_margin=False) if defense else [([None], len(D100))]
    )
    for attacks, faces in _kinds(attack, rules, by_margin=True, each_failure=scatters):
        pairs: Counter[tuple[bool, bool]] = Counter()
        for rising, ways in defenses:
            mishap = is_mishap(rising[0], rules)
            wins = _wins(attacks, rising, options) if attacks[0].success else 0
            pairs[True, mishap] += wins * faces * ways
            pairs[False, mishap] += (len(attacks) * len(rising) - wins) * faces * ways
        for (hit, mishap), count in pairs.items():
            if count:
                yield attacks[0], hit, mishap, Fraction(count, len(D100) ** 2)


def _kinds(
    test: Difficulty, rules: Ruleset, *, by_margin: bool, each_failure: bool = False
) -> list[_Alike]:
    """Groups the rolls by kind. One failure stands for all, unless `each_failure` is set."""
    kinds: dict[object, list[Check]] = defaultdict(list)
    failures = 0
    for roll in D100:
        if each_failure or succeeds(roll, test.target):
            made = check(test, swapped(roll) if test.spend == "swap_digits" else roll, rules)
            kinds[kind_of(made) if by_margin else made.critical].append(made)
        else:
            failures += 1
    alike: list[_Alike] = [(rising, 1) for rising in kinds.values()]
    return [*alike, ([check(test, D100[-1], rules)], failures)] if failures else alike


def kind_of(made: Check) -> tuple[bool, bool, int]:
    """Gives all that damage and scatter depend on: success, critical and margin band."""
    if made.success:
        return True, made.critical, min(2, made.margin // WIDE_MARGIN)
    return False, False, min(2, max(0, made.margin - 1) // WIDE_MARGIN)


def _wins(attacks: Sequence[Check], defenses: Sequence[Check | None], options: Options) -> int:
    """Counts the pairs that the attack wins. Both lists must be in rising order."""
    wins = beaten = 0
    for attack in attacks:
        while beaten < len(defenses) and opposed(attack, defenses[beaten], options)[0]:
            beaten += 1
        wins += beaten
    return wins
