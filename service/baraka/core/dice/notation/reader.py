"""Parses dice notation as people type it, and works out its canonical form."""

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from baraka.core.dice.notation import refusals
from baraka.core.dice.notation.refusals import BadNotation
from baraka.core.dice.notation.terms import MAX_DICE_TERMS, MAX_LENGTH, DiceTerm, Notation, Pool

DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"))

_MAX_TYPED_LENGTH = 4 * MAX_LENGTH
_MAX_DEPTH = 8


def _pattern() -> str:
    number = "0|[1-9][0-9]{0,5}|1000000"
    hundred, divided = "([1-9][0-9]?|100)", "/([1-9][0-9]{0,2}|1000)"
    scale = rf"(\*{hundred}({divided})?|{divided})"
    plain = f"{number}|{hundred}d([2-9]|[1-9][0-9]{{1,2}}|1000){scale}?"
    # A lone group of dice, such as `(2d6)`, is written without brackets.
    term = rf"({plain}|\((?![0-9]+d[0-9]+\))({plain})([+-]({plain}))*\){scale})"
    return f"^(?!([^d]*d){{{MAX_DICE_TERMS + 1}}}){term}([+-]{term})*$"


# The spec shows this pattern for what `parse` accepts. A test checks that they agree.
PATTERN = _pattern()

_ROUND_UP = (
    r"(?:round(?:ed|ing)?\s*up"
    r"|arr(?:ondi[rs]?)?[\s.]*(?:au\s|à\sl['’](?:entier|unité)\s)?\s*sup(?:érieure?|erieure?|\.)?)"
)
_SIGNS = re.compile(r"[+-][\s+-]*")
_DICE = re.compile(r"([0-9]*)\s*(?:dés|dé|des|d|w)\s*([0-9]+|%)\s*")
_NUMBER = re.compile(r"([0-9]+)\s*")
_TIMES_BEFORE = re.compile(r"([0-9]+)\s*[*×x]\s*")
# An `x` right after dice is not a product: some tools read `1d6x2` as exploding dice.
_TIMES = re.compile(r"(?:[*×]|(?<![0-9%])x)\s*([0-9]+)\s*")
_OVER = re.compile(r"[/÷]\s*([0-9]+)\s*")
# This matches a label or a reminder to round up. Neither changes the value.
_NOTES = re.compile(rf"(?:(?:\[\s*[^\W\d][^][]*\]|\(\s*{_ROUND_UP}\s*\)|(?:,\s*)?{_ROUND_UP})\s*)+")
_OPEN = re.compile(
    rf"(?:(?P<up>(?:math\.)?ceil(?:ing)?|plafond|rup|{_ROUND_UP})|(?P<nearest>round))?\s*(\(|\[\[|⌈)\s*"
)
_CLOSE = {
    "(": re.compile(r"\)\s*"),
    "[[": re.compile(r"\]\]\s*"),
    "⌈": re.compile(r"⌉\s*"),
}
# These match a spreadsheet's second argument: 0 decimal places, or a multiple of 1.
_PLACES = re.compile(r"[,;]\s*0\s*")
_MULTIPLE = re.compile(r"[,;]\s*1\s*")


@lru_cache(maxsize=1024)
def parse(text: str) -> Notation:
    """Parses a notation in its canonical form. Raises `BadNotation` for any other text."""
    notation = parse_typed(text)
    if notation.text != text:
        raise BadNotation(refusals.NOT_CANONICAL.fill(text=notation.text))
    return notation


@lru_cache(maxsize=1024)
def parse_typed(text: str) -> Notation:
    """Also reads what people type: `2D6 + 3`, `d%`, `1d6[fire] + -1`, `ceil(1d10 ÷ 2)`."""
    if len(text) > _MAX_TYPED_LENGTH:
        raise BadNotation(refusals.TOO_LONG)
    notation = _Reader(normalize("NFC", text).lower().translate(DASHES).strip()).whole()
    if len(notation.text) > MAX_LENGTH:
        raise BadNotation(refusals.TOO_LONG)
    if notation.text.count("d") > MAX_DICE_TERMS:
        raise BadNotation(refusals.TOO_MANY_TERMS)
    return notation


class _Part(NamedTuple):
    """One term of a sum, and its canonical text with no sign."""

    sign: int
    text: str
    base: int | Pool | Notation
    multiplier: int = 1
    divisor: int = 1


