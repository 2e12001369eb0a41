"""Ammunition, shock, and the order in which a damage value is built."""

import pytest

from tests.support.api import parts
from tests.systems.eclipse_phase.kit import (
    ARMOR,
    EXCELLENT,
    GUN,
    KNIFE,
    MISS,
    RANGES,
    Round,
    act,
    attack,
    attacked,
    both_rulesets,
    condition,
    conditions,
    fighter,
    grenade,
    gun,
    knife,
    names,
    why_not,
)

# A damage value of 21, a d10 of 4, and 9 points of armour.
PLAIN = [
    ("standard", 21, 9),
    ("armor_piercing", 19, 4),
    ("reactive", 23, 7),
    ("reactive_armor_piercing", 20, 3),
    ("hollow_point", 25, 11),
    ("biter", 25, 9),
    ("flayer", 23, 9),
    ("proximity", 23, 8),
    ("plastic", 11, 18),
    ("zap", 11, 11),
    ("capsule", 11, 10),
    ("bug", 17, 10),
]


def loaded(*codes, **fields):
    return gun(ammunition=list(codes), **fields)


@both_rulesets
@pytest.mark.parametrize(("code", "value", "armor"), PLAIN)
def test_plain_ammunition(ruleset, code, value, armor):
    result = attack(loaded(code), d={"armor": ARMOR, "morph": "synthetic"}, ruleset=ruleset)
    assert (result["damage_value"], result["armor"]) == (value, armor)
    assert result["damage"] == max(0, value - armor)
    assert sum(term["value"] for term in result["damage_terms"]) == value
    assert sum(term["value"] for term in result["armor_terms"]) == armor


@pytest.mark.parametrize(
    "weapon", [loaded("jammer"), loaded("splash"), gun(harmless=True), knife(harmless=True)]
)
def test_no_damage_rolls_no_dice_whatever_the_margin(weapon):
    response = attacked(weapon, a={"somatics": 30}, **EXCELLENT)
    assert (response["result"]["hit"], response["result"]["damage_value"]) == (True, 0)
    assert names(response) == ["attack", "defense"]


def test_a_harmless_burst_rolls_no_dice_on_a_critical():
    response = attacked(gun(harmless=True), "burst", rolls={"attack": 22})
    assert (response["result"]["damage"], names(response)) == (0, ["attack", "defense"])


@pytest.mark.parametrize(
    ("code", "penetration", "worn", "armor"),
    [
        ("plastic", -4, 9, 14),
        ("armor_piercing", -2, 9, 2),
        ("armor_piercing", -6, 9, 0),
        ("hollow_point", -1, 9, 10),
        ("hollow_point", -5, 2, 0),
        ("hollow_point", 0, 0, 0),
        ("hollow_point", 0, 1, 3),
    ],
)
def test_armour_is_doubled_first_and_a_positive_sum_needs_some(code, penetration, worn, armor):
    d = {"armor": {"kinetic": worn, "energy": 5}}
    assert attack(loaded(code, armor_penetration=penetration), d=d)["armor"] == armor


@pytest.mark.parametrize("code", ["plastic", "hollow_point"])
def test_a_critical_still_ignores_all_armour(code):
    assert attack(loaded(code), d={"armor": ARMOR}, rolls={"attack": 22})["armor"] == 0


@pytest.mark.parametrize("code", ["homing", "laser_guided"])
def test_guided_rounds_are_10_to_hit_beside_a_plain_one(code):
    result = attack(loaded(code, "reactive"), rolls={"attack": 45})
    assert (result["attack"]["target"], result["damage_value"]) == (60, 23)


@pytest.mark.parametrize(
    "range_", [{"distance": 1}, {"distance": 20}, {"distance": 70}, {"modifiers": ["range_long"]}]
)
def test_accushot_cancels_every_range_modifier(range_):
    assert attack(loaded("accushot", ranges=RANGES), **range_)["attack"]["target"] == 50


@both_rulesets
@pytest.mark.parametrize("code", ["range_point_blank", "range_long"])
def test_moxie_turns_no_cancelled_range_into_a_bonus(ruleset, code):
    fields = {"modifiers": [code], "attacker_moxie_spend": "ignore_modifiers", "ruleset": ruleset}
    result = attack(loaded("accushot"), a={"moxie": 1}, **fields)
    assert (result["attack"]["target"], result["attacker"]["moxie"]) == (50, 1)


def two_shots(weapon, type_="attack", rolls=None, **fields):
    action = act(type_, "d", attacks=2, **fields)
    played = Round(action, a={"weapon": weapon}, more=[fighter("o")], rolls=rolls)
    return [event["attack"]["target"] for event in played.events]


