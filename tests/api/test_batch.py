import json

import pytest

from baraka import resolve, verify
from baraka.api.call import Call
from baraka.api.catalog import catalog
from baraka.api.library import post
from tests.support.api import fault, refusal, request_content
from tests.systems.epsilon.fights import squads

BATCH = "/v1/batch"
ROLL = {"path": "/v1/roll", "request": {"seed": "42", "notation": "1d20"}}


def statuses(items, **how):
    return [item["status"] for item in resolve(BATCH, {"items": items}, **how)["items"]]


def test_every_action_gives_what_its_own_route_gives(client):
    items = [
        {"path": path, "request": request_content(path)["example"]}
        for path in catalog().batchable.routes
    ]
    assert client.post(f"{BATCH}?lang=fr", json={"items": items}).json["items"] == [
        {
            "status": 200,
            "response": client.post(f"{item['path']}?lang=fr", json=item["request"]).json,
        }
        for item in items
    ]


def test_a_bad_item_fails_alone():
    bad = [
        None,
        [],
        {"notation": "\ud800"},
        {"notation": "4", "seed": 2**64},
        {"notation": "1d6", "dice_only": True},
    ]
    items = [{"path": "/v1/roll", "request": request} for request in bad]
    assert statuses([ROLL, *items, ROLL]) == [200, 422, 422, 422, 422, 409, 200]


def test_only_actions_are_found():
    paths = [
        "/v1/batch",
        "/v1/verify",
        "/v1/systems",
        "/healthz",
        "",
        "/v1/roll/",
        "/v1/roll?lang=fr",
    ]
    assert statuses([{**ROLL, "path": path} for path in paths]) == [404] * 5 + [200] * 2


def test_items_are_read_as_strictly_as_the_call():
    items = [{**ROLL, "request": {"notation": "d20"}}]
    assert (statuses(items), statuses(items, strict=True)) == ([200], [422])


def test_a_thousand_attacks_fit_and_one_more_item_does_not():
    path = "/v1/eclipse-phase/burst"
    items = [{"path": path, "request": request_content(path)["example"]}] * 1000
    assert statuses(items) == [200] * 1000
    assert fault(BATCH, {"items": [*items, ROLL]}) == ("invalid-request", "/items")


def test_items_share_one_budget_and_the_refusal_says_how_many_fit():
    item = {
        "path": "/v1/epsilon/simulate",
        "request": {"seed": "x", "combatants": squads(4), "fights": 100},
    }
    problem = refusal(BATCH, {"items": [item] * 100})
    fit = int(problem["errors"][0]["pointer"].removeprefix("/items/"))
    assert (problem["code"], f"The first {fit} would fit" in problem["detail"]) == (
        "too-much-work",
        True,
    )
    assert statuses([item] * fit) == [200] * fit


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/v1/roll?seed=abc", 422),
        ("/v1/roll/?lang=fr&dice_only=true", 422),
        ("/v1/roll?lang=fr&cache=1", 200),
        ("/v1/%72oll", 200),
    ],
)
def test_every_way_in_reads_an_address_alike(client, path, status):
    served = client.post(path, json=ROLL["request"])
    assert served.status_code == status
    answer = {"status": status, "response": served.json}
    assert resolve(BATCH, {"items": [{**ROLL, "path": path}]})["items"] == [answer]
    assert verify([{**ROLL, "path": path, **answer}])["ok"]
    assert post(path, json.dumps(ROLL["request"]).encode(), Call()).body == served.data


def test_what_fits_alone_fits_as_the_first_and_leaves_its_bill_to_the_others():
    path = "/v1/epsilon/burst/odds"
    example = request_content(path)["example"]
    attacker = {**example["attacker"], "weapon": {"damage": "15d1000", "burst": True}}
    item = {"path": path, "request": {**example, "attacker": attacker}}
    hit = resolve(path, item["request"])["result"]["hit"]
    assert statuses([item]) == [200]
    assert verify([{**item, "response": {"result": {"hit": hit}}}])["ok"]
    assert fault(BATCH, {"items": [item, item]}) == ("too-much-work", "/items/1")


def test_a_simulation_is_told_the_same_fit_alone_and_as_the_first():
    request = {"seed": "x", "combatants": squads(4), "fights": 100_000}
    item = {"path": "/v1/epsilon/simulate", "request": request}
    assert refusal(BATCH, {"items": [item]})["fit"] == refusal(item["path"], request)["fit"]
