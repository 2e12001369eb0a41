"""Exact distributions of whole numbers, and what they cost to compute."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, compress
from math import lcm
from operator import sub

from baraka.core.dice.notation import DiceTerm, Notation, Pool

# Each extra outcome is charged more than its time, because it also uses memory.
_HOLDING_WORK = 14
_MOST_WORK_FOR_A_MEAN = 500


class Distribution:
    """Outcomes with positive integer weights. An outcome's chance is its weight over `total`."""

    def __init__(self, weights: dict[int, int]) -> None:
        self.weights = weights
        self.total = sum(weights.values())

    @classmethod
    def certain(cls, outcome: int) -> "Distribution":
        return cls({outcome: 1})

    @classmethod
    def dice(cls, count: int, sides: int) -> "Distribution":
        """Gives the sum of `count` dice. Each die turns the weights into their sliding sum."""
        weights = [1]
        for _ in range(count):
            running = list(accumulate(weights + [0] * (sides - 1)))
            weights = running[:sides] + list(map(sub, running[sides:], running))
        return cls(dict(enumerate(weights, start=count)))

    @classmethod
    def of(cls, notation: Notation) -> "Distribution":
        rolled = cls.certain(notation.flat)
        for term in notation.terms:
            base = term.base
            sums = cls.dice(base.count, base.sides) if isinstance(base, Pool) else cls.of(base)
            rolled += sums.map(term.worth)
        return rolled

    @classmethod
    def mix(cls, cases: Iterable[tuple[int, "Distribution"]]) -> "Distribution":
        """Combines several distributions, each of which is as likely as its weight."""
        possible = [(weight, case) for weight, case in cases if weight]
        common = lcm(*(case.total for _, case in possible))
        mixed: dict[int, int] = {}
        so_far = mixed.get
        for weight, case in possible:
            scale = weight * (common // case.total)
            for outcome, ways in case.weights.items():
                mixed[outcome] = so_far(outcome, 0) + ways * scale
        return cls(mixed)

    def map(self, step: Callable[[int], int]) -> "Distribution":
        mapped: dict[int, int] = {}
        for before, ways in self.weights.items():
            after = step(before)
            mapped[after] = mapped[after] + ways if after in mapped else ways
        return Distribution(mapped)

    def __add__(self, other: "Distribution") -> "Distribution":
        if self.weights == {0: 1}:
            return other
        few, many = sorted((self.weights, other.weights), key=len)
        shifts = iter(few.items())
        shift, scale = next(shifts)
        summed = {outcome + shift: ways * scale for outcome, ways in many.items()}
        so_far = summed.get
        for shift, scale in shifts:
            for outcome, ways in many.items():
                summed[outcome + shift] = so_far(outcome + shift, 0) + ways * scale
        return Distribution(summed)

    def ways(self, holds: Callable[[int], bool]) -> int:
        return sum(compress(self.weights.values(), map(holds, self.weights)))


@dataclass(frozen=True)
class Estimate:
    """Upper bounds on a distribution that has not been computed, and on the work to get it."""

    outcomes: int
    span: int
    bits: int
    work: int

    @classmethod
    def of(cls, notation: Notation) -> "Estimate":
        estimate = cls(outcomes=1, span=0, bits=0, work=0)
        for term in map(cls._of_term, notation.terms):
            summed = estimate + term
            # Multiplied terms leave gaps, so their sum can have far more outcomes than they do.
            more = max(0, summed.outcomes - estimate.outcomes - term.outcomes)
            estimate = replace(summed, work=summed.work + more * _HOLDING_WORK)
        return estimate

    @classmethod
    def _of_term(cls, term: DiceTerm) -> "Estimate":
        base = cls._of_pool(term.base) if isinstance(term.base, Pool) else cls.of(term.base)
        span = base.span * term.multiplier // term.divisor + 1
        outcomes = min(span, base.outcomes + 1) + 1
        return cls(outcomes, span, base.bits, work=base.work + base.outcomes // 2)

    @classmethod
    def _of_pool(cls, pool: Pool) -> "Estimate":
        sums = pool.count * (pool.sides - 1) + 1
        bits = pool.count * pool.sides.bit_length()
        return cls(sums, sums, bits, work=sums * pool.count * (400 + bits) // 8_000)

    def __add__(self, other: "Estimate") -> "Estimate":
        pairs = self.outcomes * other.outcomes
        span = self.span + other.span
        # Multiplying two large weights takes time in proportion to both their lengths.
        nanoseconds = 130 + (self.bits + other.bits) // 8 + self.bits * other.bits // 500
        work = self.work + other.work + pairs * nanoseconds // 1_000
        return Estimate(min(pairs, span + 1), span, self.bits + other.bits, work)

    def branched(self, cases: int, span: int) -> "Estimate":
        """Estimates a mix of `cases` mappings of this distribution, all within `span`."""
        visits = cases * self.outcomes
        work = self.work + visits * (800 + self.bits) // 1_000
        return Estimate(min(visits, span + 1), span, self.bits + 24, work)


@lru_cache(maxsize=256)
def mean_of(notation: Notation) -> Fraction:
    """Gives the mean roll. It ignores rounding, under 1 a division, where that is costly."""
    if "/" not in notation.text or Estimate.of(notation).work > _MOST_WORK_FOR_A_MEAN:
        return Fraction(notation.lowest + notation.highest, 2)
    rolled = Distribution.of(notation)
    return Fraction(sum(n * ways for n, ways in rolled.weights.items()), rolled.total)
