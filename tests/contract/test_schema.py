"""A request's schema is a marshmallow schema, and works as one."""

import json

import pytest
from marshmallow import ValidationError

from baraka.contract.catalog import catalog
from baraka.core.terms import Term

ROLL = catalog().routes["/v1/roll"].request


@pytest.mark.parametrize("route", catalog().routes.values(), ids=lambda route: route.path)
def test_it_loads_what_it_dumps(route):
    loaded = route.request.loads(json.dumps(route.example))
    assert isinstance(loaded, route.request.opts.model)
    assert route.request.load(route.request.dump(loaded)) == loaded


def test_it_raises_plain_messages():
    with pytest.raises(ValidationError) as caught:
        ROLL.load({"notation": "2d6", "seeed": "x"})
    assert caught.value.messages == {"seeed": ["Unknown field."]}


def test_it_validates():
    assert ROLL.validate({"notation": "2d6"}) == {}
    assert list(ROLL.validate({})) == ["notation"]


def test_values_compare_by_value():
    assert Term("a", 1) == Term("a", 1) != Term("a", 2)


def test_a_number_typed_as_text_and_too_large_is_not_called_text():
    schema = catalog().routes["/v1/epsilon/defense-rolls"].request
    assert schema.validate({"count": "101"}) == {
        "count": ["Expected a whole number from 1 to 100, not 101."]
    }
