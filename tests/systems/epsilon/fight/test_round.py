import json
from fractions import Fraction
from itertools import product
from unittest.mock import patch

import pytest
from hypothesis import given

from baraka import resolve
from baraka.core.fight.targets import Targets
from baraka.systems.epsilon.fight.scene import Scene
from tests.support.api import fault, parts
from tests.support.command import baraka
from tests.support.games import requests

PATH = "/v1/epsilon/round"
SURE = {"attack_modifier": 50}


def fighter(id_, reaction, **fields):
    return {"id": id_, "reaction": reaction, "hp": 10, "weapon": {"damage": "4"}, **fields}


def play(combatants, *actions):
    # Low defences, so that `SURE` always hits, and no Baraka.
    rolls = product([c["id"] for c in combatants], ["", "second/"], ["attack", "defense"])
    dice = [{"name": f"round-1/{id_}/{hand}{name}", "faces": [1, 2]} for id_, hand, name in rolls]
    declared = [
        dict(zip(("actor", "type", "target"), a, strict=False))
        | ({} if a[1] in ("dodge", "wait") else SURE)
        for a in actions
    ]
    return resolve(PATH, {"seed": "x", "combatants": combatants, "actions": declared, "dice": dice})


def story(response):
    return [
        (e["actor"], e["type"], e["target"], e["skipped"]) for e in response["result"]["events"]
    ]


@pytest.mark.fuzz
@pytest.mark.checklist
@given(requests(PATH))
def test_each_move_changes_combatants_through_put_so_that_auto_sees_it(request_):
    end_turn = Scene.end_turn

    def checked(scene, seat):
        fresh = Targets(scene.roster, scene.combatants)
        assert vars(scene.targets) == vars(fresh), "Change a combatant with `scene.put`."
        end_turn(scene, seat)

    with patch.object(Scene, "end_turn", checked):
        resolve(PATH, request_)


@pytest.mark.fuzz
@given(requests(PATH))
def test_a_round_equals_its_attacks_sent_one_by_one(request_):
    # Single attacks cannot stand for other actions, such as a reload, or for two targets.
    for action in request_["actions"]:
        action.pop("second_target", None)
        if action["type"] not in ("attack", "burst", "auto", "dodge"):
            action["type"] = "wait"
    for combatant in request_["combatants"]:
        for weapon in filter(None, map(combatant.get, ("weapon", "second_weapon"))):
            weapon.pop("capacity", None), weapon.pop("reloads", None)
    played = resolve(PATH, request_)
    opening = {key: request_[key] for key in ("seed", "combatants", "round") if key in request_}
    opened = resolve("/v1/epsilon/initiative", opening)["result"]
    state = {combatant["id"]: combatant for combatant in opened["combatants"]}
    actions = {action["actor"]: action for action in request_["actions"]}
    for event in played["result"]["events"]:
        if "strikes" not in event:
            continue
        actor, target = event["actor"], event["target"]
        prefix = f"round-{request_.get('round', 1)}/{actor}/"
        dice = [
            {**r, "name": r["name"].removeprefix(prefix)}
            for r in played["rolls"]
            if r["name"].startswith(prefix)
        ]
        single = {
            key: value
            for key, value in actions[actor].items()
            if key.endswith(("modifier", "hands"))
        }
        dodging = actions.get(target, {}).get("type") == "dodge"
        single |= {"attacker": state[actor], "defender": {**state[target], "dodging": dodging}}
        single |= {"options": played["options"], "dice": dice, "dice_only": True}
        result = resolve(f"/v1/epsilon/{event['type']}", single)["result"]
        state[actor], state[target] = (
            result.pop("attacker"),
            {**result.pop("defender"), "dodging": False},
        )
        assert event == {
            "actor": actor,
            "type": event["type"],
            "target": target,
            "skipped": None,
            **result,
        }
    assert played["result"]["combatants"] == list(state.values())


def test_a_declared_dodge_holds_before_its_turn_and_comes_back_false():
    response = play([fighter("a", 5), fighter("b", 2)], ("b", "dodge"), ("a", "attack", "b"))
    attack, _ = response["result"]["events"]
    assert story(response) == [("a", "attack", "b", None), ("b", "dodge", None, None)]
    assert parts(attack["strikes"][0]["defense"]["terms"])["dodging"] == 2
    assert response["result"]["combatants"][1]["dodging"] is False


