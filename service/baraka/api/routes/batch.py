"""`/v1/batch`: many requests at once."""

from functools import partial
from typing import Annotated

import orjson

from baraka.api import limits
from baraka.api.call import Call
from baraka.api.reading.bridge import Bridge
from baraka.api.routes.batchable import ActionPath, BatchableRoutes
from baraka.api.routes.route import Route
from baraka.core.model import Length, model


@model
class BatchItem:
    """One request."""

    path: ActionPath
    request: Annotated[object, "The body that the route takes."]


@model
class BatchRequest:
    """The body of `/batch`."""

    items: Annotated[tuple[BatchItem, ...], Length(0, limits.BULK_ITEMS), "The requests."]


@model
class BatchAnswer:
    """The answer to one request."""

    status: Annotated[int, "The status that the route would give."]
    response: Annotated[object, "The body that it would give: a response or a problem."]


@model
class BatchResponse:
    """The answer of `/batch`."""

    items: Annotated[tuple[BatchAnswer, ...], "One for each request, in order."]


def batch_route(routes: BatchableRoutes, bridge: Bridge) -> Route[BatchRequest]:
    items = [{"path": "/v1/roll", "request": {"seed": seed, "notation": "2d6"}} for seed in "ab"]
    return Route(
        path="/v1/batch",
        operation="batch",
        group="Batches and records",
        title="Resolve many requests",
        description="Each is resolved alone, and a bad one fails alone. They share one work limit.",
        example={"items": items},
        request=bridge.schema(BatchRequest, request=True),
        response=bridge.schema(BatchResponse, request=False),
        resolve=partial(_resolve, routes),
        body_limit=limits.BULK_BODY_BYTES,
    )


def _resolve(routes: BatchableRoutes, request: BatchRequest, call: Call) -> BatchResponse:
    answers = []
    for index, item in enumerate(request.items):
        reply = routes.answer_within("items", index, call, item.path, item.request)
        answers.append(BatchAnswer(status=reply.status, response=orjson.Fragment(reply.body)))
    return BatchResponse(items=tuple(answers))
