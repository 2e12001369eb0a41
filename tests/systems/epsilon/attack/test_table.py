"""Both ends of every cell of the book's result table."""

from itertools import product

import pytest

from baraka import resolve
from tests.support.api import rolled

COLUMNS = {
    "1-7": (1, 7),
    "8-9": (8, 9),
    "10-11": (10, 11),
    "12-13": (12, 13),
    "14-15": (14, 15),
    "16-17": (16, 17),
    "18-24": (18, 24),
    "25+": (25, 900),
}
ROWS = {
    "0": ((-900, 0), "........"),
    "1-7": ((1, 7), "........"),
    "8-9": ((8, 9), "x......."),
    "10-11": ((10, 11), "xx......"),
    "12-13": ((12, 13), "xxx....."),
    "14-15": ((14, 15), "xxxx...."),
    "16-17": ((16, 17), "xxxxx..."),
    "18-25": ((18, 25), "xxxxxx.."),
    "25+": ((26, 900), "xxxxxxx."),
}


def strike(attack, defense, **options):
    request = {
        "attacker": {"reaction": 0, "weapon": {"damage": "1"}},
        "defender": {"reaction": 0},
        "attack_modifier": attack - 2,
        "defense_modifier": defense - 2,
        "options": options,
        **rolled({"attack": [1, 1], "defense": [1, 1]}),
    }
    (made,) = resolve("/v1/epsilon/attack", request)["result"]["strikes"]
    return made["attack"]["band"], made["defense"]["band"], made["hit"]


@pytest.mark.parametrize(("row", "column"), list(product(ROWS, COLUMNS)))
def test_cell(row, column):
    attacks, cells = ROWS[row]
    hit = cells[list(COLUMNS).index(column)] == "x"
    for attack, defense in product(attacks, COLUMNS[column]):
        assert strike(attack, defense) == (row, column, hit)


def test_the_option_moves_25_and_nothing_else():
    assert strike(25, 24, attack_25_tops_table=True) == ("25+", "18-24", True)
    assert strike(24, 18, attack_25_tops_table=True) == ("18-25", "18-24", False)


def test_the_published_table_is_the_books(client):
    rules = client.get("/v1/epsilon/rules").json
    assert [band["band"] for band in rules["defense_bands"]] == list(COLUMNS)
    drawn = {r["attack"]: "".join(".x"[hit] for hit in r["hits"]) for r in rules["table"]}
    assert drawn == {row: cells for row, (_, cells) in ROWS.items()}
