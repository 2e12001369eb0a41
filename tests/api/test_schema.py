"""A request's schema is a marshmallow schema, and works as one."""

import json
from typing import Annotated, Generic, TypeVar

import pytest
from marshmallow import EXCLUDE, ValidationError, validate, validates, validates_schema

from baraka.api.call import Call
from baraka.api.catalog import Catalog, catalog
from baraka.api.encoding import encode
from baraka.api.problems import ProblemError
from baraka.api.reading.bridge import Bridge
from baraka.core.model import Bounds, Length, model
from baraka.core.terms import Term
from baraka.systems import SYSTEMS
from baraka.web.app import create_app

ROLL = catalog().routes["/v1/roll"].request
ATTACK = catalog().routes["/v1/epsilon/attack"].request
ROUND = catalog().routes["/v1/epsilon/round"].request
ROUTES = pytest.mark.parametrize("route", catalog().routes.values(), ids=lambda route: route.path)


@ROUTES
def test_it_loads_what_it_dumps(route):
    loaded = route.request.loads(json.dumps(route.example))
    assert isinstance(loaded, route.request.opts.model)
    assert route.request.loads(route.request.dumps(loaded)) == loaded


@pytest.mark.parametrize("route", catalog().batchable.routes.values(), ids=lambda route: route.path)
def test_orjson_writes_what_the_schema_would_dump(route):
    response = route.resolve(route.request.load(route.example), Call())
    assert json.loads(encode(response)) == route.response.dump(response)


def test_it_raises_plain_messages():
    with pytest.raises(ValidationError) as caught:
        ROLL.load({"notation": "2d6", "seeed": "x"})
    assert caught.value.messages == {"seeed": ["Unknown field."]}


def test_it_validates():
    assert ROLL.validate({"notation": "2d6"}) == {}
    assert list(ROLL.validate({})) == ["notation"]
    assert list(ROLL.validate([{"notation": "2d6"}, {}], many=True)) == [1]


def test_a_validator_on_a_field_refuses_over_http_and_in_a_batch():
    routes = Catalog(SYSTEMS)
    attacker = routes.routes["/v1/epsilon/attack"].request.fields["attacker"].schema
    attacker.fields["hp"].validators.append(validate.Range(max=50, error="Too tough."))
    client = create_app(routes=routes).test_client()
    path, request = "/v1/epsilon/attack", routes.routes["/v1/epsilon/attack"].example
    assert client.post(path, json=request).status_code == 200

    request = request | {"defender": request["defender"] | {"hp": "51"}}
    alone = client.post(path, json=request).json
    assert alone["errors"] == [{"pointer": "/defender/hp", "detail": "Too tough."}]
    batch = client.post("/v1/batch", json={"items": [{"path": path, "request": request}]}).json
    assert batch["items"] == [{"status": 422, "response": alone}]


def test_the_hooks_of_a_subclass_run():
    class Careful(type(ROLL)):
        @validates("seed")
        def no_demo(self, seed, **_):
            if seed == "demo":
                raise ValidationError("Not that one.")

        @validates_schema
        def seeded(self, values, **_):
            if "seed" not in values:
                raise ValidationError("Send a seed.")

    for seed, pointer, detail in (("demo", "/seed", "Not that one."), (None, "", "Send a seed.")):
        with pytest.raises(ProblemError) as caught:
            Careful().read({"notation": "4", "seed": seed}, Call())
        assert [(at, why.fr) for at, why in caught.value.faults] == [(pointer, detail)]


def test_partial_excuses_missing_fields_at_any_depth_and_still_checks_the_others():
    assert ATTACK.load({"attacker": {"hp": "3"}}, partial=True) == {"attacker": {"hp": 3}}
    sent = {"combatants": [{"weapon": {"bonus": 1}}]}
    assert ROUND.load(sent, partial=True) == {"combatants": ({"weapon": {"bonus": 1}},)}
    assert ROLL.load({"seed": 1}, partial=("notation",)) == {"seed": "1"}
    assert list(ROLL.validate({"seed": True}, partial=True)) == ["seed"]


