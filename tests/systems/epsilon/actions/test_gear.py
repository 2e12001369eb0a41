"""Weapons with their own skills, hands, a second target, `max_hp`, `meta` and reloading."""

import pytest

from baraka import resolve
from tests.support.api import objects, refusal, rolled
from tests.support.table import Table

PISTOL = {"name": "pistol", "damage": "5"}
KNIFE = {"name": "knife", "damage": "3"}
TWO = {"weapon": PISTOL, "second_weapon": KNIFE}
# 7 and a skill of 4 beat a defence of 3, even with two weapons.
STRIKE = {"attack": [3, 4], "defense": [1, 2]}
STRIKES = STRIKE | {f"second/{name}": faces for name, faces in STRIKE.items()}
IN_A_ROUND = {f"round-1/a/{name}": faces for name, faces in STRIKES.items()}


def attacker(**fields):
    return {"id": "a", "reaction": 9, "skill": 4, "characteristic": 1, "weapon": PISTOL, **fields}


def single(a, **fields):
    return {"attacker": attacker(**a), "defender": {"reaction": 0, "hp": 20}, **fields}


def attack(a, **fields):
    return resolve("/v1/epsilon/attack", single(a, **fields) | rolled(STRIKES), strict=True)


def totals(a, **fields):
    strikes = attack(a, **fields)["result"]["strikes"]
    return [(strike["weapon"], strike["attack"]["total"]) for strike in strikes]


def three(a):
    foes = [{"id": "d", "reaction": 0, "hp": 20}, {"id": "o", "reaction": -1, "hp": 30}]
    return {"combatants": [attacker(**a), *foes]}


def round_of(a, action):
    return three(a) | {"actions": [{"actor": "a", **action}]}


def in_a_round(a, lang="en", **action):
    request = round_of(a, action) | rolled(IN_A_ROUND)
    response = resolve("/v1/epsilon/round", request, strict=True, language=lang)
    return response["result"]["combatants"], response


def in_a_fight(a, **action):
    table = Table("epsilon", three(a))
    table.act("a", rolls=IN_A_ROUND, **action)
    return table.fight["combatants"], table.response


in_rounds_and_fights = pytest.mark.parametrize("play", [in_a_round, in_a_fight])


def why(route, request):
    problem = refusal(f"/v1/epsilon/{route}", request)
    return problem.get("reason"), problem["errors"][0]["pointer"]


def test_meta_comes_back_untouched_up_to_2000_characters():
    meta = " e\u0301 <b>\n".ljust(2000)
    assert attack({"meta": meta})["result"]["attacker"]["meta"] == meta
    assert why("attack", single({"meta": meta + " "})) == (None, "/attacker/meta")


@pytest.mark.parametrize(("hp", "after"), [({}, 18), ({"hp": 7}, 7)])
def test_max_hp_stays_and_is_where_hp_starts(hp, after):
    a = attack({"max_hp": 18, **hp})["result"]["attacker"]
    assert (a["max_hp"], a["hp"]) == (18, after)


@pytest.mark.parametrize(
    ("own", "total"),
    [
        ({"skill": 6}, 14),
        ({"characteristic": 3}, 14),
        ({"skill": 0, "characteristic": 0}, 7),
        ({"skill": 6, "characteristic": 3, "suited": False}, 7),
    ],
)
def test_a_weapons_own_figures_replace_the_combatants(own, total):
    assert totals({"weapon": PISTOL | own}) == [("weapon", total)]


def test_two_weapons_each_strike_with_their_own_skill():
    a = {"skill": 0, "weapon": PISTOL | {"skill": 5}, "second_weapon": KNIFE | {"skill": 2}}
    assert totals(a) == [("weapon", 11), ("second_weapon", 8)]


@pytest.mark.parametrize("hand", ["weapon", "second_weapon"])
def test_two_weapons_need_a_skill_of_2_in_each(hand):
    a = TWO | {hand: KNIFE | {"skill": 1}}
    assert why("attack", single(a)) == ("unskilled", "/attacker/second_weapon")


@pytest.mark.parametrize(("hands", "weapon"), [("first", "weapon"), ("second", "second_weapon")])
def test_one_hand_strikes_with_no_penalty_and_no_need_of_skill(hands, weapon):
    assert totals(TWO | {"skill": 1}, hands=hands) == [(weapon, 9)]


def test_both_hands_is_the_default():
    assert totals(TWO, hands="both") == totals(TWO) == [("weapon", 10), ("second_weapon", 10)]


@in_rounds_and_fights
@pytest.mark.parametrize(("hands", "hp", "ammo"), [("first", 15, [1, 2]), ("second", 17, [2, 1])])
def test_only_the_hand_that_strikes_spends_a_round(play, hands, hp, ammo):
    armed = {hand: weapon | {"ammo": 2} for hand, weapon in TWO.items()}
    (a, d, _), _ = play(armed, type="attack", target="d", hands=hands)
    assert (d["hp"], [a[hand]["ammo"] for hand in TWO]) == (hp, ammo)


