"""Writes models as JSON. A test checks that it matches `Schema.dump`, which is far slower."""

import json
from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import cache
from typing import Any, get_type_hints

import orjson

from baraka.core.dice.notation import Notation
from baraka.core.model import Inline, Omitted, Unsent


def encode(value: object) -> bytes:
    try:
        return orjson.dumps(value, default=unpacked, option=orjson.OPT_PASSTHROUGH_DATACLASS)
    except orjson.JSONEncodeError as error:
        # orjson wraps whatever is raised while `unpacked` runs, even Ctrl-C.
        if isinstance(error.__cause__, KeyboardInterrupt | SystemExit):
            raise error.__cause__ from None
        raise


def encode_as_read(value: object, *, surrogates: str = "backslashreplace") -> bytes:
    """Encodes a caller's own values, since orjson refuses huge numbers and lone surrogates.

    By default a lone surrogate is written as its JSON escape, so it is read back unchanged.
    """
    text = json.dumps(value, default=_mapping, separators=(",", ":"), ensure_ascii=False)
    return text.encode(errors=surrogates)


def _mapping(value: object) -> dict[Any, Any]:
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"A request holds JSON values only, not a {type(value).__name__}.")


def unpacked(value: Any) -> Any:
    """Gives a model's fields as a response has them. The models inside it are left as they are."""
    return _writer(value.__class__)(value)


@cache
def _writer(cls: Any) -> Callable[[Any], Any]:
    if cls is Notation:
        return lambda notation: notation.text
    hints = get_type_hints(cls, include_extras=True)
    inline, omitted, unsent = (
        [name for name, hint in hints.items() if mark in getattr(hint, "__metadata__", ())]
        for mark in (Inline(), Omitted(), Unsent())
    )
    unset = {f.name: f.default for f in fields(cls) if f.default is None or f.name in omitted}
    if not (inline or unset or unsent):
        return vars

    def write(value: object) -> dict[str, Any]:
        # None, False, 0 and () are singletons, so `is` can recognise a default.
        return {k: v for k, v in vars(value).items() if k not in unset or v is not unset[k]}

    def write_flat(value: object) -> dict[str, Any]:
        flat: dict[str, Any] = {}
        for name, field in write(value).items():
            if name in inline:
                flat.update(unpacked(field))
            elif name not in unsent:
                flat[name] = field
        return flat

    return write_flat if inline or unsent else write