@pytest.mark.parametrize("type_", ["attack", "burst"])
@pytest.mark.parametrize("rolls", [{}, MISS])
def test_zero_is_10_on_the_second_attack_at_the_same_target(type_, rolls):
    assert two_shots(loaded("zero"), type_, rolls) == [50, 60]
    assert two_shots(loaded("zero"), type_, rolls, second_target="o") == [50, 30]


def test_zero_does_not_carry_into_the_next_phase():
    shots = act("attack", "d"), act("attack", "d", phase=2)
    played = Round(*shots, a={"weapon": loaded("zero"), "speed": 2})
    assert [event["attack"]["target"] for event in played.events] == [50, 50]


def test_a_beam_is_10_after_a_miss_at_the_same_target():
    beam = gun(beam=True)
    assert two_shots(beam) == [50, 50]
    assert two_shots(beam, rolls=MISS) == [50, 60]
    assert two_shots(beam, rolls={"attack": 12, "defense": 15}) == [50, 60]
    assert two_shots(beam, rolls=MISS, second_target="o") == [50, 30]
    assert two_shots(GUN, rolls=MISS) == [50, 50]


@pytest.mark.parametrize(
    ("fields", "targets"),
    [
        ({"modifiers": ["off_hand"], "second_modifiers": ["cover_minor"]}, [30, 40]),
        ({"modifiers": ["off_hand"], "second_modifiers": ["none"]}, [30, 50]),
        ({"modifiers": ["off_hand"], "distance": 20, "second_distance": 1}, [20, 40]),
        ({"distance": 20, "second_modifiers": ["off_hand"]}, [40, 20]),
    ],
)
def test_the_second_attack_has_its_own_modifiers_and_distance(fields, targets):
    assert two_shots(gun(ranges=RANGES), **fields) == targets


@pytest.mark.parametrize(
    "codes",
    [
        ("zap", "plastic"),
        ("zap", "zap"),
        ("homing", "zero"),
        ("biter", "homing"),
        ("zero", "flayer"),
        ("proximity", "accushot"),
    ],
)
def test_ammunition_that_does_not_mix(codes):
    assert why_not(loaded(*codes)) == ("incompatible", "/attacker/weapon/ammunition/1")


@pytest.mark.parametrize(
    ("weapon", "value"), [(gun(thrown=True), 23), (grenade(thrown=True), 21), (GUN, 21)]
)
def test_a_thrown_weapon_adds_somatics_unless_it_has_a_blast(weapon, value):
    result = attack(weapon, a={"somatics": 29})
    assert (result["damage_value"], result["defense"]["target"]) == (value, 20)


@pytest.mark.parametrize(("extra", "value"), [(0, 21), (1, 25), (3, 33)])
def test_each_extra_weapon_adds_a_die(extra, value):
    response = attacked(KNIFE, extra_weapons=extra)
    assert response["result"]["damage_value"] == value
    assert ("damage.extra" in names(response)) == bool(extra)


def test_extra_weapons_add_nothing_with_extra_targets_and_need_melee():
    assert why_not(KNIFE, extra_weapons=1, extra_targets=1) == ("incompatible", "/extra_weapons")
    assert why_not(extra_weapons=1) == ("incompatible", "/extra_weapons")


def test_step_1_adds_everything():
    weapon = loaded("hollow_point", cone=True)
    rolls = {"attack": 35, "damage.fire": 1, "damage.ammunition": 2, "damage.cone": 3}
    result = attack(weapon, "burst", attack_modifier=20, damage_modifier=-6, rolls=rolls)
    terms = {"burst": 1, "ammunition": 2, "cone": 3, "margin": 5, "damage_modifier": -6}
    assert (parts(result["damage_terms"]), result["damage_value"]) == ({"damage": 21} | terms, 26)


@pytest.mark.parametrize(
    ("weapon", "modifier", "value"),
    [
        (GUN, -30, 0),
        (gun(damage="1d10-20"), 3, 3),
        (loaded("bug", damage="2"), 0, 0),
        (loaded("armor_piercing", damage="1"), 0, 0),
        (gun(damage="2", cone=True, ranges=dict.fromkeys(RANGES, 1) | {"extreme": 9}), 0, 0),
    ],
)
def test_neither_the_weapons_damage_nor_the_sum_goes_below_0(weapon, modifier, value):
    far = {"distance": 9, "rolls": {"attack": 12}} if "ranges" in weapon else {}
    result = attack(weapon, damage_modifier=modifier, **far)
    assert result["hit"]
    assert result["damage_value"] == sum(t["value"] for t in result["damage_terms"]) == value


