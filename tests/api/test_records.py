import json

import pytest

from baraka import resolve, verify
from baraka.api.catalog import catalog
from baraka.api.verify.compare import differences
from tests.support.api import assert_fits, fault, request_content, response_schema, rolled

ATTACK = "/v1/epsilon/attack"
# Zoé hits for 8, with an attack of 6 and 4.
DEMO = request_content(ATTACK)["example"]
RULES = resolve(ATTACK, DEMO)["rules"]
UNSEEDED = {key: value for key, value in DEMO.items() if key != "seed"}


def record(response, request=DEMO, path=ATTACK, **more):
    return {"path": path, "request": request, "response": response, **more}


def test_whole_logged_responses_hold_in_any_language_with_no_seed_in_the_request():
    records = []
    for path in catalog().batchable.routes:
        request = {k: v for k, v in request_content(path)["example"].items() if k != "seed"}
        records.append(record(resolve(path, request, language="fr"), request, path))
    expected = {
        "ok": True,
        "checked": len(records),
        "failed": 0,
        "with_supplied_dice": 0,
        "failures": [],
    }
    assert verify(records) == expected


@pytest.mark.parametrize(
    ("result", "pointer", "expected", "actual"),
    [
        ({"damage": 9, "hit": False}, "/damage", 9, 8),
        ({"hit": 1}, "/hit", 1, True),
        ({"damage": "8"}, "/damage", "8", 8),
        ({"defender": {"hp": 12, "skill": False}}, "/defender/skill", False, 0),
        ({"strikes": [{"impacts": 2}]}, "/strikes/0/impacts", 2, 1),
        ({"defender": {"defense_queue": [1]}}, "/defender/defense_queue", [1], []),
        ({"no/such": None}, "/no~1such", None, None),
        ({"damage": 2**64}, "/damage", 2**64, 8),
        ({"damage": "\ud800"}, "/damage", "?", 8),
    ],
    ids=range(9),
)
def test_a_failure_is_the_first_difference(client, result, pointer, expected, actual):
    records = [record({"result": {"damage": 8.0}}), record({"result": result}, name="second")]
    answer = json.loads(client.post("/v1/verify", json={"records": records}).data)
    assert_fits(answer, response_schema("/v1/verify"))
    (failure,) = answer["failures"]
    failure.pop("detail", None)
    assert (answer["ok"], answer["checked"], answer["failed"]) == (False, 2, 1)
    assert failure == {
        "index": 1,
        "name": "second",
        "pointer": f"/response/result{pointer}",
        "expected": expected,
        "actual": actual,
    }


def test_another_status_is_a_failure_that_says_why():
    (failure,) = verify([record({"result": {"hit": True}}, path="/v1/verify")])["failures"]
    assert (failure["pointer"], failure["expected"], failure["actual"]) == ("/status", 200, 404)
    assert "not a route" in failure["detail"]


def test_an_error_holds_whatever_its_prose():
    response = {
        "code": "invalid-request",
        "title": "x",
        "errors": [{"pointer": "/notation", "detail": "y"}],
    }
    assert verify([record(response, {}, "/v1/roll", status=422)])["ok"]


@pytest.mark.parametrize(
    ("field", "old", "now"),
    [("rules", "epsilon/0", RULES), ("stream", "baraka/0", "baraka/1")],
)
def test_another_revision_is_said_first(field, old, now):
    (failure,) = verify([record({"result": {"hit": False}, field: old})])["failures"]
    assert next(iter(failure.items())) == (
        "revision",
        f"Recorded under {field} {old}; this release has {now}.",
    )


def test_rules_alone_fails_no_record():
    assert verify([record({"result": {"hit": True}, "rules": "epsilon/0"})])["ok"]


def test_what_later_releases_add_to_or_reword_is_not_compared():
    def response(value):
        return {
            "rules": value,
            "needed": {"label": value},
            "result": {
                "turn": {"choices": [value]},
                "views": [{"choices": [value]}],
                "warnings": [value],
                "options": {"rules": value},
                "fight": {"choices": value, "warnings": value},
            },
        }

    assert [found.pointer for found in differences(response("old"), response("new"))] == [
        "/response/result/options/rules",
        "/response/result/fight/choices",
        "/response/result/fight/warnings",
    ]


SUPPLIED = rolled({"attack": [1, 1], "defense": [6, 5]})


@pytest.mark.parametrize(
    "empty",
    [
        record({}),
        record(None),
        record({"seed": "demo"}),
        record({"result": {}}),
        record({"result": {"defender": {}, "strikes": [{}], "summary": "x"}}),
        record({"result": {"turn": {"choices": []}, "views": [{"choices": []}]}}),
        record({"rules": "epsilon/1", "result": {"warnings": [], "label": "x"}}),
        record({"status": 422}, {}, status=422),
        record({"code": "too-much-work"}, status=409),
        record({"result": {"hit": True}}, UNSEEDED),
        record(
            {"code": "invalid-dice"},
            {**UNSEEDED, "dice": [{"name": "damage", "faces": [9]}]},
            status=409,
        ),
        record({"result": {"hit": True}}, {**UNSEEDED, "seed": None}),
        record({"result": {"hit": False}}, {**UNSEEDED, **SUPPLIED, "dice_only": "false"}),
        record(
            {"result": {"fights": 100}},
            {**request_content("/v1/epsilon/simulate")["example"], "seed": None},
            "/v1/epsilon/simulate",
        ),
    ],
)
def test_no_check_passes_by_saying_nothing_or_by_luck(empty):
    records = [record({"result": {"hit": True}}), empty]
    assert fault("/v1/verify", {"records": records}) == ("rule-violation", "/records/1")


def test_what_needs_no_seed_and_what_counts_as_supplied():
    queued = {**DEMO, "defender": {"reaction": 50, "defense_queue": [{"faces": [1, 1]}]}}
    answer = verify(
        [
            record({"result": {"hit": False}}, {**UNSEEDED, **SUPPLIED}),
            record({"result": {"hit": False}}, queued),
            record(
                {"code": "invalid-dice"},
                {**UNSEEDED, "dice": [{"name": "attack", "faces": [9]}]},
                status=409,
            ),
            record({"result": {"defender_down": {"exact": "0/1"}}}, UNSEEDED, f"{ATTACK}/odds"),
            record({"result": {"total": 4}}, {"notation": "4"}, "/v1/roll"),
            record(
                {"seed": "0", "result": {"notation": "1d6"}},
                {"notation": "1d6", "seed": 0},
                "/v1/roll",
            ),
        ]
    )
    assert (answer["ok"], answer["with_supplied_dice"]) == (True, 2)


def test_no_record_is_no_check():
    assert fault("/v1/verify", {"records": []}) == ("invalid-request", "/records")


@pytest.mark.parametrize(("name", "alike"), [("Zoe\u0301", True), ("Zoe", False)])
def test_texts_that_differ_and_look_alike_are_explained(name, alike):
    (failure,) = verify([record({"result": {"attacker": {"name": name}}})])["failures"]
    assert ("accents" in failure.get("detail", "")) == alike