@in_rounds_and_fights
def test_the_second_weapon_turns_on_a_second_target(play):
    (_, d, o), response = play(TWO, type="attack", target="d", second_target="o")
    strikes = [s for event in response["result"]["events"] for s in event["strikes"]]
    assert (d["hp"], o["hp"]) == (15, 27)
    assert [(s["attack"]["total"], s["defense"]["total"]) for s in strikes] == [(10, 3), (10, 2)]


def test_a_weapon_with_a_capacity_starts_full():
    assert attack({"weapon": PISTOL | {"capacity": 6}})["result"]["attacker"]["weapon"]["ammo"] == 5


@in_rounds_and_fights
@pytest.mark.parametrize(
    ("second", "after"),
    [
        ({"ammo": 1, "reloads": 1}, (4, 0)),
        ({"ammo": 1}, (4, None)),
        ({"ammo": 4, "reloads": 1}, (4, 1)),
        ({"ammo": 1, "reloads": 0}, (1, 0)),
    ],
)
def test_reloading_fills_each_weapon_that_needs_and_has_a_magazine(play, second, after):
    first = PISTOL | {"capacity": 6, "ammo": 0, "reloads": 2}
    armed = {"weapon": first, "second_weapon": PISTOL | {"capacity": 4, **second}}
    (a, _, _), _ = play(armed, type="reload")
    assert [(a[hand]["ammo"], a[hand].get("reloads")) for hand in TWO] == [(6, 1), after]


@pytest.mark.parametrize(
    ("weapon", "reason"), [({}, "weapon_full"), ({"ammo": 0, "reloads": 0}, "no_reloads")]
)
def test_a_reload_that_would_do_nothing(weapon, reason):
    a = {"weapon": PISTOL | {"capacity": 6, **weapon}}
    assert in_a_round(a, type="reload")[1]["result"]["events"][0]["skipped"] == reason
    assert Table("epsilon", three(a)).refused("a", "reload")[0] == reason


EMPTY = PISTOL | {"capacity": 6, "ammo": 0}


@in_rounds_and_fights
@pytest.mark.parametrize(
    ("a", "type_"),
    [
        ({"weapon": EMPTY}, "reload"),
        ({"weapon": EMPTY | {"ammo": 1}}, "attack"),
        ({"weapon": EMPTY, "second_weapon": KNIFE}, "attack"),
    ],
)
def test_auto_reloads_only_when_it_cannot_attack(play, a, type_):
    assert play(a, type="auto")[1]["result"]["events"][0]["type"] == type_


def test_auto_uses_one_weapon_when_either_skill_is_below_2():
    (_, d, _), _ = in_a_round(TWO | {"second_weapon": KNIFE | {"skill": 1}}, type="auto")
    assert d["hp"] == 15


@pytest.mark.parametrize(
    ("a", "fields", "reason", "pointer"),
    [
        ({}, {"hands": "second"}, "no_weapon", "/attacker/second_weapon"),
        (TWO | {"weapon": EMPTY}, {"hands": "first"}, "out_of_ammo", "/attacker/weapon/ammo"),
        ({"weapon": PISTOL | {"reloads": 1}}, {}, "no_magazine", "/attacker/weapon/reloads"),
    ],
)
def test_an_attack_that_cannot_apply(a, fields, reason, pointer):
    assert why("attack", single(a, **fields)) == (reason, pointer)


AT_TWO = {"type": "attack", "target": "d", "second_target": "o"}


@pytest.mark.parametrize(
    ("a", "action", "reason", "pointer"),
    [
        ({}, AT_TWO, "no_second_attack", "/actions/0/second_target"),
        (TWO, AT_TWO | {"hands": "first"}, "no_second_attack", "/actions/0/second_target"),
        (TWO, AT_TWO | {"second_target": "a"}, "own_target", "/actions/0/second_target"),
        (TWO, AT_TWO | {"second_target": "nobody"}, "unknown_id", "/actions/0/second_target"),
        (TWO, {"type": "dodge", "hands": "first"}, "unused_field", "/actions/0/hands"),
        ({}, {"type": "reload"}, "no_magazine", "/combatants/0/weapon/capacity"),
    ],
)
def test_an_action_that_cannot_apply(a, action, reason, pointer):
    assert why("round", round_of(a, action)) == (reason, pointer)


def test_a_response_gains_no_field_for_what_was_not_used():
    responses = [attack(TWO), in_a_round(TWO, type="auto")[1]]
    new = {"meta", "max_hp", "capacity", "reloads", "hands", "second_target", "prefix"}
    assert not {key for each in objects(responses) for key in each} & new
    assert not {"skill", "characteristic"} & set(responses[0]["result"]["attacker"]["weapon"])


@pytest.mark.parametrize(("lang", "word"), [("en", "reloads"), ("fr", "recharge")])
def test_the_summary_tells_of_a_reload(lang, word):
    assert word in in_a_round({"weapon": EMPTY}, lang, type="reload")[1]["summary"]


def test_with_its_other_strike_skipped_a_weapon_takes_no_penalty():
    request = round_of(TWO, {"type": "attack", "target": "d", "second_target": "o"})
    request["combatants"][2]["hp"] = 0
    first, second = resolve("/v1/epsilon/round", request | rolled(IN_A_ROUND))["result"]["events"]
    assert (first["strikes"][0]["attack"]["total"], second["skipped"]) == (7 + 4 + 1, "target_down")
