"""The d100 test, and what Moxie does to it."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Literal

from baraka.core.dice import Dice
from baraka.core.model import OneOf, model, replace
from baraka.core.terms import Term, Terms, terms, total
from baraka.systems.eclipse_phase.options import Ruleset
from baraka.systems.eclipse_phase.sheet.combatant import Combatant

MoxieSpend = Annotated[
    Literal["ignore_modifiers", "swap_digits", "upgrade", "ignore_critical_failure"],
    OneOf("MoxieSpend"),
]

D100 = range(100)
MODIFIER_CAP = 60
WIDE_MARGIN = 30


@model
class Check:
    """One d100 test."""

    target: Annotated[int, "Succeeds at or under this. 00 always succeeds, 99 always fails."]
    roll: Annotated[int, "0 to 99, after any swap of its digits."]
    success: Annotated[bool, "The test succeeded."]
    critical: Annotated[bool, "A double, unless Moxie changed that."]
    margin: Annotated[int, "The margin of success or of failure."]
    excellent: Annotated[bool, "A success by 30 or more."]
    severe: Annotated[bool, "A failure by 30 or more."]
    moxie_spend: Annotated[str | None, "The spend made. Null if none, or if it changed nothing."]
    terms: Annotated[tuple[Term, ...], "How the target was reached."]


@dataclass(slots=True, unsafe_hash=True)
class Difficulty:
    """A test before its die."""

    target: int
    terms: Terms
    spend: MoxieSpend | None
    # This caches each die's result, since a simulation makes the same test thousands of times.
    known: dict[int, Check] = field(default_factory=dict, compare=False)


def difficulty(
    base: Terms, modifiers: Terms, spend: MoxieSpend | None, rules: Ruleset
) -> Difficulty:
    parts = base + _capped(modifiers)
    if spend == "ignore_modifiers":
        cancelled = sum(m.value for m in modifiers if m.value < 0 or rules.moxie_cancels_bonuses)
        with_moxie = base + _capped(modifiers + terms(moxie_spend=-cancelled))
        if total(with_moxie) == total(parts):
            spend = None
        else:
            parts = with_moxie
    return Difficulty(total(parts), parts, spend)


def roll_check(test: Difficulty, name: str, rules: Ruleset, dice: Dice) -> Check:
    die = dice.die(name, 100, 0)
    return test.known.get(die) or test.known.setdefault(die, check(test, die, rules))


def check(test: Difficulty, die: int, rules: Ruleset) -> Check:
    """Gives the result of a test for one die. Moxie is spent only if it changes something."""
    target, spend = test.target, test.spend
    roll = swapped(die) if spend == "swap_digits" else die
    success = succeeds(roll, target)
    critical = double = is_double(roll)
    if spend == "upgrade" and success:
        critical = True
    if spend == "ignore_critical_failure" and not success:
        critical = False
    spent = spend == "ignore_modifiers" or roll != die or critical != double
    margin = rules.margin_of_success(target, roll) if success else max(0, roll - target)
    return Check(
        target=target,
        roll=roll,
        success=success,
        critical=critical,
        margin=margin,
        excellent=success and margin >= WIDE_MARGIN,
        severe=not success and margin >= WIDE_MARGIN,
        moxie_spend=spend if spent else None,
        terms=test.terms,
    )


def swapped(die: int) -> int:
    return die % 10 * 10 + die // 10


def spendable(spend: MoxieSpend | None, spender: Combatant) -> MoxieSpend | None:
    return None if spender.moxie == 0 else spend


def after_spending(combatant: Combatant, made: Check | None) -> Combatant:
    if made is None or made.moxie_spend is None or combatant.moxie is None:
        return combatant
    return replace(combatant, moxie=combatant.moxie - 1)


def ways_to_succeed(test: Difficulty) -> int:
    """Counts the faces of the d100 that succeed, without Moxie."""
    return _successes(test.target)


@lru_cache(maxsize=256)
def _successes(target: int) -> int:
    return sum(succeeds(roll, target) for roll in D100)


def succeeds(roll: int, target: int) -> bool:
    return roll == 0 or (roll <= target and roll != 99)


def is_double(roll: int) -> bool:
    return roll % 11 == 0


def _capped(modifiers: Terms) -> Terms:
    together = total(modifiers)
    if -MODIFIER_CAP <= together <= MODIFIER_CAP:
        return modifiers
    return (*modifiers, Term("cap", max(-MODIFIER_CAP, min(MODIFIER_CAP, together)) - together))
