"""All 10,000 pairs of rolls, against the rule said another way."""

from itertools import product

import pytest

from tests.support.exhaustive import every_way

DOUBLES = {int(digit * 2) for digit in "0123456789"}


def strength(roll, target, criticals_trump):
    """Failures are worth less than any success; the attacker needs strictly more."""
    if roll not in {0, *range(min(target, 98) + 1)}:
        return -1
    return roll + (100 if criticals_trump and roll in DOUBLES else 0)


@pytest.mark.parametrize(("skill", "fray"), [(60, 40), (33, 77), (120, 110), (-10, -5)])
@pytest.mark.parametrize(
    ("options", "trump", "mishaps"),
    [
        ({}, False, True),
        ({"criticals_trump": True}, True, True),
        ({"ruleset": "errata"}, True, False),
        ({"ruleset": "errata", "criticals_trump": False}, False, False),
    ],
)
@pytest.mark.slow
def test_every_pair_of_rolls(skill, fray, options, trump, mishaps):
    request = {
        "attacker": {"skill": skill, "weapon": {"kind": "melee", "damage": "1"}},
        "defender": {"fray": fray},
        "options": options,
    }
    seen, _ = every_way(
        "/v1/eclipse-phase/attack",
        request,
        lambda r: (
            r.report.attack.roll,
            r.report.impact.defense.roll,
            r.report.impact.hit,
            r.report.mishap,
        ),
    )
    assert set(seen) == {
        (
            a,
            d,
            strength(a, skill, trump) > strength(d, fray, trump),
            mishaps and d in DOUBLES and strength(d, fray, trump) >= 0,
        )
        for a, d in product(range(100), repeat=2)
    }
