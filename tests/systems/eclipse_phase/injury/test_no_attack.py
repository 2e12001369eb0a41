"""`/damage`, `/heal` and the opposed `/test`."""

import pytest

from tests.systems.eclipse_phase.kit import (
    ARMOR,
    Fight,
    answer,
    condition,
    conditions,
    fighter,
    why,
)


def result(route, sheet=None, rolls=None, **fields):
    return answer(route, {"combatant": fighter("d", **(sheet or {})), **fields}, rolls)["result"]


@pytest.mark.parametrize(
    ("fields", "armor"),
    [
        ({}, 9),
        ({"damage_type": "energy"}, 6),
        ({"armor_penetration": -4}, 5),
        ({"armor_penetration": -40}, 0),
        ({"ignores_armor": True}, 0),
        ({"half_armor": True}, 4),
        ({"half_armor": True, "armor_penetration": -3}, 1),
        ({"half_armor": True, "armor_penetration": -6}, 0),
    ],
)
def test_damage_against_armour(fields, armor):
    got = result("damage", {"armor": ARMOR}, damage="1d10+14", **fields)
    assert (got["damage_value"], got["armor"], got["damage"]) == (21, armor, 21 - armor)
    assert sum(term["value"] for term in got["armor_terms"]) == armor
    assert got["combatant"]["damage_taken"] == 21 - armor


def test_damage_wounds_as_a_hit_does():
    sheet = {"somatics": 20, "wound_threshold": 10}
    got = result("damage", sheet, {"unconsciousness": 41}, damage="21")
    assert (got["new_wounds"], got["knockdown"]["target"], got["defender_down"]) == (2, 40, True)


def test_damage_never_heals():
    got = result("damage", {"damage_taken": 9}, damage="1d10-20")
    assert (got["damage_value"], got["combatant"]["damage_taken"]) == (0, 9)


@pytest.mark.parametrize(
    ("roll", "value", "codes"), [(50, 11, {"shocked"}), (51, 21, {"stunned", "shocked"})]
)
def test_damage_with_shock(roll, value, codes):
    got = result("damage", {"durability": 50}, {"shock": roll}, damage="21", shock=True)
    assert (got["damage_value"], set(conditions(got["combatant"]))) == (value, codes)


@pytest.mark.parametrize("field", [{"half_armor": True}, {"armor_penetration": -2}])
def test_ignored_armour_is_neither_halved_nor_pierced(field):
    request = {"combatant": fighter("d"), "damage": "5", "ignores_armor": True, **field}
    assert why("damage", request) == ("incompatible", f"/{next(iter(field))}")


@pytest.mark.parametrize(
    ("sheet", "taken", "status"),
    [
        ({"damage_taken": 46}, 39, "active"),
        ({"damage_taken": 47}, 40, "incapacitated"),
        ({"damage_taken": 3, "status": "incapacitated"}, 0, "active"),
    ],
)
def test_healing_revives_under_durability(sheet, taken, status):
    after = result("heal", {"durability": 40, **sheet}, damage="1d10")["combatant"]
    assert (after["damage_taken"], after["status"]) == (taken, status)


@pytest.mark.parametrize("sheet", [{"damage_taken": 60}, {"status": "dead"}])
def test_healing_raises_no_dead(sheet):
    after = result("heal", {"durability": 40, **sheet}, damage="50")["combatant"]
    assert after["status"] == "dead"


@pytest.mark.parametrize(("wounds", "healed"), [(1, 1), (5, 2)])
def test_healing_wounds(wounds, healed):
    got = result("heal", {"wounds": 2, "damage_taken": 9}, wounds=wounds)
    assert (got["wounds_healed"], got["combatant"]["wounds"]) == (healed, 2 - healed)
    assert got["combatant"]["damage_taken"] == 9


def test_healing_never_hurts():
    assert result("heal", {"damage_taken": 9}, damage="1d10-20")["combatant"]["damage_taken"] == 9


def test_a_fight_takes_damage_and_healing_as_actions():
    fight = Fight(d={"armor": ARMOR, "wounds": 2})
    fight.act(None, "damage", target="d", damage="21", half_armor=True)
    fight.act(None, "heal", target="d", damage="5", wounds=1)
    assert (fight["d"]["damage_taken"], fight["d"]["wounds"]) == (12, 1)


def test_a_test_counts_its_combatants_state():
    sheet = {"wounds": 2, "ignored_wounds": 1, "traumas": 1, "action_modifier": 3, "moxie": 2}
    fields = {"skill": 80, "modifier": 5, "moxie_spend": "swap_digits"}
    got = result("test", sheet | condition("shocked"), {"test": 52}, **fields)
    assert (got["target"], got["roll"], got["combatant"]["moxie"]) == (38, 25, 1)


def test_a_test_spends_no_moxie_that_its_combatant_lacks():
    request = {"skill": 50, "moxie_spend": "upgrade", "combatant": fighter("d", moxie=0)}
    assert why("test", request) == ("no_moxie", "/moxie_spend")


@pytest.mark.parametrize(
    ("own", "theirs", "quickstart", "errata"),
    [
        (25, 31, True, True),
        (25, 24, True, True),
        (25, 25, False, False),
        (25, 30, False, False),
        (51, 98, False, False),
        (11, 30, False, True),
        (25, 22, True, False),
    ],
)
def test_an_opposed_test_is_judged_as_an_attack(own, theirs, quickstart, errata):
    request = {"skill": 50, "against": {"skill": 40, "modifier": -10}}
    for ruleset, won in {"quickstart": quickstart, "errata": errata}.items():
        options = {"options": {"ruleset": ruleset}}
        got = answer("test", request | options, {"test": own, "against": theirs})["result"]
        assert (got["against"]["target"], got["won"]) == (30, won)
