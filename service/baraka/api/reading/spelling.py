"""Rewrites the lenient spellings of an object that concern more than one field's own value.

These are values that mean "left out", and cells of a game's printed tables. See docs/spellings.md.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from marshmallow import ValidationError
from marshmallow.fields import Field

from baraka.api.call import READING
from baraka.api.reading.containers import Items, Part
from baraka.api.reading.fields import Code, Explained, Unreadable
from baraka.core.dice.notation import DASHES
from baraka.core.game.spellings import LONGEST_CELL, Lacking, Misprint, Printed, as_cell
from baraka.core.language import Text

_CELL_WORK = 60
_CELL_CHARACTER_WORK = 3
_BLANKS = ("", "-", "--", "---")

_CONTRADICTED = Text(
    "This text sets `{other}`, which was sent with another value. Leave `{other}` out.",
    "Ce texte fixe `{other}`, qui est envoyé avec une autre valeur. Retirez `{other}`.",
)

Fields = Mapping[str, Field[Any]]


class Respeller:
    """Turns one schema's objects into their canonical form, for the schema to validate."""

    def __init__(
        self, fields: Fields, printed: Mapping[str, Printed], lacking: Lacking | None
    ) -> None:
        self._fields, self._printed, self._lacking = fields, printed, lacking
        optional = {name: field for name, field in fields.items() if not field.required}
        containers = {n: field for n, field in optional.items() if isinstance(field, Items | Part)}
        self._optional, self._containers = set(optional), set(containers)
        # These say something when they are empty: "all its defaults".
        self._empties = {
            name: field.empty
            for name, field in containers.items()
            if field.may_be_unset and field.empty is not None
        }
        self._may_be_blank = {
            name
            for name, field in optional.items()
            if name in printed or (_has_a_blank(field) and name not in self._empties)
        }

    def respell(self, sent: Mapping[str, Any]) -> dict[str, Any]:
        """Gives a new object, since a record keeps the request as it was sent."""
        data = dict(sent)
        cells = []
        for name, value in sent.items():
            if type(value) is str:
                if name in self._may_be_blank and value.strip().translate(DASHES) in _BLANKS:
                    del data[name]
                elif name in self._printed and len(value) <= LONGEST_CELL:
                    cells.append(name)
            elif value is None:
                if name in self._optional:
                    del data[name]
            elif not value and name in self._containers and isinstance(value, list | dict):
                self._respell_empty(name, data)
        for name in cells:
            self._respell_cell(name, data)
        if self._lacking:
            data |= {name: Unreadable(reason) for name, reason in self._lacking(data).items()}
        return data

    def _respell_empty(self, name: str, data: dict[str, Any]) -> None:
        """Lua cannot tell an empty list from an empty object, so either stands for both."""
        if name in self._empties:
            data[name] = self._empties[name]
        else:
            del data[name]

    def _respell_cell(self, name: str, data: dict[str, Any]) -> None:
        """Reads a text that its field refuses as a cell of a table, which may set other fields."""
        loaded, text = _Loaded(self._fields, data), data[name]
        if name in loaded:
            return
        READING.get().work.spend(_CELL_WORK + _CELL_CHARACTER_WORK * len(text))
        cell = as_cell(text)
        try:
            for other, value in self._printed[name](cell, loaded).items():
                if other == name or other not in data:
                    data[other] = value
                elif other in loaded and loaded[other] != self._fields[other].deserialize(value):
                    raise Misprint(_CONTRADICTED.fill(other=other))
        except Misprint as misprint:
            data[name] = Unreadable(misprint.reason)


def _has_a_blank(field: Field[Any]) -> bool:
    """A code with a default has none, since a blank could mean either "none" or "the default"."""
    if isinstance(field, Code):
        return field.may_be_unset
    return isinstance(field, Explained) and field.figure


class _Loaded(Mapping[str, Any]):
    """The valid fields of an object. Each is loaded only if a game's spelling asks for it."""

    def __init__(self, fields: Fields, data: Mapping[str, Any]) -> None:
        self._fields, self._data = fields, data

    def __getitem__(self, name: str) -> Any:
        try:
            return self._fields[name].deserialize(self._data[name])
        except ValidationError:
            raise KeyError(name) from None

    def __iter__(self) -> Iterator[str]:
        return (name for name in self._fields if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)
