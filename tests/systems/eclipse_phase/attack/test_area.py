"""Cones, spread fire and blasts."""

import pytest

from tests.support.api import fault
from tests.systems.eclipse_phase.kit import (
    ARMOR,
    EXCELLENT,
    GRENADE,
    GUN,
    KNIFE,
    MISS,
    RANGES,
    ROUTES,
    act,
    attack,
    attack_request,
    attacked,
    both_rulesets,
    bystander,
    conditions,
    fighter,
    grenade,
    gun,
    in_rounds_and_fights,
    names,
    round_request,
    why,
    why_not,
)

CONE = gun(cone=True, ranges=RANGES)


def values(result):
    return [each["damage_value"] for each in [result, *result["others"]]]


def crowd(count):
    return [bystander(f"o{n}") for n in range(count)]


@pytest.mark.parametrize(
    ("range_", "value"),
    [
        ({}, 25),
        ({"distance": 1}, 25),
        ({"distance": 10}, 25),
        ({"distance": 11}, 21),
        ({"distance": 31}, 17),
        ({"distance": 70}, 17),
        ({"modifiers": ["range_medium"]}, 21),
        ({"modifiers": ["range_long"]}, 17),
    ],
)
@pytest.mark.parametrize("ammunition", [[], ["accushot"]])
def test_a_cone_by_range(range_, value, ammunition):
    weapon = CONE | {"ammunition": ammunition}
    result = attack(weapon, ruleset="errata", rolls={"attack": 12}, **range_)
    assert result["damage_value"] == value


@pytest.mark.parametrize(
    ("weapon", "fields", "most"),
    [
        (GUN, {}, 0),
        (KNIFE, {}, 0),
        (CONE, {"distance": 10}, 0),
        (CONE, {"distance": 30}, 1),
        (CONE, {"distance": 31}, 2),
        (CONE, {"distance": 70}, 2),
        (GUN, {"route": "burst"}, 1),
        (GUN, {"route": "burst", "mode": "full_auto"}, 2),
        (CONE, {"route": "burst", "distance": 30}, 1),
        (CONE, {"route": "burst", "distance": 31}, 2),
        (CONE, {"route": "burst", "mode": "full_auto", "distance": 5}, 2),
    ],
)
def test_how_many_more_a_shot_reaches(weapon, fields, most):
    assert len(attack(weapon, others=crowd(most), **fields).get("others", [])) == most
    assert why_not(weapon, others=crowd(most + 1), **fields) == ("too_many_targets", "/others")


@both_rulesets
def test_a_spread_has_one_attack_roll_and_no_bonus(ruleset):
    others = [bystander("o", armor=ARMOR, cover="major"), bystander("p", fray=60)]
    rolls = {"other-1/damage": 1, "other-2/defense": 28}
    fields = {"mode": "full_auto", "others": others, "rolls": rolls, "ruleset": ruleset}
    response = attacked(gun(ammo=12), "burst", **fields)
    result = response["result"]
    assert sorted(names(response)) == sorted(
        ["attack", "defense", "damage", "other-1/defense", "other-1/damage", "other-2/defense"]
    )
    assert (result["attack"]["target"], values(result)) == (50, [21, 15, 0])
    assert [each["combatant"]["damage_taken"] for each in result["others"]] == [6, 0]
    assert result["attacker"]["weapon"]["ammo"] == 2


def test_a_spread_hits_another_when_the_defender_dodges():
    rolls = {"defense": 28, "other-1/defense": 98}
    result = attack(route="burst", d={"fray": 60}, others=crowd(1), rolls=rolls)
    assert (result["hit"], result["others"][0]["hit"], values(result)) == (False, True, [0, 21])


def test_each_target_of_a_spread_takes_the_margin():
    assert values(attack(route="burst", others=crowd(1), **EXCELLENT)) == [26, 26]


def test_defense_modifier_and_moxie_concern_the_defender_alone():
    fields = {"defense_modifier": 15, "defender_moxie_spend": "swap_digits"}
    others = [bystander("o", moxie=2)]
    result = attack(route="burst", d={"moxie": 2}, others=others, **fields)
    (other,) = result["others"]
    assert (result["defense"]["target"], result["defense"]["roll"]) == (35, 89)
    assert (other["defense"]["target"], other["defense"]["roll"]) == (20, 98)
    assert (result["defender"]["moxie"], other["combatant"]["moxie"]) == (1, 2)


