"""An empty list or object is left out, except where it says something of its own."""

import pytest

from baraka import resolve
from tests.support.api import rolled

ROUND = "/v1/eclipse-phase/round"
GUN = {"kind": "ranged", "damage": "1", "modes": ["semi_auto"]}
GRENADE = {"kind": "ranged", "damage": "1", "blast": {"radius": 0}}
TARGET = {"id": "d", "initiative_score": 10, "fray": 40}
EMPTIES = pytest.mark.parametrize("empty", [[], {}], ids=str)


def played(action, weapon=GUN):
    shooter = {"id": "a", "initiative_score": 200, "skill": 60, "weapon": weapon}
    return {"seed": "x", "combatants": [shooter, TARGET], "actions": [{"actor": "a", **action}]}


def shots(**fields):
    return played({"type": "attack", "target": "d", "modifiers": ["off_hand"], **fields})


def targets(request):
    events = resolve(ROUND, request)["result"]["events"]
    return [event["attack"]["target"] for event in events if event["actor"] == "a"]


@pytest.mark.parametrize("empty", [[], {}, None, "", "—"], ids=str)
def test_empty_second_modifiers_are_left_out(empty):
    assert targets(shots(attacks=2, second_modifiers=empty)) == [60 - 20, 60 - 20]


@pytest.mark.parametrize("action", [{"type": "attack", "target": "d"}, {"type": "wait"}], ids=str)
def test_with_no_second_attack_it_is_what_dart_sends_for_an_unset_list(action):
    filled = played(action | {"second_modifiers": [], "others": [], "ammunition": []})
    assert resolve(ROUND, filled) == resolve(ROUND, played(action), strict=True)


@EMPTIES
def test_an_empty_spot_is_the_defenders_own(empty):
    def thrown(spot):
        return played({"type": "attack", "target": "d", "blast_at": spot}, GRENADE)

    assert resolve(ROUND, thrown(empty)) == resolve(ROUND, thrown({"x": 0, "y": 0}), strict=True)


def test_an_empty_combatant_comes_back_from_a_test():
    request = {"skill": 50, "combatant": {}, **rolled({"test": 12})}
    assert resolve("/v1/eclipse-phase/test", request)["result"]["combatant"]["wounds"] == 0
