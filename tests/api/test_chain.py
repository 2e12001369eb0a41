from copy import deepcopy

import pytest

from baraka import verify
from tests.api.fight_logs import GAMES, fight_after, played, recorded
from tests.cli.logs import GOOD
from tests.support.api import assert_fits, refusal, request_content, response_schema

pytestmark = pytest.mark.parametrize("game", GAMES)
STEP = "/request/fight/step"


def broken(log):
    """Each record holds alone, so only the chain can find these."""
    assert verify(log)["ok"]
    answer = verify(log, chained=True)
    assert_fits(answer, response_schema("/v1/verify"))
    return [(f["index"], f["pointer"], f["expected"], f["actual"]) for f in answer["failures"]]


def replayed_on(record, fight):
    """As a cheat would: with a response that is true to the changed fight."""
    game, route = record["path"].removeprefix("/v1/").split("/", 1)
    return recorded(game, route, {**record["request"], "fight": fight})


@pytest.mark.parametrize("seed", "abcde")
def test_a_whole_fight_holds(game, seed):
    answer = verify(played(game, 30, seed), chained=True)
    assert (answer["failures"], answer["fights"], answer["edits"]) == ([], 1, 0)


def test_several_fights_hold_among_odds_refusals_and_other_routes(game):
    log = played(game, 4)
    odds = recorded(game, "fight/odds", request_content(f"/v1/{game}/fight/odds")["example"])
    act = f"/v1/{game}/fight/act"
    request = {"fight": fight_after(log[0]), "action": {"actor": "nobody", "type": "wait"}}
    refused = {"path": act, "request": request, "status": 409, "response": refusal(act, request)}
    others = [record for other in GAMES if other != game for record in played(other, 2)]
    answer = verify([*log[:3], odds, refused, GOOD, *others, *log[3:], *log], chained=True)
    assert (answer["failures"], answer["fights"]) == ([], len(GAMES) + 1)


def test_a_record_need_not_hold_its_fight_nor_spell_it_as_given(game):
    log = played(game, 3)
    for step, record in enumerate(log):
        record["response"] = {"result": {"fight": {"step": step}}}
    sent = log[2]["request"]["fight"]
    sent["round"] = str(sent["round"])
    sent["combatants"] = [
        {key: value for key, value in reversed(each.items()) if value is not False}
        for each in sent["combatants"]
    ]
    assert broken(log) == []


@pytest.mark.parametrize(
    ("order", "failures"),
    [
        ([0, 1, 3, 4], [(2, STEP, 2, 1)]),
        ([1, 2], [(0, STEP, 0, None)]),
        ([3, 4], [(0, STEP, 2, None)]),
        ([0, 1, 2, 2, 3], [(3, STEP, 1, 2)]),
        ([0, 2, 1, 3, 4], [(1, STEP, 1, 0), (2, STEP, 0, 2), (3, STEP, 2, 1)]),
    ],
    ids=["dropped", "no opening", "no start", "repeated", "reordered"],
)
def test_a_step_out_of_place_is_named(game, order, failures):
    log = played(game, 4)
    assert broken([log[index] for index in order]) == failures


def test_a_repeated_opening_is_named(game):
    log = played(game, 1)
    assert broken([log[0], *log]) == [(1, "/path", log[0]["path"], None)]


@pytest.mark.parametrize(("field", "value"), [("name", "Impostor"), ("meta", "x")])
def test_a_doctored_step_is_named_with_its_field(game, field, value):
    *log, last = played(game, 2)
    fight = deepcopy(last["request"]["fight"])
    was, fight["combatants"][1][field] = fight["combatants"][1].get(field), value
    pointer = f"/request/fight/combatants/1/{field}"
    assert broken([*log, replayed_on(last, fight)]) == [(2, pointer, value, was)]


def test_only_edits_that_change_the_fight_are_counted(game):
    log = played(game, 1)
    renamed = {**fight_after(log[-1])["combatants"][0], "name": "Masked"}
    for changes in ({}, {"combatants": [renamed]}, {}):
        log.append(recorded(game, "fight/edit", {"fight": fight_after(log[-1]), **changes}))
    log.append(recorded(game, "fight/next-round", {"fight": fight_after(log[-1])}))
    answer = verify(log, chained=True)
    assert (answer["failures"], answer["edits"]) == ([], 1)
    assert broken([*log[:3], *log[4:]]) == [(3, STEP, 2, 1)]