def test_concentrating_comes_before_halving():
    # 21 makes 32, 16 and 8. Halving first would make 11, 6 and 9.
    result = attack(loaded("zap", beam=True), intent="concentrate")
    steps = [(term["code"], term["value"]) for term in result["damage_terms"]]
    assert steps == [("damage", 21), ("concentrate", 11), ("ammunition", -16), ("shock", -8)]


def test_three_halvings_each_round_up():
    result = attack(loaded("zap"), intent="disarm", attack_modifier=30, rolls={"attack": 35})
    steps = [(term["code"], term["value"]) for term in result["damage_terms"]]
    assert steps[2:] == [("ammunition", -13), ("disarm", -6), ("shock", -3)]
    assert result["damage_value"] == 4


def test_falloff_comes_after_halving():
    assert attack(grenade(shock=True), blast_at={"x": 2})["damage_value"] == 11 - 4


SHOCKING = knife(shock=True, damage="3")
FRAIL = {"durability": 40, "damage_taken": 10, "armor": ARMOR}


def test_only_shock_modifier_counts_against_shock():
    burdens = {"wounds": 2, "traumas": 1, "action_modifier": -7, "shock_modifier": 10}
    d = FRAIL | burdens | condition("impaired", modifier=-10, rounds=1)
    assert attack(SHOCKING, d=d, defense_modifier=-5)["shock"]["target"] == 46


@both_rulesets
def test_a_resisted_shock_halves_damage_and_lasts_a_round(ruleset):
    response = attacked(knife(shock=True), ruleset=ruleset)
    after = response["result"]["defender"]
    assert names(response) == ["attack", "defense", "shock", "damage"]
    assert (after["damage_taken"], after["prone"]) == (11, False)
    assert conditions(after) == {"shocked": {"rounds": 1, "modifier": -30, "eases_every": 1}}


@both_rulesets
@pytest.mark.parametrize(("roll", "rounds"), [(37, 3), (75, 3), (76, 4), (98, 6)])
def test_a_failed_shock_stuns(ruleset, roll, rounds):
    result = attack(SHOCKING, d=FRAIL, rolls={"shock": roll}, ruleset=ruleset)
    assert (result["damage_value"], result["defender"]["prone"]) == (3, True)
    assert conditions(result["defender"]) == {
        "stunned": {"rounds": rounds},
        "shocked": {"rounds": rounds + 20, "modifier": -30, "eases_every": 20},
    }
    assert (result["defender"]["status"], result["defender_down"]) == ("active", False)


@pytest.mark.parametrize(
    "fields",
    [
        {"d": {"morph": "synthetic"}},
        {"d": {"durability": None}},
        {"d": {"status": "incapacitated"}},
        {"rolls": MISS},
    ],
)
def test_shock_needs_a_hit_on_an_active_biological_body(fields):
    result = attack(SHOCKING, **fields)
    assert ("shock" in result, conditions(result["defender"])) == (False, {})


@pytest.mark.parametrize(
    ("weapon", "fields"),
    [
        (knife(shock=True, harmless=True), {}),
        (knife(shock=True), {"intent": "touch"}),
        (loaded("zap", harmless=True), {}),
    ],
)
def test_shock_applies_with_no_damage(weapon, fields):
    result = attack(weapon, **fields)
    assert (result["damage_value"], list(conditions(result["defender"]))) == (0, ["shocked"])


def test_a_shock_weighs_on_the_wound_tests_of_the_same_hit():
    result = attack(knife(shock=True), d={"somatics": 30, "wound_threshold": 10})
    assert result["knockdown"]["target"] == 90 - 10 - 30


@pytest.mark.parametrize(
    ("fields", "after"), [(EXCELLENT, {"burning": {"damage": "2d10"}}), ({}, {})]
)
def test_only_an_excellent_hit_ignites(fields, after):
    assert conditions(attack(gun(ignites="2d10"), **fields)["defender"]) == after


def test_an_excellent_roll_that_is_dodged_ignites_nothing():
    rolls = {"attack": 5, "defense": 15}
    assert conditions(attack(gun(ignites="2d10"), rolls=rolls)["defender"]) == {}


def test_a_negative_armour_is_none_against_shock_too():
    defender = {"durability": 40, "armor": {"energy": -5}}
    assert attack(knife(shock=True), d=defender)["shock"]["target"] == 40


def test_a_second_distance_replaces_the_first_attacks_range_code():
    shots = act("attack", "d", attacks=2, modifiers=["range_long"], second_distance=20)
    events = Round(shots, a={"weapon": gun(ranges=RANGES)}).events
    assert [event["attack"]["target"] for event in events] == [30, 40]
