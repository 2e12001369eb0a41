"""The catalog's routes as flask-smorest blueprints, one for each group of the spec."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NoReturn

from flask import Request, Response, g, request
from flask_smorest import Blueprint
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser

from baraka.api.call import reading_for
from baraka.api.catalog import Catalog
from baraka.api.reading.schema import invalid_request
from baraka.api.routes.route import Listing, Route
from baraka.web import spec
from baraka.web.incoming import Body, call_of, json_of
from baraka.web.outgoing import JSON, response_to

_FlaskView = Callable[[], Response]

_GROUPS = {
    "Dice": "Dice, with no game.",
    "Batches and records": "Many requests at once, and the replay of logged ones.",
    "Service": "What this server offers.",
}


class _LenientParser(FlaskParser):
    """Reads the bodies that webargs would ignore, such as JSON that is sent as `text/plain`."""

    def load_json(self, req: Request, schema: Schema) -> Any:
        return json_of(req.environ, schema.fields, g.body, strict=g.call.strict)

    def handle_error(self, error: ValidationError, *_: Any, **__: Any) -> NoReturn:
        raise invalid_request(error.messages_dict["json"], g.call)


class _Blueprint(Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = _LenientParser()


def blueprints(catalog: Catalog) -> list[Blueprint]:
    games = {game.system.rulebook.name: game.system.description for game in catalog.games}
    groups = {
        name: _Blueprint(name, __name__, description=about)
        for name, about in (games | _GROUPS).items()
    }
    for route in catalog.routes.values():
        _add_route(groups[route.group], route)
    for listing in catalog.listings:
        _add_listing(groups[listing.group], listing)
    return list(groups.values())


def _add_route(blueprint: Blueprint, route: Route) -> None:
    @blueprint.route(route.path, methods=["POST"], endpoint=route.operation)
    @blueprint.doc(**_operation(route, spec.POST_ERRORS), parameters=spec.PARAMETERS)
    @_with_body(route)
    @blueprint.arguments(route.request, example=route.example)
    @blueprint.response(200, route.response, description="Done.")
    def view(body: object) -> Response:
        return response_to(request.environ, g.call, route.reply_to(body, g.call))


def _add_listing(blueprint: Blueprint, listing: Listing) -> None:
    @blueprint.route(listing.path, methods=["GET"], endpoint=listing.operation)
    @blueprint.doc(**_operation(listing, spec.GET_ERRORS))
    @blueprint.response(200, listing.response, description="Done.")
    def view() -> Response:
        return Response(listing.body, content_type=JSON)


def _with_body(route: Route) -> Callable[[_FlaskView], _FlaskView]:
    """Reads the bytes and the headers for `@arguments`, whose loading is charged as work."""

    def decorate(view: _FlaskView) -> _FlaskView:
        @wraps(view)
        def read_and_answer() -> Response:
            g.body = Body(request.environ, route.body_limit).whole()
            g.call = call_of(request.environ)
            with reading_for(g.call):
                return view()

        return read_and_answer

    return decorate


def _operation(route: Route | Listing, errors: tuple[int, ...]) -> dict[str, object]:
    return {
        "operationId": route.operation,
        # OpenAPI reads a description as Markdown, but a summary as plain text.
        "summary": route.title.replace("`", ""),
        "description": route.description,
        "responses": spec.error_responses(errors),
    }