def test_only_and_exclude_narrow_a_schema():
    seed_only = type(ROLL)(only=["seed"])
    assert seed_only.load({"seed": 7}) == {"seed": "7"}
    assert seed_only.validate({"notation": "4"}) == {"notation": ["Unknown field."]}
    assert type(ROLL)(exclude=["notation"]).load({}) == {}
    nested = type(ATTACK)(only=["attacker.hp"])
    assert nested.load({"attacker": {"hp": 3}}) == {"attacker": {"hp": 3}}


def test_unknown_fields_may_be_excluded():
    assert ROLL.load({"notation": "4", "x": 1}, unknown=EXCLUDE) == ROLL.load({"notation": "4"})


def test_unknown_keys_come_first_in_the_order_sent_and_few_reach_marshmallow():
    keys = [f"k{number}" for number in range(5_000, 0, -1)]
    assert list(ROLL.validate({"seed": True} | dict.fromkeys(keys))) == [
        *keys[:20],
        "notation",
        "seed",
    ]


def test_loading_leaves_the_body_as_it_was_sent():
    sent = {"notation": "4", "seed": None, "dice": {}}
    ROLL.load(sent)
    assert sent == {"notation": "4", "seed": None, "dice": {}}


def test_values_compare_by_value():
    assert Term("a", 1) == Term("a", 1) != Term("a", 2)


def test_a_number_typed_as_text_and_too_large_is_not_called_text():
    schema = catalog().routes["/v1/epsilon/defense-rolls"].request
    assert schema.validate({"count": "101"}) == {
        "count": ["Expected a whole number from 1 to 100, not 101."]
    }


C = TypeVar("C")
A = TypeVar("A")


@model
class Knight:
    hp: Annotated[int, Bounds(0, 9)]


@model
class Charge:
    metres: int


@model
class Melee(Generic[C]):
    combatants: Annotated[tuple[C, ...], Length(1, 2)]
    winner: Annotated[C | None, "Who won."] = None


@model
class Ongoing(Generic[A]):
    fight: Melee[A]


@model
class Act(Ongoing[C], Generic[C, A]):
    """One action. Its base uses `A` for something else."""

    action: A


@model
class Joust(Act[Knight, Charge]):
    pass


@pytest.mark.parametrize(("given", "built"), [(Act[Knight, Charge], Act), (Joust, Joust)])
def test_type_arguments_reach_bases_and_nested_fields(given, built):
    schema = Bridge().schema(given, request=True)
    sent = {"fight": {"combatants": [{"hp": 1}], "winner": {"hp": 2}}, "action": {"metres": 3}}
    fight = Melee(combatants=(Knight(hp=1),), winner=Knight(hp=2))
    assert schema.load(sent) == built(fight=fight, action=Charge(metres=3))
    assert json.loads(encode(schema.load(sent))) == sent
    errors = schema.validate(sent | {"fight": {"combatants": [{"hp": 10}]}})
    assert errors["fight"]["combatants"][0] == {
        "hp": ["Expected a whole number from 0 to 9, not 10."]
    }


def test_a_generic_model_belongs_to_the_game_of_its_arguments_and_has_its_own_name(monkeypatch):
    monkeypatch.setattr(Melee, "__module__", "baraka.core.model")
    bridge = Bridge("Tiny", shared=Bridge())
    models = (Melee[Knight], Melee[Charge], Melee[Knight], Melee[Term])
    names = [type(bridge.schema(each, request=True)).__name__ for each in models]
    assert names == ["TinyMelee", "TinyMeleeCharge", "TinyMelee", "Melee"]
    named = bridge.schema(Act[Knight, Charge], request=True, name="ActRequest", about="A body.")
    assert (type(named).__name__, named.Meta.description) == ("TinyActRequest", "A body.")


def test_a_type_variable_that_is_left_open_is_refused():
    with pytest.raises(TypeError, match="cannot have a field of type ~C"):
        Bridge().schema(Melee, request=True)
