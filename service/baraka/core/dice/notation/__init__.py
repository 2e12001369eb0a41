"""Dice notation: `2d6+3`, `1d10/2+1`, `(3d10+6)*2`, `4`."""

from baraka.core.dice.notation.reader import DASHES, PATTERN, parse, parse_typed
from baraka.core.dice.notation.refusals import BadNotation
from baraka.core.dice.notation.terms import (
    MAX_DICE,
    MAX_LENGTH,
    DiceTerm,
    Notation,
    Pool,
    roll_names,
)

__all__ = [
    "DASHES",
    "MAX_DICE",
    "MAX_LENGTH",
    "PATTERN",
    "BadNotation",
    "DiceTerm",
    "Notation",
    "Pool",
    "parse",
    "parse_typed",
    "roll_names",
]
