import json

import pytest

from baraka import resolve
from baraka.core.dice.stream import faces
from tests.support.api import ROOT

VECTORS = json.loads((ROOT / "openapi/stream-vectors.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("v", VECTORS, ids=lambda v: ascii((v["seed"], v["name"])))
def test_vector(v):
    assert list(faces(v["seed"], v["name"], len(v["faces"]), v["sides"], v["lowest"])) == v["faces"]


def test_a_drawn_seed_is_new_each_time_is_no_number_and_replays():
    first, second = (resolve("/v1/roll", {"notation": "20d20"}) for _ in range(2))
    assert first["seed"] != second["seed"]
    assert first["seed"][0].isalpha()
    with pytest.raises(ValueError, match="convert"):
        float(first["seed"])
    assert resolve("/v1/roll", {"notation": "20d20", "seed": first["seed"]}) == first


def test_a_seed_is_not_trimmed():
    assert resolve("/v1/roll", {"notation": "4", "seed": " a b "})["seed"] == " a b "
