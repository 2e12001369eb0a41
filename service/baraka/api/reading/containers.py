"""The marshmallow fields of objects and lists."""

from typing import Any

from marshmallow import Schema, ValidationError, fields

from baraka.api import limits
from baraka.api.call import READING
from baraka.api.reading import faults
from baraka.api.reading.fields import Code, Explained, lenient
from baraka.core.language import Text
from baraka.core.model import Length

_OBJECT = Text("an object (keys: {keys})", "un objet (clés : {keys})")


def an_object_for(schema: Schema) -> Text:
    return _OBJECT.fill(keys=faults.enumerated(schema.load_fields))


class Part(Explained, fields.Nested):
    """An object inside another."""

    def __init__(self, schema: Schema) -> None:
        super().__init__(an_object_for(schema), {}, schema)
        # What an empty value stands for, or None if the field cannot be empty.
        self.empty: object = None if any(f.required for f in schema.fields.values()) else {}


class Items(Explained, fields.List[Any]):
    """A list, loaded as a tuple. It is measured before its items are read."""

    def __init__(self, item: Explained, length: Length | None) -> None:
        self.length = length or Length(0, limits.BULK_BODY_BYTES)
        low, high = self.length.low, self.length.high
        wanted = Text(f"a list of {low} to {high} items", f"une liste de {low} à {high} éléments")
        if low == high:
            wanted = Text(f"a list of {low} items", f"une liste de {low} éléments")
        super().__init__(wanted, {"minItems": low, "maxItems": high} if length else {}, item)
        self.figure = isinstance(item, Code)
        self.empty: object = None if low else []

    def _deserialize(self, value: Any, *_: Any, **kwargs: Any) -> Any:
        if not isinstance(value, list):
            return self._unlisted(value, **kwargs)
        if not self.length.low <= len(value) <= self.length.high:
            raise self.wrong(value)
        READING.get().work.spend(len(value))
        items, errors, found = [], {}, 0
        for index, item in enumerate(value):
            try:
                items.append(self.inner.deserialize(item, **kwargs))
            except ValidationError as error:
                errors[index] = error.messages
                found += faults.count(error.messages)
                if found >= limits.ERRORS:
                    break
        if errors:
            raise ValidationError(errors)
        return tuple(items)

    def _unlisted(self, value: object, **kwargs: Any) -> Any:
        """PowerShell sends a list of one as its item, and a table has all its codes in one cell."""
        is_object = isinstance(value, dict)
        if not lenient() or value in ("", {}) or is_object != isinstance(self.inner, Part):
            raise self.wrong(value)
        items: list[Any] = [value]
        if isinstance(value, str) and isinstance(self.inner, Code):
            items = self.inner.several(value, most=self.length.high)
        if not items or not self.length.low <= len(items) <= self.length.high:
            raise self.wrong(value)
        READING.get().work.spend(len(items))
        # With no index, a fault points at what was sent.
        return tuple(self.inner.deserialize(item, **kwargs) for item in items)
