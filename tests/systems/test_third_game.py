"""A game is a folder and a line: the rest follows, with no change to the source."""

import re

import pytest
from openapi_spec_validator import validate

from baraka.api.catalog import Catalog
from baraka.systems import SYSTEMS
from baraka.web.app import create_app
from baraka.web.settings import Settings
from tests.support.api import ROOT, rolled
from tests.systems import tiny_game

TIE = {"skill": "+3", **rolled({"lunge": 7})}


@pytest.fixture(scope="module")
def three():
    return create_app(
        Settings(access_log=False), Catalog([*SYSTEMS, tiny_game.SYSTEM])
    ).test_client()


def test_it_has_its_route_with_options_spellings_and_languages(three):
    assert three.post("/v1/duel/lunge", json=TIE).json["result"] == {"total": 10, "hit": False}
    answer = three.post("/v1/duel/lunge?lang=fr", json={**TIE, "options": {"ties_hit": True}}).json
    assert (answer["rules"], answer["result"]["hit"], answer["summary"]) == (
        "duel/1",
        True,
        "Touché.",
    )


def test_it_has_errors(three):
    assert "`guard`" in three.post("/v1/duel/lunge", json={"skill": 1, "gard": 2}).json["detail"]


def test_it_is_listed_and_in_the_spec(three):
    assert three.get("/v1/systems").json["systems"][-1]["paths"][:2] == [
        "/v1/duel/lunge",
        "/v1/duel/fight",
    ]
    assert three.get("/v1/duel/rules").json["rolls"][0]["label"]["fr"] == "Fente"
    spec = three.get("/openapi.json").json
    validate(spec)
    assert spec["paths"]["/v1/duel/lunge"]["post"]["operationId"] == "duelLunge"
    assert (
        spec["components"]["schemas"]["DuelLungeRequest"]["properties"]["skill"]["maximum"] == 1000
    )


def test_it_has_fights_with_choices_edits_and_views(three):
    def call(route, **body):
        return three.post(f"/v1/duel/{route}", json=body).json

    fencers = [{"id": "blue", "skill": 2, "touches": 1}, {"id": "red", "skill": 3}]
    now = call("fight", combatants=fencers)["result"]
    assert [each["action"]["type"] for each in now["turn"]["choices"]] == ["lunge", "wait"]
    lunge = now["turn"]["choices"][0]["action"] | {"target": "blue"}
    out_of_turn = {"actor": "blue", "type": "wait"}
    assert call("fight/act", fight=now["fight"], action=out_of_turn)["reason"] == "not_your_turn"

    # 8 and a skill of 3 beat a guard of 10.
    answer = call(
        "fight/act", fight=now["fight"], action=lunge, views=["red"], **rolled({"lunge": 8})
    )
    assert answer["summary"] == "red lunges at blue. Round 1: blue to act."
    assert answer["result"]["views"][0]["others"][0]["health"] == "badly_hurt"

    now = call("fight/next-round", fight=answer["result"]["fight"])["result"]
    now = call("fight/edit", fight=now["fight"], combatants=[{"id": "late", "skill": 9}])["result"]
    assert (now["fight"]["round"], now["turn"]["actors"]) == (2, ["red"])
    now = call("fight/act", fight=now["fight"], action=lunge, **rolled({"lunge": 8}))["result"]
    assert call("fight/edit", fight=now["fight"], remove=["late"])["result"]["winner"] == "red"


def test_it_is_in_batch_and_verify(three):
    item = {"path": "/v1/duel/lunge", "request": TIE}
    assert three.post("/v1/batch", json={"items": [item]}).json["items"][0]["status"] == 200
    record = {**item, "response": {"result": {"total": 10}}}
    assert three.post("/v1/verify", json={"records": [record]}).json["ok"] is True


@pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system.id)
def test_no_python_outside_its_folder_names_a_game_but_to_register_it(system):
    package, folder = ROOT / "service/baraka", system.id.replace("-", "_")
    name = re.compile(system.id.replace("-", ".?"), re.IGNORECASE)
    naming = [
        (file.relative_to(package).as_posix(), line.strip())
        for file in package.rglob("*.py")
        if folder not in file.parts
        for line in file.read_text(encoding="utf-8").splitlines()
        if name.search(line)
    ]
    assert naming == [("systems/__init__.py", f'"{folder}",')]
