"""Reads the field types of a dataclass that may be generic, such as `Act[Combatant, Action]`."""

from inspect import get_annotations
from typing import Any, TypeVar, get_args, get_origin, get_type_hints


def class_of(model: Any) -> Any:
    """Gives `Act` for `Act[Combatant, Action]`, and a plain class as it is."""
    return get_origin(model) or model


def classes_in(model: Any) -> list[type]:
    """Gives the model's class, then those among its type arguments at any depth."""
    own = [class_of(model)] if isinstance(class_of(model), type) else []
    return own + [cls for argument in get_args(model) for cls in classes_in(argument)]


def field_types(model: Any) -> dict[str, Any]:
    """Gives each field's annotation, with the model's type arguments in place of its variables."""
    cls = class_of(model)
    given = dict(zip(getattr(cls, "__parameters__", ()), get_args(model), strict=False))
    types: dict[str, Any] = {}
    # Each base has variables of its own, which the class fills in when it names that base.
    for base in reversed(vars(cls).get("__orig_bases__", cls.__bases__)):
        if hasattr(class_of(base), "__dataclass_fields__"):
            types |= field_types(_filled(base, given))
    hints = get_type_hints(cls, include_extras=True)
    return types | {name: _filled(hints[name], given) for name in get_annotations(cls)}


def _filled(hint: Any, given: dict[Any, Any]) -> Any:
    if isinstance(hint, TypeVar):
        return given.get(hint, hint)
    variables = getattr(hint, "__parameters__", ()) if get_origin(hint) else ()
    return hint[tuple(given.get(each, each) for each in variables)] if variables else hint
