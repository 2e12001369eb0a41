from random import Random

import pytest
from icepool import d10

from baraka import resolve
from tests.support.exhaustive import amounts, every_way, exact, marginal
from tests.support.games import make
from tests.systems.eclipse_phase.fights import SPENDS
from tests.systems.eclipse_phase.odds import icepool_odds

AFTER_A_WOUND = ("knockdown", "unconsciousness")
WITH_DICE = {
    "ammunition",
    "shock",
    "cone",
    "blast",
    "blast_at",
    "others",
    "extra_weapons",
    "intent",
    "weapon_id",
}


def harm(result):
    return result.report.impact.harm


def assert_equals_the_real_rule(path, request):
    """Every die up to the damage; then, for each damage, every unconsciousness die."""
    odds = resolve(f"{path}/odds", request)["result"]
    chances, witnesses = every_way(
        path,
        request,
        lambda result: (result.report.impact.hit, harm(result).damage, harm(result).new_wounds),
        lambda name, *_: (0,) if name in AFTER_A_WOUND else None,
    )
    assert exact(odds["hit"]) == marginal(chances, lambda seen: seen[0])[True]
    assert amounts(odds["damage"]) == marginal(chances, lambda seen: seen[1])
    assert amounts(odds["new_wounds"]) == marginal(chances, lambda seen: seen[2])
    down = sum(
        chance * chance_down(path, request, witnesses[seen]) for seen, chance in chances.items()
    )
    tracked = "durability" in request["defender"]
    assert (odds["defender_down"] and exact(odds["defender_down"])) == (down if tracked else None)


def chance_down(path, request, dice):
    return every_way(
        path,
        request,
        lambda result: harm(result).defender_down,
        lambda name, *_: None if name == "unconsciousness" else dice[name],
    )[0][True]


@pytest.mark.parametrize(
    ("action", "seed"),
    [*(("attack", n) for n in range(6)), ("dodge", 0), ("dodge", 1), ("burst", 0), ("burst", 1)],
)
@pytest.mark.slow
def test_odds_equal_the_real_rule_on_every_die(action, seed):
    path = f"/v1/eclipse-phase/{action}"
    request = make(path, Random(f"{action} {seed}"))
    # Small dice, since each multiplies the 10,000 pairs of rolls. Gear has a file of its own.
    arms = (
        request["attacker"].get("other_weapons", [{}])[0]
        if "weapon_id" in request
        else request["attacker"]["weapon"]
    )
    request["attacker"]["weapon"] = {k: v for k, v in arms.items() if k not in WITH_DICE}
    request = {field: value for field, value in request.items() if field not in WITH_DICE}
    request["attacker"].pop("other_weapons", None)
    request["attacker"]["weapon"]["damage"] = ["12", "1d3+9", "1d3-2"][
        seed % 3 if action != "burst" else 0
    ]
    if action == "burst":
        request["options"] = {"ruleset": "errata"} if seed else {}
        request |= {"mode": "full_auto", "bonus": "accuracy" if seed else "damage"}
    assert_equals_the_real_rule(path, request)


@pytest.mark.parametrize("spend", SPENDS)
@pytest.mark.parametrize("ruleset", ["quickstart", "errata"])
@pytest.mark.slow
def test_odds_honour_moxie_called_shots_and_knockouts(ruleset, spend):
    request = {
        "options": {"ruleset": ruleset},
        "attacker": {"skill": 85, "somatics": 20, "weapon": {"kind": "melee", "damage": "12"}},
        "defender": {
            "fray": 50,
            "somatics": 15,
            "durability": 30,
            "damage_taken": 8,
            "armor": {"kinetic": 7},
        },
        "modifiers": ["called_shot"],
        "defense_modifier": -10,
        "attacker_moxie_spend": spend,
        "defender_moxie_spend": spend,
    }
    assert_equals_the_real_rule("/v1/eclipse-phase/attack", request)


@pytest.mark.parametrize(
    ("action", "more", "dice"),
    [
        ("attack", {}, 6 @ d10 + 2),
        ("burst", {}, 7 @ d10 + 2),
        ("burst", {"mode": "full_auto"}, 7 @ d10 + 12),
    ],
)
def test_odds_equal_icepool(action, more, dice):
    gun = {"kind": "ranged", "damage": "6d10+2", "modes": ["semi_auto", "burst", "full_auto"]}
    request = {
        "attacker": {"skill": 75, "weapon": gun},
        "defender": {"fray": 60, "armor": {"kinetic": 30}},
        **more,
    }
    odds = resolve(f"/v1/eclipse-phase/{action}/odds", request)["result"]
    hit, expected = icepool_odds.attack(75, 30, dice, 30)
    assert exact(odds["hit"]) == hit.probability(True)
    assert amounts(odds["damage"]) == {n: expected.probability(n) for n in expected.outcomes()}
