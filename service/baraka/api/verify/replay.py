"""Replays one record, for `/v1/verify`, the commands and the Python functions."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

import orjson

from baraka.api.call import Call
from baraka.api.routes.batchable import ActionPath, BatchableRoutes
from baraka.api.routes.route import Reply, Route
from baraka.api.verify.compare import Difference, differences, says_something
from baraka.core.dice.stream import STREAM
from baraka.core.dice.supplied import DiceNeeded, InvalidDice
from baraka.core.language import Text, excerpt
from baraka.core.model import Bounds, Length, model
from baraka.core.refusal import Reason

# A record with no seed is replayed with this one, so that it always gets the same answer.
_STAND_IN_SEED = "no seed was recorded"
_NOT_REPLAYABLE = (
    "malformed-json",
    "method-not-allowed",
    "too-large",
    "too-much-work",
    "unsupported-media-type",
)

_NO_RESULT = Reason(
    "checks_nothing",
    "This record checks nothing. Record at least one value under `response.result`.",
    "Cet enregistrement ne vérifie rien. Mettez au moins une valeur sous `response.result`.",
)
_NO_CODE = Reason(
    "checks_nothing",
    "The record of an error needs its `response.code`.",
    "L'enregistrement d'une erreur doit avoir son `response.code`.",
)
_CANNOT_REPLAY = Reason(
    "cannot_replay",
    "`{code}` depends on headers, raw bytes or the work limit, and cannot be replayed. Remove it.",
    "`{code}` dépend des en-têtes, des octets ou de la limite de travail, et ne peut être rejoué. "
    "Retirez cet enregistrement.",
)
_BY_LUCK = Reason(
    "no_seed",
    "This record rolls dice with no seed, and could pass only by luck. Record the `seed`, or "
    "supply every roll with `dice_only`.",
    "Cet enregistrement lance des dés sans graine, et ne passerait que par chance. Notez sa "
    "`seed`, ou fournissez tous les jets avec `dice_only`.",
)
_OTHER_REVISION = Text(
    "Recorded under {field} {recorded}; this release has {current}.",
    "Enregistré avec {field} {recorded} ; cette version a {current}.",
)


@model
class ReplayRecord:
    """A request, and what it gave."""

    name: Annotated[str | None, Length(0, 1_000), "What to call it in a failure."] = None
    path: ActionPath
    request: Annotated[object, "The body that was sent."]
    status: Annotated[int, Bounds(100, 599), "The status that came back."] = 200
    response: Annotated[object, "The body that came back, whole or in part."]


@dataclass(frozen=True)
class Replay:
    """A record, and what its request gives now."""

    record: ReplayRecord
    route: Route | None
    reply: Reply
    response: Any

    @property
    def has_supplied_dice(self) -> bool:
        return any(roll["source"] != "seed" for roll in self.response.get("rolls", ()))

    def differences(self) -> Iterator[Difference]:
        """Yields the differences. If the status differs, the bodies are not compared."""
        if self.reply.status == self.record.status:
            yield from differences(self.record.response, self.response)
        else:
            detail = self.response.get("detail")
            why = detail and Text(detail, detail)
            yield Difference("/status", self.record.status, self.reply.status, why)

    def other_revision(self) -> Text | None:
        for field, current in (("stream", STREAM), ("rules", self.route and self.route.rules)):
            recorded = _recorded(self.record, field)
            if current and isinstance(recorded, str) and recorded != current:
                return _OTHER_REVISION.fill(
                    field=field, recorded=excerpt(recorded), current=current
                )
        return None


def require_a_check(record: ReplayRecord, pointer: str) -> None:
    if record.status < 400:
        result = _recorded(record, "result")
        if not (isinstance(result, dict) and says_something(result, ("result",))):
            raise _NO_RESULT.at(pointer)
    elif not isinstance(code := _recorded(record, "code"), str):
        raise _NO_CODE.at(pointer)
    elif code in _NOT_REPLAYABLE:
        raise _CANNOT_REPLAY.at(pointer, code=code)


def replay(record: ReplayRecord, index: int, routes: BatchableRoutes, call: Call) -> Replay:
    """Replays a record. Refuses one that has no seed and could pass only by luck."""
    answer = partial(routes.answer_within, "records", index, call, record.path)
    pointer = f"/records/{index}"
    body: Any = record.request
    seedless = False
    if isinstance(body, dict) and body.get("seed") is None and not ("seed" in body and call.strict):
        seed = _recorded(record, "seed")
        seedless = seed is None
        body = {**body, "seed": _STAND_IN_SEED if seedless else seed}
    reply = answer(body)
    response = orjson.loads(reply.body)
    if seedless and reply.status == record.status == 200:
        # A simulation has a `stream` but logs no `rolls`. Odds have neither.
        rolled = response.get("rolls", "stream" in response)
        if rolled and not getattr(reply.request, "dice_only", False):
            raise _BY_LUCK.at(pointer)
    if seedless and _recorded(record, "code") == InvalidDice.code:
        # A supplied face is checked only if its roll is reached, which may depend on the seed.
        unaided = answer({**body, "dice_only": True})
        if orjson.loads(unaided.body).get("code") == DiceNeeded.code != response.get("code"):
            raise _BY_LUCK.at(pointer)
    return Replay(record, routes.find(record.path), reply, response)


def _recorded(record: ReplayRecord, field: str) -> Any:
    return record.response.get(field) if isinstance(record.response, dict) else None
