"""Holds, shoves, touches, disarming, concentrated beams and suppression shots."""

import pytest

from tests.support.api import parts
from tests.systems.eclipse_phase.kit import (
    EXCELLENT,
    GUN,
    KNIFE,
    MISS,
    RANGES,
    Fight,
    act,
    attack,
    attacked,
    both_rulesets,
    condition,
    conditions,
    grenade,
    gun,
    in_rounds_and_fights,
    names,
    why_not,
)

DISARMING = {"intent": "disarm", "attack_modifier": 30}
SUPPRESSING = condition("suppressing")
BEAM = gun(beam=True, ammo=10)


@both_rulesets
@pytest.mark.parametrize(("id_", "held"), [("a", {"other": "a"}), (None, {})])
def test_an_excellent_subdual_restrains_and_does_no_damage(ruleset, id_, held):
    response = attacked(KNIFE, intent="subdue", a={"id": id_}, ruleset=ruleset, **EXCELLENT)
    assert conditions(response["result"]["defender"]) == {"restrained": held}
    assert (response["result"]["damage_value"], names(response)) == (0, ["attack", "defense"])


@pytest.mark.parametrize("intent", ["subdue", "knockback"])
@pytest.mark.parametrize(("roll", "value"), [(25, 0), (22, 21)])
def test_a_lesser_hold_or_shove_hurts_only_if_critical(intent, roll, value):
    result = attack(KNIFE, intent=intent, rolls={"attack": roll})
    assert result["damage_value"] == value
    assert (conditions(result["defender"]), result["defender"]["prone"]) == ({}, False)


@pytest.mark.parametrize(
    ("ruleset", "roll", "metres", "prone"),
    [
        ("quickstart", 41, 0, False),
        ("quickstart", 21, 2, False),
        ("quickstart", 20, 3, True),
        ("errata", 41, 4, True),
        ("errata", 29, 2, False),
    ],
)
def test_knockback_follows_the_rulesets_margin(ruleset, roll, metres, prone):
    result = attack(KNIFE, intent="knockback", ruleset=ruleset, rolls={"attack": roll})
    assert (result["knockback_metres"], result["defender"]["prone"]) == (metres, prone)


def test_a_parried_shove_moves_nobody():
    result = attack(KNIFE, intent="knockback", rolls={"attack": 5, "defense": 30})
    assert (result.get("knockback_metres", 0), result["defender"]["prone"]) == (0, False)


def test_a_touch_is_20_easier_and_never_hurts():
    result = attack(KNIFE, intent="touch", rolls={"attack": 22})
    assert (result["attack"]["target"], result["hit"], result["damage_value"]) == (70, True, 0)


@both_rulesets
@pytest.mark.parametrize("weapon", [KNIFE, GUN])
@pytest.mark.parametrize(("roll", "disabled"), [(30, False), (31, True)])
def test_an_excellent_disarm(ruleset, weapon, roll, disabled):
    rolls = {"attack": 35, "keep_weapon": roll}
    result = attack(weapon, d={"somatics": 20}, rolls=rolls, ruleset=ruleset, **DISARMING)
    assert (result["attack"]["target"], result["damage_value"]) == (70, 13)
    assert result["keep_weapon"]["target"] == 30
    assert result["defender"]["weapon"]["disabled"] == disabled


def test_keeping_a_weapon_comes_after_the_wound_tests():
    d = {"somatics": 20, "wound_threshold": 6}
    response = attacked(d=d, rolls={"attack": 35}, **DISARMING)
    assert names(response)[-3:] == ["knockdown", "unconsciousness", "keep_weapon"]
    assert response["result"]["keep_weapon"]["target"] == 60 - 30 - 20


@pytest.mark.parametrize(
    "d",
    [
        {},
        {"somatics": 20, "weapon": None},
        {"somatics": 20, "durability": 13},
        {"somatics": 20, "wound_threshold": 6},
    ],
    ids=["no somatics", "no weapon", "down", "knocked out"],
)
def test_who_makes_no_test_to_keep_a_weapon(d):
    result = attack(d=d, rolls={"attack": 35, "unconsciousness": 98}, **DISARMING)
    assert (result["damage_value"], "keep_weapon" in result) == (13, False)
    assert not result["defender"].get("weapon", {}).get("disabled")


def test_a_disarm_is_never_a_called_shot():
    assert why_not(intent="disarm", modifiers=["called_shot"]) == ("incompatible", "/modifiers/0")


def test_a_lesser_disarm_is_an_ordinary_hit():
    result = attack(d={"somatics": 20}, intent="disarm")
    assert (result["damage_value"], "keep_weapon" in result) == (21, False)


