import json

import pytest

from baraka.api.call import Call
from baraka.api.catalog import catalog
from baraka.api.library import post
from tests.support.api import assert_problem, fault, refusal, request_content

ROUND = "/v1/eclipse-phase/round"
ATTACK = "/v1/eclipse-phase/attack"


def test_every_fault_is_listed_with_what_would_be_accepted():
    request = {
        "attacker": {"weapon": {"kind": "rangd"}, "speed": 5},
        "defender": {"armour": 1, "zzz": 1},
        "modifiers": [3],
    }
    errors = {e["pointer"]: e["detail"] for e in refusal(ATTACK, request)["errors"]}
    assert "Accepted: id, name, side, skill" in errors.pop("/defender/zzz")
    assert errors == {
        "/modifiers/0": "Expected a code such as `off_hand`, not 3.",
        "/attacker/weapon/kind": 'Unknown value: the text "rangd". Did you mean `ranged`?',
        "/attacker/weapon/damage": "This field is required: dice such as `2d6+3`.",
        "/attacker/speed": "Expected a whole number from 1 to 4, not 5.",
        "/defender/armour": "Unknown field. Did you mean `armor`?",
    }


def test_errors_speak_french_too():
    problem = refusal("/v1/roll", {"notation": None}, language="fr")
    assert problem["detail"] == "/notation : Il faut des dés comme `2d6+3`, et non null."


@pytest.mark.parametrize(
    ("key", "pointer"), [("a/b~c", "/a~1b~0c"), ("", "/"), ("_schema", "/_schema")]
)
def test_pointers_are_escaped(key, pointer):
    assert fault("/v1/roll", {"notation": "4", key: 1}) == ("invalid-request", pointer)


@pytest.mark.parametrize("body", [b"[]", b"null", b"3", b'"{}"'])
def test_a_body_that_is_no_object_points_at_the_root(client, body):
    (error,) = client.post("/v1/roll", data=body).json["errors"]
    assert error["pointer"] == ""
    assert error["detail"].startswith(
        "Expected an object (keys: notation, seed, dice, dice_only), no"
    )


def test_an_object_that_is_wanted_names_its_keys():
    problem = refusal(ATTACK, {"attacker": {"armor": 6}}, language="fr")
    armor, defender = (error["detail"] for error in problem["errors"])
    assert armor == "Il faut un objet (clés : energy, kinetic), et non 6."
    assert defender.startswith("Ce champ est obligatoire : un objet (clés : id, name, side, ")


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        ("atacker", "attacker"),
        ("attakcer", "attacker"),
        ("attackers", "attacker"),
        ("Attacker", "attacker"),
        ("defence_modifier", "defense_modifier"),
        ("defenseModifier", "defense_modifier"),
        ("attacks", None),
        ("attack", None),
        ("defense", None),
        ("damage_modifier_2x", None),
        ("nice", None),
        # A field of a combatant's, one letter from `seed`.
        ("speed", None),
    ],
)
def test_only_a_likely_misspelling_gets_a_suggestion(sent, meant):
    (error,) = refusal(ATTACK, {**request_content(ATTACK)["example"], sent: 2})["errors"]
    hint = f"Did you mean `{meant}`?" if meant else "Accepted: "
    assert error["detail"].startswith(f"Unknown field. {hint}")


def test_a_count_of_rounds_is_no_slip_for_the_number_of_one():
    request = request_content("/v1/epsilon/round")["example"] | {"rounds": 3}
    assert "Unknown field. Accepted: " in refusal("/v1/epsilon/round", request)["detail"]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    "request_",
    [
        {f"k{n}": 0 for n in range(20_000)},
        {"🎲" * 1000 + str(n): 0 for n in range(20)},
        {'"\\/' * 1000 + str(n): 0 for n in range(20)},
        {"combatants": [{f"k{n}": 0 for n in range(100)}] * 200},
        {"combatants": [0] * 80_000},
        {"combatants": [{}], "actions": [{"modifiers": ["🎲" * 40] * 40}] * 10},
        {"combatants": [{}], "dice": [{"faces": ["x"] * 100}] * 400},
        {"combatants": [{}], "seed": "e" + "\u0301\u0316" * 20_000},
    ],
    ids=range(8),
)
def test_a_refusal_is_small_and_cheap_whatever_was_sent(request_, language):
    call = Call(language)
    reply = post(ROUND, json.dumps(request_).encode(), call)
    problem = json.loads(reply.body)
    assert_problem(problem, 422)
    assert 1 <= len(problem["errors"]) <= 20
    assert len(reply.body) < 10_000
    assert call.work.spent < call.work.limit / 100


def test_a_list_is_measured_before_its_items_are_read():
    (error,) = refusal(ROUND, {"combatants": [{"bad": 1}] * 201})["errors"]
    assert error == {
        "pointer": "/combatants",
        "detail": "Expected a list of 1 to 200 items, not a list of 201.",
    }


@pytest.mark.parametrize(
    "path",
    [
        path
        for path, route in catalog().batchable.routes.items()
        if path.endswith("odds") and "attacker" in route.example
    ],
)
def test_odds_are_refused_from_an_estimate_and_6d10_is_well_inside(path):
    def odds(damage):
        request = json.loads(json.dumps(request_content(path)["example"]))
        attacker = request["attacker"]
        attacker["weapon"]["damage"] = damage
        if "reaction" in attacker:
            attacker["second_weapon"] = attacker["weapon"]
        elif "mode" in request:
            request |= {"mode": "full_auto", "options": {"ruleset": "errata"}}
            attacker["weapon"]["modes"] = ["full_auto"]
        call = Call()
        return json.loads(post(path, json.dumps(request).encode(), call).body), call.work

    answer, work = odds("6d10+20")
    assert "result" in answer
    assert work.spent < work.limit / 10
    answer, work = odds("100d1000+100d1000")
    assert (answer["code"], answer["errors"][0]["pointer"]) == (
        "too-much-work",
        "/attacker/weapon/damage",
    )
    assert work.spent < work.limit / 1000
