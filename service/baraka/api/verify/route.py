"""`/v1/verify`: replaying records."""

from functools import partial
from typing import Annotated

import orjson

from baraka.api import limits
from baraka.api.call import Call
from baraka.api.encoding import encode_as_read
from baraka.api.reading.bridge import Bridge
from baraka.api.routes.batchable import BatchableRoutes
from baraka.api.routes.route import Route
from baraka.api.verify.chain import Chain
from baraka.api.verify.compare import Difference
from baraka.api.verify.replay import Replay, ReplayRecord, replay, require_a_check
from baraka.core.language import Language
from baraka.core.model import Length, model


@model
class VerifyRequest:
    """The body of `/verify`."""

    records: Annotated[
        tuple[ReplayRecord, ...], Length(1, limits.BULK_ITEMS), "The records to replay."
    ]
    chained: Annotated[
        bool,
        "Also check that each fight has its start, and each step the fight that the last gave.",
    ] = False


@model
class ReplayFailure:
    """The first difference in a record."""

    revision: Annotated[
        str | None, "Present when it was recorded under another `stream` or `rules`: says which."
    ] = None
    index: Annotated[int, "Which record, from 0."]
    name: Annotated[str | None, "Its name, else null."]
    pointer: Annotated[str, "Where in the record: `/status`, `/response/result/hit`."]
    expected: Annotated[object, "What was recorded there."]
    actual: Annotated[object, "What the replay gave."]
    detail: Annotated[str | None, "More, where the two values do not say it all."] = None


@model
class VerifyResponse:
    """The answer of `/verify`."""

    ok: Annotated[bool, "Every record holds."]
    checked: Annotated[int, "The records replayed."]
    failed: Annotated[int, "Those that do not hold."]
    with_supplied_dice: Annotated[int, "Those with a roll that did not come from the seed."]
    fights: Annotated[int | None, "With `chained`, the fights that were started."] = None
    edits: Annotated[int | None, "With `chained`, the calls to `fight/edit` that changed one."] = (
        None
    )
    failures: Annotated[tuple[ReplayFailure, ...], "One for each that does not hold."]


def verify_route(routes: BatchableRoutes, bridge: Bridge) -> Route[VerifyRequest]:
    record = {
        "name": "a natural 2",
        "path": "/v1/roll",
        "request": {"seed": "42", "notation": "1d20"},
        "response": {"result": {"total": 2}},
    }
    return Route(
        path="/v1/verify",
        operation="verify",
        group="Batches and records",
        title="Replay records",
        description="Whether this release still gives what was recorded. A mismatch is a 200.",
        example={"records": [record]},
        request=bridge.schema(VerifyRequest, request=True),
        response=bridge.schema(VerifyResponse, request=False),
        resolve=partial(_resolve, routes),
        body_limit=limits.BULK_BODY_BYTES,
    )


def _resolve(routes: BatchableRoutes, request: VerifyRequest, call: Call) -> VerifyResponse:
    for index, record in enumerate(request.records):
        require_a_check(record, f"/records/{index}")
    failures, supplied, chain = [], 0, Chain() if request.chained else None
    for index, record in enumerate(request.records):
        replayed = replay(record, index, routes, call)
        supplied += replayed.has_supplied_dice
        broken_link = chain.follow(replayed) if chain else None
        if difference := broken_link or next(replayed.differences(), None):
            failures.append(_failure(index, replayed, difference, call.language))
    return VerifyResponse(
        ok=not failures,
        checked=len(request.records),
        failed=len(failures),
        with_supplied_dice=supplied,
        fights=chain.fights if chain else None,
        edits=chain.edits if chain else None,
        failures=tuple(failures),
    )


def _failure(index: int, replayed: Replay, found: Difference, language: Language) -> ReplayFailure:
    revision = replayed.other_revision()
    return ReplayFailure(
        revision=revision.say(language) if revision else None,
        index=index,
        name=replayed.record.name,
        pointer=found.pointer.encode(errors="replace").decode(),
        expected=orjson.Fragment(encode_as_read(found.expected, surrogates="replace")),
        actual=found.actual,
        detail=found.detail.say(language) if found.detail else None,
    )
