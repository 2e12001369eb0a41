"""The functions that call Baraka from Python, with no server."""

from collections.abc import Iterable, Mapping
from typing import Any

import orjson

from baraka.api.call import Call, asked_in
from baraka.api.catalog import catalog
from baraka.api.encoding import encode_as_read
from baraka.api.problems import ProblemError, not_found, too_large
from baraka.api.reading.body import read_json
from baraka.api.routes.address import Address, refuse_fields_in
from baraka.api.routes.route import Reply, failed
from baraka.core.language import Language, Text

_ONLY_POST = Text(
    "`{path}` is a GET route, and only POST routes can be called with no server.",
    "`{path}` est une route GET, et seules les routes POST s'appellent sans serveur.",
)


class Refused(Exception):
    """A request that the service would answer with an error. `problem` is that document."""

    def __init__(self, problem: dict[str, Any]) -> None:
        super().__init__(problem)
        self.problem = problem
        self.status: int = problem["status"]
        self.code: str = problem["code"]

    def __str__(self) -> str:
        return f"{self.code}: {self.problem['detail']}"


def resolve(
    path: str, request: Mapping[str, Any], *, language: Language = "en", strict: bool = False
) -> dict[str, Any]:
    """Gives the response of `POST path`. Raises `Refused` in place of an error status."""
    reply = post(path, encode_as_read(request), Call(asked_in(language), strict))
    response: dict[str, Any] = orjson.loads(reply.body)
    if reply.status != 200:
        raise Refused(response)
    return response


def verify(
    records: Iterable[Mapping[str, Any]], *, strict: bool = False, chained: bool = False
) -> dict[str, Any]:
    """Replays up to 1,000 records, as `POST /v1/verify` does."""
    return resolve("/v1/verify", {"records": list(records), "chained": chained}, strict=strict)


def post(path: str, body: bytes, call: Call) -> Reply:
    """Gives the reply that the server would give to these bytes."""
    routes, address = catalog().routes, Address.of(path)
    path, route, call = address.path, routes.get(address.path), address.applied_to(call)
    try:
        if route is None:
            if any(listing.path == path for listing in catalog().listings):
                raise ProblemError("method-not-allowed", _ONLY_POST.fill(path=path))
            raise not_found(path, routes)
        if len(body) > route.body_limit:
            raise too_large(route.body_limit)
        refuse_fields_in(address.query, route.request.fields)
        return route.answer(read_json(body, strict=call.strict), call)
    except ProblemError as problem:
        return failed(problem, call)
