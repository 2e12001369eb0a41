from collections import Counter
from itertools import product
from random import Random

import pytest
from icepool import d6, d10

from baraka import resolve
from tests.support.exhaustive import amounts, every_way, exact, marginal
from tests.support.games import make
from tests.systems.epsilon.odds import icepool_odds


def one_strike(path, request, index):
    """No roll serves both strikes, so each is driven with the other's dice held still."""
    second = bool(index) or request.get("hands") == "second"
    return every_way(
        path,
        request,
        lambda result: (result.report.strikes[index].hit, result.report.strikes[index].damage),
        lambda name, count, _: None if name.startswith("second/") == second else (1,) * count,
    )[0]


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("action", ["attack", "dodge", "burst"])
def test_odds_equal_the_real_rule_on_every_die(action, seed):
    path = f"/v1/epsilon/{action}"
    request = make(path, Random(f"{action} {seed}"))
    odds = resolve(f"{path}/odds", request)["result"]
    request["defender"].pop("defense_queue", None)
    strikes = [
        one_strike(path, request, i)
        for i in range(1 + ("second_weapon" in request["attacker"] and "hands" not in request))
    ]
    both = Counter()
    for (first, p), (second, q) in product(
        strikes[0].items(), (*strikes, {(False, 0): 1})[1].items()
    ):
        both[first[0] or second[0], first[1] + second[1]] += p * q
    assert amounts(odds["damage"]) == marginal(both, lambda seen: seen[1])
    assert exact(odds["hit"]) == marginal(both, lambda seen: seen[0])[True]
    hp = request["defender"].get("hp", request["defender"].get("max_hp"))
    down = None if hp is None else marginal(both, lambda seen: seen[1] >= hp)[True]
    assert (odds["defender_down"] and exact(odds["defender_down"])) == down


@pytest.mark.parametrize(
    ("notation", "die", "paired"),
    [("2d6+3", 2 @ d6 + 3, False), ("1d6-3", d6 - 3, False), ("6d10", 6 @ d10, True)],
)
def test_odds_equal_icepool(notation, die, paired):
    gun = {"damage": notation, "burst": True}
    attacker = {
        "reaction": 0,
        "skill": 6,
        "weapon": gun,
        **({"second_weapon": gun} if paired else {}),
    }
    odds = resolve("/v1/epsilon/burst/odds", {"attacker": attacker, "defender": {"reaction": 3}})
    hit, damage = icepool_odds.burst(6 - 2 * paired, 3, die)
    expected = (1 + paired) @ damage
    assert exact(odds["result"]["hit"]) == 1 - hit.probability(False) ** (1 + paired)
    assert amounts(odds["result"]["damage"]) == {
        n: expected.probability(n) for n in expected.outcomes()
    }