@pytest.mark.parametrize(("damage", "value"), [("21", 32), ("20", 30)])
def test_concentrating_is_half_as_much_again_rounded_up(damage, value):
    assert attack(BEAM | {"damage": damage}, intent="concentrate")["damage_value"] == value


@in_rounds_and_fights
def test_a_concentrated_hit_gives_up_the_second_shot(play):
    played = play(act("attack", "d", attacks=2, intent="concentrate"), a={"weapon": BEAM})
    assert played.outline == [("attack", None), ("attack", "concentrated")]
    assert (played["d"]["damage_taken"], played["a"]["weapon"]["ammo"]) == (32, 9)


@in_rounds_and_fights
def test_after_a_concentrated_miss_the_second_shot_is_ordinary(play):
    action = act("attack", "d", attacks=2, intent="concentrate")
    second = play(action, a={"weapon": BEAM}, rolls=MISS | {"second/attack": 45}).events[1]
    assert (second["attack"]["target"], second["damage_value"]) == (60, 21)


def test_a_suppression_shot_needs_no_mode_and_spends_no_round():
    result = attack(gun(modes=["full_auto"], ammo=0), a=SUPPRESSING, intent="suppression")
    assert (result["damage_value"], result["attacker"]["weapon"]["ammo"]) == (21, 0)
    assert "suppressing" in conditions(result["attacker"])


def test_only_range_wounds_traumas_and_full_defence_count_in_suppression():
    lasting = {"wounds": 2, "ignored_wounds": 1, "traumas": 1, "action_modifier": 5}
    states = [{"code": "shocked"}, {"code": "impaired", "modifier": -5, "rounds": 1}]
    a = lasting | {"cover": "minor", "conditions": [*states, {"code": "suppressing"}]}
    d = lasting | {"cover": "major", "conditions": states, "prone": True}
    weapon = gun(ranges=RANGES, smartlink=True, ammunition=["homing"])
    situation = {"distance": 20, "options": {"prone_modifier": True}}
    result = attack(weapon, "dodge", a=a, d=d, intent="suppression", **situation)
    hurt = {"wounds": -10, "traumas": -10}
    assert parts(result["attack"]["terms"]) == {"skill": 50, "range_medium": -10} | hurt
    assert parts(result["defense"]["terms"]) == {"fray": 20, "full_defense": 30} | hurt


def test_a_suppression_shot_takes_a_range_code():
    result = attack(a=SUPPRESSING, intent="suppression", modifiers=["range_long"])
    assert result["attack"]["target"] == 30


def test_suppression_shots_in_a_fight_use_no_turn_and_share_no_roll():
    fight = Fight()
    fight.next_round()
    fight.act("a", "suppress")
    rolled = []
    for _ in range(2):
        fight.act("a", "attack", target="d", intent="suppression")
        rolled += names(fight.response)
    assert (fight.actors, fight["d"]["damage_taken"], len(set(rolled))) == (["d"], 42, 6)


@pytest.mark.parametrize(
    ("field", "value", "pointer"),
    [
        ("modifiers", ["range_long", "aim_quick"], "/modifiers/1"),
        ("attack_modifier", 10, "/attack_modifier"),
        ("defense_modifier", 10, "/defense_modifier"),
        ("extra_targets", 1, "/extra_targets"),
    ],
)
def test_a_suppression_shot_refuses_what_would_not_count(field, value, pointer):
    assert why_not(a=SUPPRESSING, intent="suppression", **{field: value}) == (
        "unused_field",
        pointer,
    )


@pytest.mark.parametrize(
    ("weapon", "intent", "fields", "reason"),
    [
        (GUN, "subdue", {}, "wrong_weapon"),
        (GUN, "knockback", {}, "wrong_weapon"),
        (GUN, "touch", {}, "wrong_weapon"),
        (GUN, "concentrate", {}, "no_such_mode"),
        (gun(beam=True, modes=["single_shot"]), "concentrate", {}, "no_such_mode"),
        (BEAM, "concentrate", {"route": "burst"}, "no_such_mode"),
        (GUN, "suppression", {}, "not_suppressing"),
        (KNIFE, "suppression", {"a": SUPPRESSING}, "wrong_weapon"),
        (GUN, "suppression", {"a": SUPPRESSING, "route": "burst"}, "no_such_mode"),
        (grenade(), "disarm", {}, "wrong_weapon"),
    ],
)
def test_an_intent_that_cannot_apply(weapon, intent, fields, reason):
    assert why_not(weapon, intent=intent, **fields) == (reason, "/intent")


def test_a_suppression_shot_draws_no_other_weapon():
    a = SUPPRESSING | {"weapon": gun(id="g"), "other_weapons": [gun(id="spare")]}
    assert why_not(a=a, intent="suppression", weapon_id="spare") == ("unused_field", "/weapon_id")