def test_the_dodging_sent_in_is_ignored_and_waiting_is_no_dodge():
    combatants = [fighter("a", 1, dodging=True, ambushing=True), fighter("b", 2, dodging=True)]
    result = play(combatants, ("a", "attack", "b"), ("b", "wait"))["result"]
    assert "dodging" not in parts(result["events"][0]["strikes"][0]["defense"]["terms"])
    assert [(c["dodging"], c["ambushing"]) for c in result["combatants"]] == [(False, False)] * 2


def test_the_state_of_the_fight_skips_actions():
    empty = {"damage": "4", "ammo": 0}
    combatants = [
        fighter("a", 5),
        fighter("b", 4, hp=4),
        fighter("c", 3),
        fighter("d", 2, weapon=empty),
        fighter("e", 9, hp=0),
    ]
    actions = [
        ("a", "attack", "b"),
        ("b", "attack", "a"),
        ("c", "attack", "b"),
        ("d", "attack", "a"),
        ("e", "dodge"),
    ]
    response = play(combatants, *actions)
    assert [event[3] for event in story(response)] == [
        None,
        "actor_down",
        "target_down",
        "out_of_ammo",
        "actor_down",
    ]
    assert response["result"]["events"][1].keys() == {"actor", "type", "target", "skipped"}
    assert response["result"]["winner"] is None


def test_auto_picks_the_weakest_enemy_standing_and_the_first_listed_on_a_tie():
    combatants = [
        fighter("untracked", 1, hp=None),
        fighter("ally", 2, side="us", hp=1),
        fighter("down", 3, hp=0),
        fighter("first", 4, hp=4),
        fighter("second", 5, hp=4),
        *(fighter(id_, reaction, side="us") for id_, reaction in (("a", 9), ("b", 8), ("c", 7))),
    ]
    response = play(combatants, ("a", "auto"), ("b", "auto"), ("c", "auto"))
    assert [event[2] for event in story(response)] == ["first", "second", "untracked"]


def test_auto_bursts_when_it_can_and_the_last_side_standing_wins():
    gunner = fighter("a", 5, weapon={"damage": "10", "burst": True})
    response = play([gunner, fighter("b", 1)], ("a", "auto"))
    assert (story(response), response["result"]["winner"]) == ([("a", "burst", "b", None)], "a")


@pytest.mark.parametrize(
    ("skill", "ammo", "used"),
    [(1, 1, ["weapon"]), (1, 0, ["second_weapon"]), (2, 1, ["weapon", "second_weapon"])],
)
def test_below_skill_2_auto_uses_the_first_loaded_weapon(skill, ammo, used):
    armed = fighter(
        "a", 5, skill=skill, weapon={"damage": "1", "ammo": ammo}, second_weapon={"damage": "2"}
    )
    (event,) = play([armed, fighter("b", 1)], ("a", "auto"))["result"]["events"]
    assert [strike["weapon"] for strike in event["strikes"]] == used


def test_a_burst_that_the_weapon_lacks_is_refused():
    request = {
        "combatants": [fighter("a", 1), fighter("b", 2)],
        "actions": [{"actor": "b", "type": "burst", "target": "a"}],
    }
    assert fault(PATH, request) == ("rule-violation", "/combatants/1/weapon/burst")


def test_a_simulation_refuses_a_second_weapon_with_no_first():
    armed = fighter("b", 1, weapon=None, second_weapon={"damage": "1"})
    request = {"combatants": [fighter("a", 1), armed]}
    assert fault("/v1/epsilon/simulate", request) == ("rule-violation", "/combatants/1/weapon")


def test_a_simulated_duel_agrees_with_its_exact_value():
    """One hit ends it, and `a` strikes first. The queue would make `b` unhittable at first."""
    a = fighter("a", 3, hp=1, skill=4)
    b = fighter("b", 1, hp=1, skill=6, armor=2, defense_queue=[{"faces": [6, 5]}] * 3)
    p, q = (
        Fraction(
            resolve("/v1/epsilon/attack/odds", {"attacker": x, "defender": y})["result"]["hit"][
                "exact"
            ]
        )
        for x, y in ((a, b), (b, a))
    )
    assert p == Fraction(641, 1296)
    ends = 1 - (1 - p) * (1 - q)
    request = {"seed": "duel", "combatants": [a, b], "fights": 100_000}
    result = json.loads(baraka("simulate", "-", "--json", stdin=request).stdout)["result"]
    assert result["sides"][0]["low"] < p / ends < result["sides"][0]["high"]
    assert result["mean_rounds"] == pytest.approx(float(1 / ends), rel=0.01)
