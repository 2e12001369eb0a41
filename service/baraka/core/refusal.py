"""The ways in which the rules say no."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import ClassVar

from baraka.core.language import Text


class Refusal(Exception):
    """A request that fits the schema and cannot be resolved."""

    code: ClassVar[str]
    # False where the pointer is already from the top of the request, whatever rule was running.
    relative: ClassVar[bool] = True

    def __init__(self, pointer: str | None, detail: Text) -> None:
        self.pointer = pointer
        self._detail = detail

    @property
    def detail(self) -> Text:
        return self._detail


class Reason:
    """Why the rules say no: a stable code for programs, and what to change for people."""

    def __init__(self, code: str, en: str, fr: str) -> None:
        self.code = code
        self.words = Text(en, fr)

    def at(self, pointer: str, /, **values: object) -> "RuleViolation":
        return RuleViolation(pointer, self, values)


class RuleViolation(Refusal):
    code = "rule-violation"

    def __init__(self, pointer: str, reason: Reason, values: Mapping[str, object]) -> None:
        super().__init__(pointer, reason.words)
        self.reason = reason.code
        self._values = values

    @property
    def detail(self) -> Text:
        """Written only when asked for: a round that skips, or a choice, needs the code alone."""
        return self._detail.fill(**self._values)


@contextmanager
def pointing(moves: Mapping[str, str]) -> Iterator[None]:
    """Moves a refusal's pointer, for a rule that runs on part of a larger request.

    The first prefix that matches is replaced.
    """
    try:
        yield
    except Refusal as refusal:
        for old, new in moves.items() if refusal.relative else ():
            if refusal.pointer is not None and f"{refusal.pointer}/".startswith(f"{old}/"):
                refusal.pointer = new + refusal.pointer.removeprefix(old)
                break
        raise
