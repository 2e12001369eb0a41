"""Fights as a release returned them, in every kind of state. They open whole, and play on."""

from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

from tests.support.api import read_records
from tests.support.table import Table

STORED = [
    pytest.param(each, id=f"{file.stem}: {each['game']}: {each['name']}")
    for file in sorted(Path(__file__).parent.glob("stored/fights-*.jsonl"))
    for each in read_records(file)
]


def corrected(fight):
    """The same fight, with the two changes that docs/upgrading.md gives for stored ones."""
    fight = deepcopy(fight)
    if "ruleset" in fight["options"]:
        fight["options"].setdefault("prone_modifier", True)
    for each in fight["combatants"]:
        conditions = each.pop("conditions", [])
        if each.get("status") != "active" or any(c["code"] == "stunned" for c in conditions):
            conditions = [c for c in conditions if c["code"] not in ("aiming", "suppressing")]
        if conditions:
            each["conditions"] = conditions
    return fight


@pytest.mark.parametrize("stored", STORED)
def test_a_stored_fight_opens_whole_and_plays_on(stored):
    table = Table(stored["game"], {"fight": stored["fight"]})
    assert (table.fight, table.actors) == (corrected(stored["fight"]), stored["actors"])
    r = Random(0)
    for _ in range(8):
        table.play_at_random(r)
    assert table.fight["step"] == stored["fight"]["step"] + 8
