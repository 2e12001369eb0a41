"""The marshmallow fields of single values, and the lenient spellings that all games share."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any
from unicodedata import normalize

from marshmallow import ValidationError, fields, missing

from baraka.api import limits
from baraka.api.call import READING
from baraka.api.reading.faults import expected, fault, message, shown, suggesting
from baraka.api.reading.likeness import folded
from baraka.core.dice import notation
from baraka.core.language import Text
from baraka.core.model import Bounds, Key, Length, OneOf

_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,20}(\.0{1,20})?")
_DECIMAL_NUMBER = re.compile(r"[+-]?[0-9]{1,20}(\.[0-9]{1,20})?")
_CODE_SEPARATORS = re.compile("[,;/|+]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_CONTROLS = r"\x00-\x1F\x7F-\x9F"

_REQUIRED = Text("This field is required: {wanted}.", "Ce champ est obligatoire : {wanted}.")
_HALF_A_CHARACTER = Text(
    "The text holds half of a character (a lone surrogate). Do not cut it inside an emoji.",
    "Le texte contient une moitié de caractère. Ne le coupez pas au milieu d'un émoji.",
)
_UNSAFE_NUMBER = Text(
    "A number past 2^53 - 1 may have been rounded on its way. Send it as a string.",
    "Un nombre au-delà de 2^53 - 1 a pu être arrondi en route. Envoyez-le comme texte.",
)
_WRONG_LENGTH = Text(
    "Expected {low} to {high} characters, not {length}.",
    "Il faut de {low} à {high} caractères, et non {length}.",
)
_FORBIDDEN = Text(
    "The character U+{point:04X} is not allowed here. Expected {wanted}.",
    "Le caractère U+{point:04X} n'est pas permis ici. Il faut {wanted}.",
)
_NO_SUCH_CODE = Text("Unknown value: {got}.", "Valeur inconnue : {got}.")


def lenient() -> bool:
    return not READING.get().strict


@dataclass(frozen=True)
class Unreadable:
    """Stands for a value that a `pre_load` hook refused.

    An error in the hook itself would hide the faults of all the other fields.
    """

    reason: Text


class Explained(fields.Field[Any]):
    """A field whose errors say what it wants. `spec` holds its JSON Schema keywords."""

    # Whether a table would leave its cell blank, or put a dash there, to mean that there is none.
    figure = False
    # Whether leaving it out means that there is none, rather than a default value.
    may_be_unset = False

    def __init__(self, wanted: Text, spec: dict[str, Any], *args: Any) -> None:
        super().__init__(*args)
        self.wanted = wanted
        self.metadata = spec
        self.error_messages["required"] = [message(_REQUIRED.fill(wanted=wanted))]
        self.error_messages["null"] = [message(expected(wanted, None))]

    def deserialize(self, value: Any, attr: Any = None, data: Any = None, **kwargs: Any) -> Any:
        """Skips marshmallow's steps when it has nothing to do in them, as for most fields."""
        if value is missing:
            if not self.required and self.load_default is missing:
                return missing
        elif type(value) is Unreadable:
            raise fault(value.reason)
        elif not (value is None or self.validators or self.pre_load or self.post_load):
            return self._deserialize(value, attr, data, **kwargs)
        return super().deserialize(value, attr, data, **kwargs)

    def wrong(self, value: object) -> ValidationError:
        return fault(expected(self.wanted, value))


class _Bounded(Explained):
    figure = True

    def __init__(self, kind: Text, bounds: Bounds | None) -> None:
        self.bounds = bounds or Bounds(-limits.SAFE_INTEGER, limits.SAFE_INTEGER)
        wanted = Text("{kind} from {low} to {high}", "{kind} de {low} à {high}")
        schema = {"minimum": bounds.low, "maximum": bounds.high} if bounds else {}
        super().__init__(wanted.fill(kind=kind, low=self.bounds.low, high=self.bounds.high), schema)

    def out_of_bounds(self, value: object) -> ValidationError:
        reason, hint = expected(self.wanted, value), self.bounds.hint
        return fault(Text(f"{reason.en} {hint.en}", f"{reason.fr} {hint.fr}") if hint else reason)


class Whole(_Bounded, fields.Integer):
    def __init__(self, bounds: Bounds | None) -> None:
        super().__init__(Text("a whole number", "un entier"), bounds)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        number = value if type(value) is int else _whole(value)
        if number is None and (digits := _typed_number(value, _WHOLE_NUMBER)):
            number = int(digits.partition(".")[0])
        if number is None:
            raise self.wrong(value)
        if not self.bounds.low <= number <= self.bounds.high:
            raise self.out_of_bounds(number if isinstance(value, str) else value)
        return number


class Measure(_Bounded, fields.Float):
    def __init__(self, bounds: Bounds | None) -> None:
        super().__init__(Text("a number", "un nombre"), bounds)
        self.metadata = {**self.metadata, "format": "double"}

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> float:
        if digits := _typed_number(value, _DECIMAL_NUMBER):
            value = float(digits)
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise self.wrong(value)
        if not self.bounds.low <= value <= self.bounds.high:
            raise self.out_of_bounds(value)
        return float(value)


