"""Each condition, followed round by round to its end, in `/round` and in a fight."""

import pytest

from baraka.systems.eclipse_phase.conditions.lifecycle import given
from baraka.systems.eclipse_phase.sheet.combatant import Combatant, Condition
from tests.systems.eclipse_phase.kit import (
    ARMOR,
    KNIFE,
    Fight,
    Round,
    act,
    attack,
    condition,
    conditions,
    fighter,
    gun,
    in_rounds_and_fights,
    knife,
    names,
    why_not,
)

SHOOT, SHOOT_BACK = act("attack", "d"), act("attack", "a", "d")
ZAPPER = {"weapon": knife(shock=True, harmless=True)}


def targets(played, rounds, action=SHOOT_BACK):
    """The target of that attack in this round and the next ones, or why it was not made."""
    seen = []
    for _ in range(rounds):
        seen.append(played.outline[-1][1] or played.events[-1]["attack"]["target"])
        played = played.then(action, rolls={"attack": 98})
    return seen, played


@in_rounds_and_fights
def test_a_resisted_shock_eases_every_round(play):
    seen, played = targets(play(SHOOT, SHOOT_BACK, a=ZAPPER), 5)
    assert (seen, conditions(played["d"])) == ([20, 20, 30, 40, 50], {})


@in_rounds_and_fights
def test_a_failed_shock_stuns_then_eases_every_20_rounds(play):
    first = play(SHOOT, SHOOT_BACK, a=ZAPPER, d={"durability": 40}, rolls={"shock": 41})
    seen, played = targets(first, 64)
    assert seen == ["stunned"] * 3 + [20] * 20 + [30] * 20 + [40] * 20 + [50]
    assert conditions(played["d"]) == {}


@in_rounds_and_fights
def test_impaired_lasts_this_round_and_its_rounds(play):
    first = play(SHOOT_BACK, d=condition("impaired", modifier=-15, rounds=2))
    assert conditions(first["d"]) == {"impaired": {"modifier": -15, "rounds": 1}}
    assert targets(first, 4)[0] == [35, 35, 35, 50]


@in_rounds_and_fights
@pytest.mark.parametrize(
    ("code", "fields"),
    [("stunned", {}), ("restrained", {}), ("stabilized", {}), ("burning", {"damage": "0"})],
)
def test_a_condition_ends_by_its_rounds_and_never_without(play, code, fields):
    played = play(a=condition(code, **fields), d=condition(code, rounds=1, **fields))
    assert conditions(played["d"]) == {code: {"rounds": 0, **fields}}
    played = played.then()
    assert (conditions(played["a"]), conditions(played["d"])) == ({code: fields}, {})


def test_time_does_not_pass_in_a_single_attack():
    d = {"conditions": [{"code": "burning", "damage": "5"}, {"code": "stunned", "rounds": 0}]}
    after = attack(d=d)["defender"]
    assert (after["conditions"], after["damage_taken"]) == (d["conditions"], 21)


@pytest.mark.parametrize(("rounds", "every", "kept"), [(9, 20, (9, 20)), (0, 5, (1, 5))])
def test_a_new_condition_keeps_the_larger_rounds_and_eases_every(rounds, every, kept):
    d = condition("shocked", modifier=-10, rounds=rounds, eases_every=every)
    (after,) = attack(a=ZAPPER, d=d)["defender"]["conditions"]
    assert (after["modifier"], after["rounds"], after["eases_every"]) == (-30, *kept)


def test_a_new_stun_does_not_shorten_one_that_has_no_end():
    d = condition("stunned") | {"durability": 40}
    assert conditions(attack(a=ZAPPER, d=d, rolls={"shock": 41})["defender"])["stunned"] == {}


def test_shocked_and_impaired_add_up_on_defence_and_not_on_initiative():
    both = [{"code": "shocked"}, {"code": "impaired", "modifier": 5, "rounds": 1}]
    played = Round(SHOOT, d={"conditions": both})
    assert played.events[0]["defense"]["target"] == 20 - 30 + 5
    assert played.result["order"][1]["total"] == 605


