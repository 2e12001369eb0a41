"""Finds and answers action routes by path, for batch, verify and the command line."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from baraka.api.call import Call
from baraka.api.problems import ProblemError, not_found
from baraka.api.routes.address import Address, refuse_fields_in
from baraka.api.routes.route import Reply, Route, failed
from baraka.core.language import Text
from baraka.core.model import Length
from baraka.core.work import TooMuchWork, Work

ActionPath = Annotated[str, Length(0, 2_000), "An action route, such as `/v1/roll`."]

_REQUEST_WORK = 25
_BYTES_PER_WORK = 30
_SUGGESTION_WORK = 1_000
_THE_FIRST_FIT = Text(
    "Together, these are more work than one request may ask for. The first {fit} would fit.",
    "Le tout demande trop de travail pour une seule requête. Les {fit} premiers tiendraient.",
)


class BatchableRoutes:
    def __init__(self, routes: Iterable[Route]) -> None:
        self.routes = {route.path: route for route in routes}

    def find(self, path: str) -> Route | None:
        """Finds the route of a logged path, which may have a trailing slash or a query."""
        return self.routes.get(Address.of(path).path)

    def answer_within(self, field: str, index: int, call: Call, path: str, body: object) -> Reply:
        """Answers one of several requests that share a budget. `TooMuchWork` says how many fit."""
        try:
            if index:
                reply = self._attempt(path, body, call)
                call.work.spend(_handling_work(reply))
            else:
                # The first has its own budget, so it fits if it would alone. It is billed after.
                alone = replace(call, work=Work(allowance=call.work.allowance))
                reply = self._attempt(path, body, alone)
                call.work.spent += alone.work.spent + _handling_work(reply)
        except TooMuchWork as refusal:
            if index:
                raise TooMuchWork(f"/{field}/{index}", _THE_FIRST_FIT.fill(fit=index)) from None
            refusal.pointer = f"/{field}/0/request{refusal.pointer or ''}"
            raise
        return reply

    def _attempt(self, path: str, body: object, call: Call) -> Reply:
        address = Address.of(path)
        route, call = self.routes.get(address.path), address.applied_to(call)
        if route is None:
            call.work.spend(_SUGGESTION_WORK)
            return failed(not_found(address.path, self.routes), call)
        try:
            refuse_fields_in(address.query, route.request.fields)
        except ProblemError as problem:
            return failed(problem, call)
        return route.attempt(body, call)


def _handling_work(reply: Reply) -> int:
    return _REQUEST_WORK + len(reply.body) // _BYTES_PER_WORK
