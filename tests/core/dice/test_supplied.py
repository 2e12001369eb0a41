import pytest

from baraka import resolve
from tests.support.api import fault, refusal


def roll(notation, *dice, **more):
    return {"seed": "42", "notation": notation, "dice": list(dice), **more}


@pytest.mark.parametrize(
    ("dice", "pointer"),
    [
        ([{"name": "roll", "faces": [1, 2]}] * 2, "/dice/1/name"),
        ([{"name": "attack", "faces": [1, 2]}], "/dice/0/name"),
        ([{"name": "roll/", "faces": [1, 2]}], "/dice/0/name"),
        ([{"name": "roll", "faces": [1]}], "/dice/0/faces"),
        ([{"name": "roll", "faces": []}], "/dice/0/faces"),
        ([{"name": "roll", "faces": [1, 0]}], "/dice/0/faces/1"),
        ([{"name": "roll", "faces": [-1, 2]}], "/dice/0/faces/0"),
        ([{"name": "roll", "faces": [1, 2], "sides": 8}], "/dice/0/sides"),
    ],
)
def test_invalid_dice(dice, pointer):
    assert fault("/v1/roll", roll("2d6", *dice)) == ("invalid-dice", pointer)


def test_an_unused_roll_is_listed_and_not_checked():
    response = resolve("/v1/roll", roll("1d20", {"name": "roll.2", "faces": [999]}))
    assert response["unused_dice"] == ["roll.2"]
    assert response["rolls"] == [{"name": "roll", "sides": 20, "faces": [2], "source": "seed"}]


def test_a_plain_d100_reads_1_to_100():
    assert (
        resolve("/v1/roll", roll("1d100", {"name": "roll", "faces": [100]}))["result"]["total"]
        == 100
    )
    assert fault("/v1/roll", roll("1d100", {"name": "roll", "faces": [0]}))[0] == "invalid-dice"


def test_a_response_shows_a_face_as_read():
    assert resolve("/v1/roll", roll("1d10", {"name": "roll", "faces": [0]}))["rolls"][0][
        "faces"
    ] == [10]


def test_dice_only_asks_for_one_roll_after_another():
    problem = refusal("/v1/roll", roll("1d4+3d8", {"name": "roll", "faces": [2]}, dice_only=True))
    assert problem["needed"] == {
        "name": "roll.2",
        "count": 3,
        "sides": 8,
        "lowest": 1,
        "roller": None,
        "label": "Roll (2)",
    }