@pytest.mark.parametrize("code", ["stunned", "restrained"])
def test_the_stunned_and_the_restrained_neither_attack_nor_defend(code):
    result = attack(d=condition(code) | {"fray": None})
    assert (result["defense"], result["defender_down"]) == (None, False)
    assert why_not(a=condition(code)) == (code, "/attacker/conditions")


@in_rounds_and_fights
@pytest.mark.parametrize("code", ["stunned", "restrained"])
@pytest.mark.parametrize("action", [SHOOT, act("dodge"), act("recover"), act("aim", "d")])
def test_a_condition_stops_an_action_by_its_code(play, code, action):
    played = play(action, a=condition(code))
    assert (played.outline, played.result["winner"]) == ([(action["type"], code)], None)


@in_rounds_and_fights
def test_a_hold_ends_as_soon_as_the_holder_is_down(play):
    more = [fighter("o", **condition("restrained", other="d"))]
    played = play(SHOOT, act("dodge", actor="o"), d={"durability": 21}, more=more)
    assert (played.outline[-1], conditions(played["o"])) == (("dodge", None), {})


@in_rounds_and_fights
def test_a_hold_ends_when_the_holder_burns_down(play):
    d = condition("burning", damage="30") | {"durability": 30}
    assert conditions(play(a=condition("restrained", other="d"), d=d)["a"]) == {}


@in_rounds_and_fights
def test_a_subdual_stops_the_same_rounds_action(play):
    hold = act("attack", "d", intent="subdue")
    played = play(hold, SHOOT_BACK, a={"weapon": KNIFE}, rolls={"attack": 20})
    assert played.outline[-1] == ("attack", "restrained")


@in_rounds_and_fights
def test_burning_takes_its_damage_less_energy_armour_each_round(play):
    d = condition("burning", damage="1d10+5", rounds=1) | {"armor": ARMOR}
    played = play(d=d, rolls={"round-1/end/d/damage": 3})
    assert played["d"]["damage_taken"] == 2
    played = played.then(rolls={"round-2/end/d/damage": 10})
    assert played["d"]["damage_taken"] == 11
    assert played.then()["d"]["damage_taken"] == 11


def test_a_round_lists_who_burned_and_gains_no_event():
    played = Round(d=condition("burning", damage="1d10"))
    (burn,) = played.result["burned"]
    assert (burn["actor"], burn["damage"], played.events) == ("d", 7, [])
    assert names(played.response)[-1] == "round-1/end/d/damage"


DYING = {"durability": 60, "damage_taken": 61, "wounds": 1} | condition("stabilized")


@in_rounds_and_fights
def test_the_stabilised_do_not_bleed(play):
    assert play(d=DYING).then()["d"]["damage_taken"] == 61


@in_rounds_and_fights
def test_fire_ends_stabilized(play):
    both = [{"code": "stabilized"}, {"code": "burning", "damage": "2"}]
    assert list(conditions(play(d=DYING | {"conditions": both})["d"])) == ["burning"]


@pytest.mark.parametrize(("armor", "after"), [(20, {}), (21, {"stabilized": {}})])
def test_only_damage_that_gets_through_ends_stabilized(armor, after):
    assert conditions(attack(d=DYING | {"armor": {"kinetic": armor}})["defender"]) == after


@in_rounds_and_fights
def test_aiming_serves_the_first_shot_of_the_next_turn(play):
    played = play(act("aim", "d"))
    assert conditions(played["a"]) == {"aiming": {"other": "d"}}
    played = played.then(SHOOT | {"attacks": 2})
    assert [event["attack"]["target"] for event in played.events] == [80, 50]
    assert conditions(played["a"]) == {}


@in_rounds_and_fights
def test_the_next_turn_may_be_the_next_phase(play):
    played = play(act("aim", "d"), SHOOT | {"phase": 2}, SHOOT | {"phase": 3}, a={"speed": 3})
    assert [event["attack"]["target"] for event in played.events[1:]] == [80, 50]


