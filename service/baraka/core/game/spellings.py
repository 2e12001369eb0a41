"""How a game's own books and sheets write its values. Strict handling reads none of them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from baraka.core.dice.notation import DASHES
from baraka.core.language import Text

# Takes a text that its field refused, and the values read from the other fields. The text is
# trimmed, in lower case, with single spaces and plain dashes. Gives the fields that it stands for,
# as JSON that is then validated, or none if it is no spelling of the game's.
Printed = Callable[[str, Mapping[str, Any]], Mapping[str, object]]
# Takes an object as it was sent. Gives the fields that it lacks although a printed cell in it needs
# them, each with the reason.
Lacking = Callable[[Mapping[str, Any]], Mapping[str, Text]]

LONGEST_CELL = 256
_SPACES = re.compile(r"\s{2,}")


class Misprint(ValueError):
    def __init__(self, reason: Text) -> None:
        super().__init__(reason.en)
        self.reason = reason


@dataclass(frozen=True, kw_only=True)
class Spellings:
    # By the name of a `OneOf`, then by code. Case, accents, spaces and dashes do not count.
    words: Mapping[str, Mapping[str, tuple[str, ...]]] = field(default_factory=dict)
    # By model, then by field.
    printed: Mapping[type, Mapping[str, Printed]] = field(default_factory=dict)
    # By model.
    lacking: Mapping[type, Lacking] = field(default_factory=dict)

    def printed_in(self, model: type) -> dict[str, Printed]:
        bases = reversed(model.__mro__)
        return {name: each for base in bases for name, each in self.printed.get(base, {}).items()}


def as_cell(text: str) -> str:
    """A text as a `Printed` takes it."""
    return _SPACES.sub(" ", text.strip()).lower().translate(DASHES)
