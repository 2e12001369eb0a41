"""Ratios within one run, since times mean nothing from one machine to another."""

from dataclasses import dataclass
from statistics import median
from time import process_time

PAIRS = 7


@dataclass
class Figure:
    name: str
    value: float
    note: str
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self):
        return (self.at_least or 0) <= self.value <= (self.at_most or float("inf"))

    def __str__(self):
        target = (
            f">= {self.at_least}" if self.at_least else f"<= {self.at_most}" if self.at_most else ""
        )
        verdict = "" if self.met else "MISSED  "
        return f"{self.name:<60}{self.value:8.2f}  {target:<8}{verdict}{self.note}"


def alternate(first, second, unit):
    """The median of `first() / second()` over alternating runs, and a note of their spread."""
    first(), second()
    pairs = [(first(), second()) for _ in range(PAIRS)]
    ratios = [a / b for a, b in pairs]
    a, b = (median(side) for side in zip(*pairs, strict=True))
    return median(ratios), f"({min(ratios):.2f} to {max(ratios):.2f}; {a:,.2f} and {b:,.2f} {unit})"


def milliseconds(task, repeats=1):
    def run():
        start = process_time()
        for _ in range(repeats):
            task()
        return (process_time() - start) * 1000 / repeats

    return run
