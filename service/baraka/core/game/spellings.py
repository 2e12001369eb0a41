"""How a game's books and sheets write its values. Only lenient handling reads these."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from baraka.core.dice.notation import DASHES
from baraka.core.language import Text

# A `Printed` reads a text that its field refused, such as a cell copied from a book. It gets the
# text, cleaned by `as_cell`, and the values of the other fields. It gives the fields that the text
# stands for, as JSON that is then validated, or no fields if it does not know the spelling.
Printed = Callable[[str, Mapping[str, Any]], Mapping[str, object]]
# A `Lacking` takes an object as it was sent. It gives the missing fields that a printed cell in the
# object needs, each with the reason.
Lacking = Callable[[Mapping[str, Any]], Mapping[str, Text]]

LONGEST_CELL = 256
_SPACES = re.compile(r"\s{2,}")


class Misprint(ValueError):
    def __init__(self, reason: Text) -> None:
        super().__init__(reason.en)
        self.reason = reason


@dataclass(frozen=True, kw_only=True)
class Spellings:
    # The keys are a `OneOf`'s name, then a code. Case, accents, spaces and dashes are ignored.
    words: Mapping[str, Mapping[str, tuple[str, ...]]] = field(default_factory=dict)
    # The keys are a model, then a field.
    printed: Mapping[type, Mapping[str, Printed]] = field(default_factory=dict)
    lacking: Mapping[type, Lacking] = field(default_factory=dict)

    def printed_in(self, model: type) -> dict[str, Printed]:
        bases = reversed(model.__mro__)
        return {name: each for base in bases for name, each in self.printed.get(base, {}).items()}


def as_cell(text: str) -> str:
    """Trims and lowercases a text, and gives it single spaces and plain dashes."""
    return _SPACES.sub(" ", text.strip()).lower().translate(DASHES)
