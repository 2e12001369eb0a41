"""Sets up flask-smorest's OpenAPI document, with our own fields and errors."""

import json
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from flask import Flask, Response
from flask_smorest import Api
from marshmallow.fields import Field

from baraka.api.catalog import VERSION, Catalog
from baraka.api.problems import CODES
from baraka.api.reading.fields import Anything, Code
from baraka.api.reading.schema import ModelSchema
from baraka.web.outgoing import JSON

SWAGGER_FILES = "/docs/files/"

_DESCRIPTION = """\
Tabletop RPG combat: every die explained, every result replayable, every chance exact.

The service keeps no state: combatants come back updated, ready for the next call. The same seeded
request always gives the same dice. Later releases add fields, so ignore the
response fields that you do not know."""

_ERRORS = {
    400: ("Malformed", "The body is not JSON."),
    409: ("Refused", "It fits the schema, but cannot be resolved."),
    413: ("TooLarge", "The body is past the byte limit."),
    415: ("UnsupportedMediaType", "The body is not sent as JSON."),
    422: ("Invalid", "The body does not fit the schema."),
    429: ("RateLimited", "Too many requests from one address: wait for `Retry-After`."),
    500: ("InternalError", "A fault in Baraka."),
    503: ("Unavailable", "Too much heavy work, or no replica answered: wait for `Retry-After`."),
}
POST_ERRORS = tuple(_ERRORS)
GET_ERRORS = (429, 500, 503)

_PARAMETERS = {
    "Prefer": (
        "header",
        "Prefer",
        "`handling=strict` accepts the schema and nothing else. Without it, the spellings of real "
        'clients are read too: `"3"`, `"true"`, `null`, `2D6 + 3`, a number as a seed.',
    ),
    "AcceptLanguage": ("header", "Accept-Language", "The language of summaries and errors."),
    "Lang": ("query", "lang", "`en` or `fr`. Wins over `Accept-Language`; English is the default."),
}
PARAMETERS = list(_PARAMETERS)


class _Converter(OpenAPIConverter):
    def schema2jsonschema(self, schema: Any) -> dict[str, Any]:
        component: dict[str, Any] = super().schema2jsonschema(schema)  # type: ignore[no-untyped-call]
        if isinstance(schema, ModelSchema) and schema.opts.closed:
            component["additionalProperties"] = False
        return component

    def field2property(self, field: Field[Any]) -> dict[str, Any]:
        if isinstance(field, Anything):
            return dict(field.metadata)
        if isinstance(field, Code):
            return {**self._codes(field), **field.metadata}
        return super().field2property(field)

    def _codes(self, field: Code) -> dict[str, Any]:
        """Refers to one component for each set of codes, so generated clients get one type."""
        components, choice = self.spec.components, field.choice
        if choice.name not in components.schemas:
            components.schema(choice.name, {"type": "string", "enum": list(choice.codes)})
        return components.get_ref("schema", choice.name)


class _Plugin(MarshmallowPlugin):
    Converter = _Converter


class _Api(Api):  # type: ignore[misc]
    # flask-smorest's `default` response would make any status look documented.
    DEFAULT_ERROR_RESPONSE_NAME = None
    ERROR_SCHEMA = "Problem"

    def _openapi_json(self) -> Response:
        """Serves a cached document with a charset. flask-smorest's own method does neither."""
        return Response(self._document, content_type=JSON)

    @cached_property
    def _document(self) -> bytes:
        return json.dumps(self.spec.to_dict(), indent=2).encode()


def _component_name(schema: Any) -> str:
    return (schema if isinstance(schema, type) else type(schema)).__name__


def create_api(app: Flask, catalog: Catalog) -> Api:
    app.config.update(
        API_TITLE="Baraka",
        API_VERSION=VERSION,
        OPENAPI_VERSION="3.1.0",
        OPENAPI_URL_PREFIX="/",
        OPENAPI_SWAGGER_UI_PATH="/docs",
        OPENAPI_SWAGGER_UI_URL=SWAGGER_FILES,
        OPENAPI_SWAGGER_UI_CONFIG={"validatorUrl": None, "deepLinking": True},
        API_SPEC_OPTIONS={"info": {"description": _DESCRIPTION}},
    )
    api = _Api(app, spec_kwargs={"marshmallow_plugin": _Plugin(_component_name)})
    # flask-smorest registers this whether or not anything is paginated.
    del api.spec.components.schemas["PaginationMetadataSchema"]
    for name, (place, key, about) in _PARAMETERS.items():
        parameter = {"name": key, "description": about, "schema": {"type": "string"}}
        api.spec.components.parameter(name, place, parameter)
    for status, (name, about) in _ERRORS.items():
        codes = ", ".join(f"`{code}`" for code in CODES if CODES[code][0] == status)
        kinds = ("application/problem+json", "application/json")
        response = {
            "description": f"{about} Codes: {codes}.",
            "content": {kind: {"schema": catalog.problem} for kind in kinds},
        }
        api.spec.components.response(name, response)
    return api


def error_responses(statuses: Iterable[int]) -> dict[int, str]:
    return {status: _ERRORS[status][0] for status in statuses}