class Flag(Explained, fields.Boolean):
    def __init__(self) -> None:
        super().__init__(Text("true or false", "true ou false"), {})

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if isinstance(value, bool):
            return value
        word = value.strip().lower() if isinstance(value, str) and lenient() else None
        if word not in ("true", "false"):
            raise self.wrong(value)
        return word == "true"


class Words(Explained, fields.String):
    def __init__(self, length: Length | None, rule: Text | str = "") -> None:
        self.length = length or Length(0, limits.BULK_BODY_BYTES)
        wanted = Text(
            "a text of {low} to {high} characters{rule}",
            "un texte de {low} à {high} caractères{rule}",
        )
        schema = {"minLength": length.low, "maxLength": length.high} if length else {}
        super().__init__(wanted.fill(**vars(self.length), rule=rule), schema)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if not isinstance(value, str):
            raise self.wrong(value)
        if not self.length.low <= len(value) <= self.length.high:
            raise fault(_WRONG_LENGTH.fill(**vars(self.length), length=len(value)))
        if _SURROGATE.search(value):
            raise fault(_HALF_A_CHARACTER)
        return value


class KeyWords(Words):
    """A seed, an id or a side. It may come as a whole number, and is measured in NFC."""

    def __init__(self, key: Key, length: Length | None) -> None:
        rule = Text(" with no control character", " sans caractère de contrôle")
        super().__init__(length, rule if key.slash else Text(f"{rule.en} or /", f"{rule.fr} ni /"))
        forbidden = _CONTROLS if key.slash else f"/{_CONTROLS}"
        self.forbidden = re.compile(f"[{forbidden}]")
        self.metadata = {**self.metadata, "pattern": f"^[^{forbidden}]*$"}

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        text = _number_as_text(value)
        # Normalising is quadratic in a run of accents, and shortens a text fourfold at most.
        if isinstance(text, str) and len(text) <= 4 * self.length.high:
            text = normalize("NFC", text)
        key = super()._deserialize(text)
        if found := self.forbidden.search(key):
            raise fault(_FORBIDDEN.fill(point=ord(found[0]), wanted=self.wanted))
        return key


class Code(Explained):
    """One of a named set of codes. The spec gives the set a component of its own."""

    def __init__(self, choice: OneOf, words: Mapping[str, tuple[str, ...]]) -> None:
        self.choice = choice
        self._codes = frozenset(choice.codes)
        self._spelt = {
            folded(word): code for code in choice.codes for word in (code, *words.get(code, ()))
        }
        wanted = Text("a code such as `{code}`", "un code tel que `{code}`")
        super().__init__(wanted.fill(code=choice.codes[0]), {})

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if not isinstance(value, str):
            raise self.wrong(value)
        if value in self._codes:
            return value
        if code := lenient() and self._spelt.get(folded(value)):
            return code
        unknown = _NO_SUCH_CODE.fill(got=shown(value))
        raise fault(unknown, partial(suggesting, value, self.choice.codes))

    def several(self, text: str, most: int) -> list[str]:
        """Splits `SA/BF`, `SA, BF` or `SA BF`, and leaves `full auto` whole. Stops past `most`."""
        found: list[str] = []
        for part in _CODE_SEPARATORS.split(text, maxsplit=most):
            words = part.split(maxsplit=most)
            spaced = folded(part) not in self._spelt and all(
                folded(word) in self._spelt for word in words
            )
            found += words if spaced else [part.strip()]
        return found


class DiceNotation(Explained, fields.String):
    figure = True

    def __init__(self) -> None:
        wanted = Text("dice such as `2d6+3`", "des dés comme `2d6+3`")
        schema = {"minLength": 1, "maxLength": notation.MAX_LENGTH, "pattern": notation.PATTERN}
        super().__init__(wanted, {**schema, "examples": ["2d6+3"]})

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        text = _number_as_text(value)
        if not isinstance(text, str) or not text:
            raise self.wrong(value)
        try:
            return notation.parse_typed(text) if lenient() else notation.parse(text)
        except notation.BadNotation as error:
            raise fault(error.reason) from None

    def _serialize(self, value: Any, *_: Any, **__: Any) -> Any:
        return value and value.text


class Anything(Explained):
    def __init__(self) -> None:
        super().__init__(Text("a JSON value", "une valeur JSON"), {})
        self.allow_none = True


def _whole(value: object) -> int | None:
    """JSON has one kind of number: 3.0 is whole, even in a strict request."""
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    return value if type(value) is int else None


def _typed_number(value: object, form: re.Pattern[str]) -> str | None:
    if not isinstance(value, str) or not lenient():
        return None
    digits = value.strip().translate(notation.DASHES)
    return digits if form.fullmatch(digits) else None


def _number_as_text(value: object) -> object:
    if isinstance(value, str | bool) or not isinstance(value, int | float) or not lenient():
        return value
    if abs(value) > limits.SAFE_INTEGER:
        raise fault(_UNSAFE_NUMBER)
    number = _whole(value)
    return value if number is None else str(number)
