"""Counts the work of a request. It is never timed, so every replica gives the same answer.

A unit is about a microsecond on the machine named in docs/performance.md.
"""

from math import inf

from baraka.core.language import Text
from baraka.core.refusal import Refusal

WORK_LIMIT = 2_500_000

_SPLIT_IT = Text(
    "This is more work than one request may ask for. Send fewer actions or fewer dice at a time.",
    "C'est trop de travail pour une seule requête. Envoyez moins d'actions ou de dés à la fois.",
)


class TooMuchWork(Refusal):
    code = "too-much-work"


class OutOfAllowance(BaseException):
    """Ends an attempt that its caller will make again with a larger allowance.

    Like a cancellation, it is not an `Exception`, so that no error handler answers it.
    """


class Work:
    """One request's budget. `Work(None)` has no limit.

    The `limit` is part of the API, and decides the answer. The `allowance` never does: a server
    sets a small one to find out whether a request is light.
    """

    def __init__(self, limit: int | None = WORK_LIMIT, allowance: float = inf) -> None:
        self.limit = inf if limit is None else limit
        self.allowance = allowance
        self.spent = 0

    @property
    def left(self) -> float:
        return self.limit - self.spent

    def spend(self, units: int) -> None:
        self.spent += units
        if self.spent > self.limit:
            raise TooMuchWork(None, _SPLIT_IT)
        if self.spent > self.allowance:
            raise OutOfAllowance
