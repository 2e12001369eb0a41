"""What the games that have rounds and simulations have in common."""

from random import Random

import pytest

from baraka import Refused, resolve
from baraka.core.dice.stream import faces
from baraka.systems import SYSTEMS
from tests.support.api import fault, refusal, request_content
from tests.support.games import FIGHTS, make

pytestmark = pytest.mark.parametrize("game", [system.id for system in SYSTEMS if system.simulation])


def example(game, action, **changes):
    return {**request_content(f"/v1/{game}/{action}")["example"], **changes}


def ids(game):
    return [combatant["id"] for combatant in example(game, "round")["combatants"]]


def test_initiative_and_round_give_the_same_order(game):
    for seed in range(40):
        request = make(f"/v1/{game}/initiative", Random(seed))
        opening, played = (resolve(f"/v1/{game}/{r}", request) for r in ("initiative", "round"))
        assert played["result"]["order"] == opening["result"]["order"]
        # One who is burning also rolls at the end.
        assert [roll for roll in played["rolls"] if "/end/" not in roll["name"]] == opening["rolls"]
        assert played["result"]["events"] == []
        assert played["result"]["next_round"] == request.get("round", 1) + 1


@pytest.mark.parametrize(
    ("actions", "pointer"),
    [
        (lambda a, b: [{"actor": "nobody", "type": "wait"}], "/actions/0/actor"),
        (lambda a, b: [{"actor": a, "type": "attack", "target": "nobody"}], "/actions/0/target"),
        (lambda a, b: [{"actor": a, "type": "attack"}], "/actions/0/target"),
        (lambda a, b: [{"actor": a, "type": "attack", "target": a}], "/actions/0/target"),
        (lambda a, b: [{"actor": a, "type": "wait", "target": a}], "/actions/0/target"),
        (
            lambda a, b: [{"actor": a, "type": "dodge", "defense_modifier": 5}],
            "/actions/0/defense_modifier",
        ),
        (lambda a, b: [{"actor": a, "type": "auto", "target": b}], "/actions/0/target"),
        (lambda a, b: [{"actor": a, "type": t} for t in ("wait", "dodge")], "/actions/1/actor"),
    ],
)
def test_what_could_never_be_legal_is_refused_before_any_die(game, actions, pointer):
    request = example(game, "round", actions=actions(*ids(game)), dice_only=True)
    assert fault(f"/v1/{game}/round", request) == ("rule-violation", pointer)


def test_an_unarmed_attacker_is_refused_and_an_unarmed_auto_waits(game):
    (a, b), (first, second) = ids(game), example(game, "round")["combatants"]
    unarmed = [first, {k: v for k, v in second.items() if k != "weapon"}]
    attack = example(
        game, "round", combatants=unarmed, actions=[{"actor": b, "type": "attack", "target": a}]
    )
    assert fault(f"/v1/{game}/round", attack) == ("rule-violation", "/combatants/1/weapon")
    (event,) = resolve(f"/v1/{game}/round", {**attack, "actions": [{"actor": b, "type": "auto"}]})[
        "result"
    ]["events"]
    assert (event["type"], event["target"], event["skipped"]) == ("wait", None, None)


@pytest.mark.parametrize("action", ["initiative", "round", "simulate"])
def test_ids_are_required_and_unique_in_nfc(game, action):
    first, second = example(game, action)["combatants"]
    nameless = {k: v for k, v in second.items() if k != "id"}
    for combatants in ([first, nameless], [{**first, "id": "é"}, {**second, "id": "e\u0301"}]):
        request = {"combatants": combatants}
        assert fault(f"/v1/{game}/{action}", request) == ("rule-violation", "/combatants/1/id")


def test_a_simulation_is_auto_rounds_under_the_name_of_each_fight(game):
    """Plays each fight through `/round`, with the dice that the stream gives under `fight-N/`."""
    request = example(game, "simulate", fights=6)
    wins, rounds = [], 0
    for fight in range(1, 7):
        state = {"combatants": request["combatants"], "next_round": 1, "winner": None}
        while state["winner"] is None:
            body = {
                "combatants": state["combatants"],
                "round": state["next_round"],
                "dice": [],
                "dice_only": True,
            }
            body["actions"] = [{"actor": c["id"], "type": "auto"} for c in state["combatants"]]
            while needed := _needed(f"/v1/{game}/round", body):
                name, count, sides = needed["name"], needed["count"], needed["sides"]
                rolled = faces(
                    request["seed"], f"fight-{fight}/{name}", count, sides, int(sides != 100)
                )
                body["dice"].append({"name": name, "faces": list(rolled)})
            state = resolve(f"/v1/{game}/round", body)["result"]
            rounds += 1
        wins.append(state["winner"])
    result = resolve(f"/v1/{game}/simulate", request)["result"]
    assert {side["side"]: side["wins"] for side in result["sides"]} == {
        c["side"]: wins.count(c["side"]) for c in request["combatants"]
    }
    assert result["mean_rounds"] == round(rounds / 6, 6)


def _needed(path, body):
    try:
        resolve(path, body)
    except Refused as refused:
        return refused.problem["needed"]
    return None


def test_a_simulation_needs_health_and_two_sides_and_takes_no_dice(game):
    path, (first, second) = f"/v1/{game}/simulate", example(game, "simulate")["combatants"]
    health = FIGHTS[game].HEALTH
    untracked = {k: v for k, v in second.items() if k != health}
    assert fault(path, {"combatants": [first, untracked]}) == (
        "rule-violation",
        f"/combatants/1/{health}",
    )
    allies = [first, {**second, "side": first["side"]}]
    assert fault(path, {"combatants": allies}) == ("rule-violation", "/combatants")
    assert fault(path, example(game, "simulate", dice=[])) == ("invalid-request", "/dice")


def test_a_fight_that_nobody_can_end_is_a_draw_of_100_rounds(game):
    unarmed = [
        {k: v for k, v in c.items() if k != "weapon"}
        for c in example(game, "simulate")["combatants"]
    ]
    harmless = [
        {**c, "weapon": {**c["weapon"], "damage": "0"}, FIGHTS[game].HEALTH: 10**6}
        for c in example(game, "simulate")["combatants"]
    ]
    for combatants in (unarmed, harmless):
        result = resolve(f"/v1/{game}/simulate", {"combatants": combatants, "fights": 10})["result"]
        assert (result["draws"], result["mean_rounds"]) == (10, 100)
        # Wilson, for no win in 10: z² / (10 + z²).
        assert [(s["wins"], s["low"], s["high"]) for s in result["sides"]] == [(0, 0, 0.277533)] * 2
        assert [(c["standing"], c["rate"]) for c in result["combatants"]] == [(10, 1)] * 2


def test_four_against_four_for_five_rounds_fits_at_the_default(game):
    result = resolve(f"/v1/{game}/simulate", {"seed": "x", "combatants": FIGHTS[game].squads(4)})[
        "result"
    ]
    assert result["fights"] == 500
    assert result["mean_rounds"] >= 5


def test_too_many_fights_are_refused_with_a_number_that_fits(game):
    request = {"seed": "x", "combatants": FIGHTS[game].squads(4), "fights": 100_000}
    problem = refusal(f"/v1/{game}/simulate", request)
    assert (problem["code"], problem["errors"][0]["pointer"]) == ("too-much-work", "/fights")
    fit = problem["fit"]
    assert f"About {fit} would fit" in problem["detail"]
    assert resolve(f"/v1/{game}/simulate", {**request, "fights": fit})["result"]["fights"] == fit