@in_rounds_and_fights
@pytest.mark.parametrize("between", [(), (act("dodge"),), (act("attack", "o"),)])
def test_an_aim_is_lost_with_any_other_turn(play, between):
    played = play(act("aim", "d"), more=[fighter("o")]).then(*between)
    assert all(event["attack"]["target"] == 50 for event in played.events if "attack" in event)
    assert played.then(SHOOT).events[0]["attack"]["target"] == 50


@in_rounds_and_fights
def test_an_aim_serves_a_second_shot_that_is_the_first_at_its_target(play):
    played = play(act("aim", "d"), more=[fighter("o")])
    played = played.then(act("attack", "o", attacks=2, second_target="d"))
    assert [event["attack"]["target"] for event in played.events] == [50, 50 - 20 + 30]


@in_rounds_and_fights
def test_aiming_again_keeps_the_new_aim(play):
    played = play(act("aim", "o"), more=[fighter("o")]).then(act("aim", "d"))
    assert played.then(SHOOT).events[0]["attack"]["target"] == 80


@pytest.mark.parametrize(
    ("fields", "target"),
    [({}, 80), ({"modifiers": ["aim_quick"]}, 60), ({"weapon": KNIFE}, 50)],
)
def test_aiming_in_a_single_attack(fields, target):
    assert attack(a=condition("aiming", other="d"), **fields)["attack"]["target"] == target


def test_a_single_shot_uses_the_aim_up():
    assert conditions(attack(a=condition("aiming", other="d"))["attacker"]) == {}


@in_rounds_and_fights
def test_suppressing_costs_20_rounds_and_lasts_until_the_next_turn(play):
    played = play(act("suppress"), a={"weapon": gun(ammo=39)})
    assert (conditions(played["a"]), played["a"]["weapon"]["ammo"]) == ({"suppressing": {}}, 19)
    played = played.then(act("suppress"))
    assert (played.outline, conditions(played["a"])) == ([("suppress", "out_of_ammo")], {})


@pytest.mark.parametrize(
    ("sent", "reason", "pointer"),
    [
        ([{"code": "stunned", "modifier": -10}], "unused_field", "0/modifier"),
        (
            [{"code": "impaired", "modifier": -10, "eases_every": 2}],
            "unused_field",
            "0/eases_every",
        ),
        ([{"code": "stabilized", "other": "a"}], "unused_field", "0/other"),
        ([{"code": "shocked", "damage": "1"}], "unused_field", "0/damage"),
        ([{"code": "shocked", "modifier": 30}], "incompatible", "0/modifier"),
        ([{"code": "burning"}], "missing_field", "0/damage"),
        ([{"code": "impaired"}], "missing_field", "0/modifier"),
        ([{"code": "aiming"}], "missing_field", "0/other"),
        ([{"code": "stunned"}] * 2, "incompatible", "1/code"),
    ],
)
def test_a_condition_has_the_fields_that_it_uses_and_no_other(sent, reason, pointer):
    assert why_not(d={"conditions": sent}) == (reason, f"/defender/conditions/{pointer}")


def test_a_hold_outlasts_the_removal_of_anyone_but_its_holder():
    fight = Fight(d=condition("restrained", other="a"), more=[fighter("o")])
    fight.edit(remove=["o"])
    assert conditions(fight["d"]) == {"restrained": {"other": "a"}}


@in_rounds_and_fights
def test_a_shock_that_is_no_multiple_of_10_eases_to_its_last_point(play):
    played = play(d=condition("shocked", modifier=-15, rounds=0))
    assert conditions(played["d"]) == {"shocked": {"modifier": -5, "rounds": 0}}
    assert conditions(played.then()["d"]) == {}


def test_a_single_blow_is_no_shot_and_leaves_the_aim():
    attacker = attack(KNIFE, a=condition("aiming", other="d"))["attacker"]
    assert conditions(attacker) == {"aiming": {"other": "d"}}


def test_in_a_round_nobody_aims_at_one_who_is_down():
    played = Round(act("aim", "d"), d={"status": "incapacitated"})
    assert (played.outline, conditions(played["a"])) == ([("aim", "target_down")], {})


def test_a_condition_that_a_rule_gives_has_its_default_penalty():
    (shock,) = given(Combatant(), Condition(code="shocked")).conditions
    assert shock.modifier == -30
