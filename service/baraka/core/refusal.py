"""The exceptions with which the rules refuse a request."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import ClassVar

from baraka.core.language import Text


class Refusal(Exception):
    """A request that fits the schema and cannot be resolved."""

    code: ClassVar[str]
    # This is false when the pointer already starts at the top of the request.
    relative: ClassVar[bool] = True

    def __init__(self, pointer: str | None, detail: Text) -> None:
        self.pointer = pointer
        self._detail = detail

    @property
    def detail(self) -> Text:
        return self._detail


class Reason:
    """A reason to refuse: a stable code for programs, and a message for people."""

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
        """Writes the message on demand, since a skip or a choice needs only the code."""
        return self._detail.fill(**self._values)


@contextmanager
def pointing(prefixes: Mapping[str, str]) -> Iterator[None]:
    """Rewrites the first matching prefix of a refusal's pointer, to fit a larger request."""
    try:
        yield
    except Refusal as refusal:
        for old, new in prefixes.items() if refusal.relative else ():
            if refusal.pointer is not None and f"{refusal.pointer}/".startswith(f"{old}/"):
                refusal.pointer = new + refusal.pointer.removeprefix(old)
                break
        raise
