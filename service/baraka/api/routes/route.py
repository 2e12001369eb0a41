"""A route: its schemas, and the rule that answers it, whichever way a request comes in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from baraka.api import limits
from baraka.api.call import Call
from baraka.api.encoding import encode
from baraka.api.problems import ProblemError
from baraka.api.reading.schema import ModelSchema
from baraka.core.refusal import Refusal
from baraka.core.work import TooMuchWork

if TYPE_CHECKING:
    import typing_extensions

    # A bare `Route` takes any request. Python's own TypeVar has no default before 3.13.
    R = typing_extensions.TypeVar("R", default=Any)
else:
    R = TypeVar("R")


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes
    # This is the loaded request. It is None in the reply to a refused one.
    request: Any = None


@dataclass(frozen=True, kw_only=True)
class Route(Generic[R]):
    """A POST route. `request` loads its body as an `R`, and `resolve` answers that."""

    path: str
    operation: str
    group: str
    title: str
    description: str
    example: Mapping[str, object]
    request: ModelSchema[R]
    response: ModelSchema[Any]
    resolve: Callable[[R, Call], object]
    rules: str | None = None
    body_limit: int = limits.BODY_BYTES

    def reply_to(self, request: R, call: Call) -> Reply:
        """Resolves a request that is already loaded. The rules may raise a `Refusal`."""
        return Reply(200, encode(self.resolve(request, call)), request)

    def answer(self, body: object, call: Call) -> Reply:
        """Loads and resolves a body, outside Flask. Bad input gives a problem, and never raises."""
        try:
            return self.attempt(body, call)
        except TooMuchWork as refusal:
            return failed(ProblemError.of(refusal), call)

    def attempt(self, body: object, call: Call) -> Reply:
        """Works like `answer`, but raises `TooMuchWork`, which refuses a whole batch."""
        try:
            return self.reply_to(self.request.read(body, call), call)
        except TooMuchWork:
            raise
        except Refusal as refusal:
            return failed(ProblemError.of(refusal), call)
        except ProblemError as problem:
            return failed(problem, call)


def failed(problem: ProblemError, call: Call) -> Reply:
    return Reply(problem.status, problem.encode(call.language))


@dataclass(frozen=True, kw_only=True)
class Listing:
    """A GET route, whose body never changes."""

    path: str
    operation: str
    group: str
    title: str
    description: str
    response: ModelSchema[Any]
    body: bytes
