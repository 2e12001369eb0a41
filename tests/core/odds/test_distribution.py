from collections import Counter
from itertools import product

import pytest
from icepool import d

from baraka.core.dice.notation import parse
from baraka.core.odds.chances import chance
from baraka.core.odds.distribution import Distribution, Estimate
from baraka.core.work import WORK_LIMIT


@pytest.mark.parametrize(("count", "sides"), [(1, 2), (2, 6), (4, 3), (3, 10)])
def test_a_sum_of_dice_equals_counting_them(count, sides):
    counted = Counter(map(sum, product(range(1, sides + 1), repeat=count)))
    assert Distribution.dice(count, sides).weights == counted


def halved(die):
    return (die + 1) // 2


BRACKETED = {
    "(3d10+6)*2": (3 @ d(10) + 6) * 2,
    "(2+1d10)/2": halved(2 + d(10)),
    "(2d6-1d10)*3/2": halved((2 @ d(6) - d(10)) * 3),
    "1d6*10-(1d8/2+1d4)/2+1": d(6) * 10 - halved(halved(d(8)) + d(4)) + 1,
}


@pytest.mark.parametrize("text", BRACKETED)
def test_a_bracketed_sum_has_the_odds_that_icepool_gives(text):
    assert Distribution.of(parse(text)).weights == dict(BRACKETED[text].items())


def test_a_sum_with_millions_of_outcomes_is_too_much_even_if_few_come_out():
    assert Estimate.of(parse("(30d1000*100+1d100)/1000")).work > WORK_LIMIT


@pytest.mark.parametrize(
    "text", ["4", "6d10+3", "3d6/4-2d8/3+1", "10d100/7", "1d2/1000", *BRACKETED]
)
def test_an_estimate_is_an_upper_bound(text):
    real, estimate = Distribution.of(parse(text)), Estimate.of(parse(text))
    assert len(real.weights) <= estimate.outcomes
    assert max(real.weights) - min(real.weights) <= estimate.span
    assert real.total <= 2**estimate.bits
    assert max(real.weights) == parse(text).highest


@pytest.mark.parametrize(
    ("ways", "out_of", "exact", "value"),
    [
        (0, 36, "0/1", 0),
        (36, 36, "1/1", 1),
        (1282, 2592, "641/1296", 0.494599),
        (1, 128, "1/128", 0.007813),
    ],
)
def test_a_chance_is_in_lowest_terms_and_rounded_half_up(ways, out_of, exact, value):
    assert vars(chance(ways, out_of)) == {"exact": exact, "value": value}
