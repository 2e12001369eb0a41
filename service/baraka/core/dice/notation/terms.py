"""What a notation is made of, and how it is rolled."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from baraka.core.dice import Dice

MAX_LENGTH = 64
MAX_DICE_TERMS = 4
MAX_DICE = 100
MAX_SIDES = 1_000
MAX_MULTIPLIER = 100
MAX_DIVISOR = 1_000


@dataclass(frozen=True)
class Pool:
    """Dice of one size, rolled together and added up."""

    count: int
    sides: int

    @property
    def lowest(self) -> int:
        return self.count

    @property
    def highest(self) -> int:
        return self.count * self.sides

    def total(self, dice: Dice, names: Iterator[str]) -> int:
        return sum(dice.roll(next(names), self.count, self.sides))


@dataclass(frozen=True)
class DiceTerm:
    """Dice or a bracketed sum, and what is done to its total."""

    sign: int
    base: "Pool | Notation"
    multiplier: int
    divisor: int

    def worth(self, rolled: int) -> int:
        """Multiplies the roll, divides it and rounds up, and only then applies the sign."""
        return self.sign * -(-rolled * self.multiplier // self.divisor)

    @property
    def extremes(self) -> tuple[int, int]:
        return self.worth(self.base.lowest), self.worth(self.base.highest)


@dataclass(frozen=True)
class Notation:
    """A sum: `text` is its canonical form, and `flat` the total of its plain numbers."""

    text: str
    terms: tuple[DiceTerm, ...]
    flat: int

    @property
    def lowest(self) -> int:
        return self.flat + sum(min(term.extremes) for term in self.terms)

    @property
    def highest(self) -> int:
        return self.flat + sum(max(term.extremes) for term in self.terms)

    def roll(self, dice: Dice, name: str) -> int:
        return self.total(dice, iter(roll_names(name)))

    def total(self, dice: Dice, names: Iterator[str]) -> int:
        rolled = self.flat
        for term in self.terms:
            rolled += term.worth(term.base.total(dice, names))
        return rolled


@lru_cache(maxsize=32)
def roll_names(name: str) -> tuple[str, ...]:
    """Names the rolls of a notation's dice, from left to right: `damage`, `damage.2`, ..."""
    return (name, *(f"{name}.{place}" for place in range(2, MAX_DICE_TERMS + 1)))