def _joined(parts: list[_Part]) -> Notation:
    text, terms, flat = "", [], 0
    for sign, written, base, multiplier, divisor in parts:
        text += ("+" if sign > 0 else "-") + written
        if isinstance(base, int):
            flat += sign * base
        else:
            terms.append(DiceTerm(sign, base, multiplier, divisor))
    return Notation(text[1:] if text.startswith("+") else f"0{text}", tuple(terms), flat)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.place = 0

    def whole(self) -> Notation:
        parts = self._sum(depth=0)
        if self.place < len(self.text):
            raise self._unreadable()
        # A text such as `-2` is probably a modifier that was copied without its dice.
        if self.text.startswith("-") and all(part.sign < 0 for part in parts):
            raise BadNotation(refusals.MISSING)
        return _joined(parts)

    def _sum(self, depth: int) -> list[_Part]:
        """Reads a sum. Brackets that only group are dropped, so a term may give several parts."""
        parts: list[_Part] = []
        signs = self._take(_SIGNS)
        while True:
            term = self._term(depth)
            if signs and signs[0].count("-") % 2:
                term = [part._replace(sign=-part.sign) for part in term]
            parts += term
            if not (signs := self._take(_SIGNS)):
                return parts

    def _term(self, depth: int) -> list[_Part]:
        times = self._take(_TIMES_BEFORE)
        if dice := self._take(_DICE):
            parts = self._dice(*dice.groups())
        elif not times and (digits := self._take(_NUMBER)):
            number = self._within("number", digits[1])
            self._take(_NOTES)
            return [_Part(1, str(number), number)]
        else:
            parts = self._bracket(depth)
        self._take(_NOTES)
        times, over = times or self._take(_TIMES), self._take(_OVER)
        if not times and not over:
            return parts
        multiplier = self._within("multiplier", times[1]) if times else 1
        divisor = self._within("divisor", over[1]) if over else 1
        self._take(_NOTES)
        scale = (f"*{multiplier}" if times else "") + (f"/{divisor}" if over else "")
        return [_scaled(parts, scale, multiplier, divisor)] if parts else []

    def _dice(self, count: str, sides: str) -> list[_Part]:
        pool = Pool(
            self._within("count", count or "1"),
            self._within("sides", "100" if sides == "%" else sides),
        )
        return [_Part(1, f"{pool.count}d{pool.sides}", pool)] if pool.count else []

    def _bracket(self, depth: int) -> list[_Part]:
        if not (opened := self._take(_OPEN)):
            raise self._unreadable()
        if depth == _MAX_DEPTH:
            raise BadNotation(refusals.NESTED)
        parts = self._sum(depth + 1)
        if opened["up"]:
            self._take(_MULTIPLE if opened["up"] in ("ceiling", "plafond") else _PLACES)
        if not self._take(_CLOSE[opened[3]]):
            raise self._unreadable()
        if opened["up"] or opened["nearest"] or opened[3] == "⌈":
            _check_rounding(parts, nearest=bool(opened["nearest"]))
        return parts

    def _take(self, form: re.Pattern[str]) -> re.Match[str] | None:
        if found := form.match(self.text, self.place):
            self.place = found.end()
        return found

    def _within(self, kind: str, digits: str) -> int:
        return refusals.within(kind, digits, self.text, self.place)

    def _unreadable(self) -> BadNotation:
        return refusals.unreadable(self.text, self.place)


def _scaled(parts: list[_Part], scale: str, multiplier: int, divisor: int) -> _Part:
    inner = _joined(parts)
    if "(" in inner.text:
        raise BadNotation(refusals.NESTED)
    if inner.terms and inner.text.isalnum():
        return _Part(1, inner.text + scale, parts[0].base, multiplier, divisor)
    return _Part(1, f"({inner.text}){scale}", inner, multiplier, divisor)


def _check_rounding(parts: list[_Part], *, nearest: bool) -> None:
    """Refuses to round a sum unless that is the same as rounding up its one added division.

    Rounding to the nearest number is the same as rounding up only when dividing by 2.
    """
    divisions = sum(part.text.count("/") for part in parts)
    added = [part.divisor for part in parts if part.sign > 0 and part.divisor > 1]
    if divisions > 1 or divisions != len(added) or (nearest and added not in ([], [2])):
        raise BadNotation(refusals.ROUNDING)
