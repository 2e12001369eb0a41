import pytest

from baraka import resolve
from tests.support.api import fault, parts, rolled

KNIFE, GUN = {"damage": "3"}, {"damage": "4", "burst": True}
HIT = {"attack": [5, 5], "defense": [1, 1]}
SECOND_HIT = {f"second/{name}": faces for name, faces in HIT.items()}


def fight(rolls=HIT, defender=(), **attacker):
    return {
        "attacker": {"name": "Zoé", "reaction": 3, "skill": 2, "weapon": GUN, **attacker},
        "defender": {"name": "Garde", "reaction": 2, "hp": 20, **dict(defender)},
        **rolled(rolls),
    }


def test_terms_name_their_fields():
    rolls = {**HIT, **SECOND_HIT, "defense": [6, 6], "defense.baraka": 6}
    request = fight(
        rolls, {"armor": 1}, characteristic=3, weapon={**GUN, "bonus": 1}, second_weapon=KNIFE
    )
    request |= {"attack_modifier": -1, "defense_modifier": 4}
    first = resolve("/v1/epsilon/dodge", request)["result"]["strikes"][0]
    assert parts(first["attack"]["terms"]) == {
        "dice": 10,
        "skill": 2,
        "characteristic": 3,
        "bonus": 1,
        "second_weapon": -2,
        "attack_modifier": -1,
    }
    assert parts(first["defense"]["terms"]) == {
        "dice": 12,
        "reaction": 2,
        "dodging": 2,
        "armor": 1,
        "defense_modifier": 4,
        "baraka": 6,
    }


def test_in_a_burst_the_other_weapon_strikes_once_even_at_one_just_downed():
    request = fight(
        {**HIT, "impacts": 6, **SECOND_HIT},
        weapon={**GUN, "ammo": 10},
        second_weapon={**KNIFE, "ammo": 2},
    )
    result = resolve("/v1/epsilon/burst", request)["result"]
    assert [(s["impacts"], s["damage"]) for s in result["strikes"]] == [(6, 24), (1, 3)]
    assert (result["attacker"]["weapon"]["ammo"], result["attacker"]["second_weapon"]["ammo"]) == (
        4,
        1,
    )


def test_a_miss_spends_ammunition():
    request = fight({"attack": [1, 1], "defense": [5, 5]}, weapon={**GUN, "ammo": 7})
    assert resolve("/v1/epsilon/burst", request)["result"]["attacker"]["weapon"]["ammo"] == 1


def test_rolls_come_in_the_order_of_the_rule():
    rolls = {
        "attack": [6, 6],
        "defense": [6, 6],
        "defense.baraka": 1,
        "impacts": 2,
        "damage": 3,
        "damage.2": 4,
        "damage.baraka": 5,
    }
    request = fight(dict(reversed(rolls.items())), skill=9, weapon={**GUN, "damage": "1d6+1d4"})
    response = resolve("/v1/epsilon/burst", request)
    assert [roll["name"] for roll in response["rolls"]] == list(rolls)
    assert parts(response["result"]["strikes"][0]["damage_terms"]) == {
        "damage": 7,
        "impacts": 7,
        "baraka": 5,
    }


def test_the_queue_comes_before_supplied_dice_and_serves_both_strikes():
    queue = {"defense_queue": [{"faces": [6, 6]}, {"faces": [1, 2]}]}
    rolls = {**HIT, "defense.baraka": 2, "second/attack": [5, 5]}
    response = resolve("/v1/epsilon/attack", fight(rolls, queue, second_weapon=KNIFE))
    assert [s["defense"]["total"] for s in response["result"]["strikes"]] == [16, 5]
    assert (response["unused_dice"], response["result"]["defender"]["defense_queue"]) == (
        ["defense"],
        [],
    )


def test_one_who_is_down_can_still_be_attacked():
    assert resolve("/v1/epsilon/attack", fight(HIT, {"hp": 0}))["result"]["defender_down"] is True


@pytest.mark.parametrize(
    ("route", "attacker", "pointer"),
    [
        ("attack", {"hp": 0}, "hp"),
        ("attack", {"dodging": True}, "dodging"),
        ("attack", {"weapon": {**GUN, "ammo": 0}}, "weapon/ammo"),
        ("attack", {"skill": 1, "second_weapon": KNIFE}, "second_weapon"),
        ("burst", {"weapon": KNIFE}, "weapon/burst"),
        ("burst", {"weapon": KNIFE, "second_weapon": {**GUN, "ammo": 0}}, "second_weapon/ammo"),
    ],
)
def test_a_violation_points_at_its_field_in_odds_too(route, attacker, pointer):
    request = {key: value for key, value in fight(**attacker).items() if "dice" not in key}
    for path in (f"/v1/epsilon/{route}", f"/v1/epsilon/{route}/odds"):
        assert fault(path, request) == ("rule-violation", f"/attacker/{pointer}")


@pytest.mark.parametrize(
    ("route", "rolls", "english", "french"),
    [
        (
            "attack",
            HIT,
            "Zoé hits Garde (12 against 4) for 4 damage: 16 hp left.",
            "Zoé touche Garde (12 contre 4) et inflige 4 dégâts : il lui reste 16 PV.",
        ),
        (
            "burst",
            {**HIT, "impacts": 5},
            "Zoé hits Garde (12 against 4, 5 impacts) for 20 damage: Garde is down.",
            "Zoé touche Garde (12 contre 4, 5 impacts) et inflige 20 dégâts : "
            "Garde est hors de combat.",
        ),
        (
            "dodge",
            {"attack": [1, 1], "defense": [1, 1]},
            "Zoé misses Garde, who dodges (4 against 6).",
            "Zoé rate Garde, qui esquive (4 contre 6).",
        ),
    ],
)
def test_summary(route, rolls, english, french):
    path, request = f"/v1/epsilon/{route}", fight(rolls)
    assert resolve(path, request)["summary"] == english
    assert resolve(path, request, language="fr")["summary"] == french


def test_a_thousand_supplied_ties_are_played_out():
    rolls = {f"round-1/tie-{n}/{id_}/initiative": 3 for n in range(1, 1202) for id_ in "ab"}
    rolls["round-1/tie-1201/b/initiative"] = 4
    request = {"combatants": [{"id": id_, "reaction": 1} for id_ in "ab"], **rolled(rolls)}
    order = resolve("/v1/epsilon/initiative", request)["result"]["order"]
    assert order == [{"id": "b", "rank": 1}, {"id": "a", "rank": 2}]