@pytest.mark.parametrize(("own", "others", "mishap"), [(11, 98, True), (98, 11, False)])
def test_a_mishap_concerns_the_defender_alone(own, others, mishap):
    rolls = {"defense": own, "other-1/defense": others}
    result = attack(route="burst", others=crowd(1), rolls=rolls)
    assert result["mishap"] == result["attacker"]["weapon"]["disabled"] == mishap


def test_the_dodge_route_puts_only_the_defender_on_full_defence():
    result = attack(CONE, "dodge", distance=20, others=crowd(1))
    assert (result["defense"]["target"], result["others"][0]["defense"]["target"]) == (50, 20)


def test_a_blast_that_hits_lands_on_the_defender_and_is_rolled_once():
    others = [bystander("o", 3, 4), bystander("p", -2, 2), bystander("q", 0, 11), bystander("r")]
    response = attacked(GRENADE, others=others)
    assert response["result"]["landed"] == {"x": 0, "y": 0}
    assert values(response["result"]) == [21, 11, 17, 0, 21]
    assert names(response) == ["attack", "defense", "damage"]


@pytest.mark.parametrize(("falloff", "expected"), [(3, [21, 21, 18, 0]), (0, [21] * 4)])
def test_falloff_starts_beyond_the_radius(falloff, expected):
    others = [bystander("o", 5, 3), bystander("p", 6), bystander("q", 40)]
    weapon = grenade(blast={"radius": 5, "falloff": falloff})
    assert values(attack(weapon, others=others)) == expected


@pytest.mark.parametrize(
    ("direction", "x", "y"),
    [(1, 6, 8), (2, 10, 3), (3, 10, -3), (5, 0, -10), (7, -10, -3), (9, -6, 8), (10, 0, 10)],
)
def test_scatter_goes_clockwise_from_y(direction, x, y):
    rolls = MISS | {"scatter": 10, "scatter.direction": direction}
    assert attack(GRENADE, rolls=rolls)["landed"] == {"x": x, "y": y}


@both_rulesets
@pytest.mark.parametrize(("roll", "metres"), [(21, 3), (50, 3), (51, 6), (80, 6), (81, 9)])
def test_scatter_grows_with_the_margin_of_failure(ruleset, roll, metres):
    rolls = {"attack": roll, "scatter": 3, "scatter.direction": 10}
    result = attack(GRENADE, a={"skill": 20}, rolls=rolls, ruleset=ruleset)
    assert (result["hit"], result["landed"]["y"]) == (False, metres)
    assert result["damage"] == 21 - 2 * metres


def test_a_dodged_blast_scatters_once_and_has_no_margin_or_critical():
    rolls = {"attack": 11, "defense": 15, "scatter": 3, "scatter.direction": 10}
    result = attack(GRENADE, d={"armor": ARMOR}, rolls=rolls)
    assert (result["landed"]["y"], result["damage_value"], result["armor"]) == (3, 15, 9)


def test_the_margin_and_a_critical_count_only_against_the_one_who_was_hit():
    others = [bystander("o", armor=ARMOR)]
    result = attack(GRENADE, d={"armor": ARMOR}, others=others, rolls={"attack": 11})
    assert (values(result), result["armor"], result["others"][0]["armor"]) == ([26, 21], 0, 9)


def test_a_blast_at_a_spot_meets_no_defence_cover_or_prone():
    d = {"cover": "major", "prone": True, "fray": None, "armor": ARMOR}
    fields = {"distance": 10, "options": {"prone_modifier": True}, "rolls": {"attack": 11}}
    result = attack(grenade(ranges=RANGES), d=d, blast_at={"x": 3, "y": -4}, **fields)
    assert (result["attack"]["target"], result["defense"]) == (50, None)
    assert (result["landed"], result["damage_value"]) == ({"x": 3, "y": -4}, 11)
    assert result["armor"] == 9


def test_a_blast_scatters_from_the_spot():
    rolls = MISS | {"scatter": 4, "scatter.direction": 5}
    result = attack(GRENADE, blast_at={"x": 1, "y": 4}, rolls=rolls)
    assert (result["landed"], result["damage_value"]) == ({"x": 1, "y": 0}, 19)


def test_a_blasts_shock_spares_whoever_the_falloff_brings_to_0():
    others = [bystander("o", 9), bystander("p", 10)]
    result = attack(grenade(shock=True, damage="20"), others=others)
    near, far = result["others"]
    assert ("shock" in result, "shock" in near, "shock" in far) == (True, True, False)
    assert (list(conditions(near["combatant"])), conditions(far["combatant"])) == (["shocked"], {})


def test_each_one_caught_makes_its_own_wound_tests():
    others = [bystander("o"), bystander("p", somatics=20, wound_threshold=20)]
    response = attacked(GRENADE, others=others, rolls={"other-2/knockdown": 51})
    assert [each["combatant"]["prone"] for each in response["result"]["others"]] == [False, True]


def test_only_the_one_who_was_hit_is_set_on_fire():
    result = attack(grenade(ignites="3"), others=crowd(1), **EXCELLENT)
    assert list(conditions(result["defender"])) == ["burning"]
    assert conditions(result["others"][0]["combatant"]) == {}


@in_rounds_and_fights
def test_the_thrower_may_be_caught(play):
    others = [{"id": "a", "y": -5}, {"id": "o", "x": 1}]
    a = {"weapon": grenade(ammo=2)}
    played = play(act("attack", "d", others=others), a=a, more=[fighter("o")])
    assert [played[id_]["damage_taken"] for id_ in "ado"] == [11, 21, 19]
    assert played["a"]["weapon"]["ammo"] == 1


@in_rounds_and_fights
def test_a_spread_in_an_action(play):
    action = act("burst", "d", others=[{"id": "o"}])
    played = play(action, more=[fighter("o")], rolls={"a/other-1/damage": 1})
    assert [played[id_]["damage_taken"] for id_ in "do"] == [21, 15]


def test_a_blast_catches_50_others_at_most():
    assert values(attack(GRENADE, others=crowd(50))) == [21] * 51
    assert fault(ROUTES + "attack", attack_request(GRENADE, others=crowd(51)))[1] == "/others"


ONE = {"others": crowd(1)}
SPOT = {"blast_at": {"x": 1}}


@pytest.mark.parametrize(
    ("weapon", "fields", "reason", "pointer"),
    [
        (GUN, SPOT, "wrong_weapon", "/blast_at"),
        (grenade(modes=["burst"]), {"route": "burst"}, "no_such_mode", "/attacker/weapon/blast"),
        (
            GUN,
            ONE | {"route": "burst", "bonus": "accuracy", "ruleset": "errata"},
            "incompatible",
            "/bonus",
        ),
        (GUN, {"route": "burst", "others": [bystander("o", 2)]}, "wrong_weapon", "/others/0/x"),
        (
            GUN,
            {"route": "burst", "others": [bystander("o", fray=None)]},
            "no_fray",
            "/others/0/combatant/fray",
        ),
        (GRENADE, SPOT | {"defense_modifier": 10}, "unused_field", "/defense_modifier"),
        (
            GRENADE,
            SPOT | {"defender_moxie_spend": "upgrade"},
            "unused_field",
            "/defender_moxie_spend",
        ),
        (GRENADE, SPOT | {"modifiers": ["called_shot"]}, "incompatible", "/modifiers/0"),
    ],
)
def test_an_area_that_cannot_apply(weapon, fields, reason, pointer):
    assert why_not(weapon, **fields) == (reason, pointer)


@pytest.mark.parametrize(
    ("weapon", "type_", "ids", "reason"),
    [
        (GRENADE, "attack", ["nobody"], "unknown_id"),
        (GRENADE, "attack", ["d"], "repeated_id"),
        (GRENADE, "attack", ["o", "o"], "repeated_id"),
        (GUN, "burst", ["a"], "own_target"),
    ],
)
def test_who_cannot_be_among_an_actions_others(weapon, type_, ids, reason):
    action = act(type_, "d", others=[{"id": id_} for id_ in ids])
    request = round_request(action, a={"weapon": weapon}, more=[fighter("o")])
    assert why("round", request) == (reason, f"/actions/0/others/{len(ids) - 1}/id")


@pytest.mark.parametrize(("direction", "x", "y"), [(1, 1, 2), (2, 2, 1), (6, -1, -2)])
def test_a_blast_lands_on_the_nearest_metre(direction, x, y):
    # 2 m at 36 degrees is 1.18, 1.62; at 72 degrees, 1.90, 0.62.
    rolls = MISS | {"scatter": 2, "scatter.direction": direction}
    assert attack(GRENADE, rolls=rolls)["landed"] == {"x": x, "y": y}


@pytest.mark.parametrize("axis", ["x", "y"])
def test_a_spread_takes_no_place(axis):
    others = [bystander("o", **{axis: 2})]
    assert why_not(GUN, "burst", others=others) == ("wrong_weapon", f"/others/0/{axis}")
