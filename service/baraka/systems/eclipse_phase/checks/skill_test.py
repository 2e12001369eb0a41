"""A test that is no part of an attack, alone or against another, and its odds."""

from collections import Counter
from typing import Annotated

from baraka.core.dice import Dice
from baraka.core.model import Score, model, replace
from baraka.core.odds.chances import Chance, chance
from baraka.core.terms import terms
from baraka.core.work import Work
from baraka.systems.eclipse_phase.attack.obstacles import NO_MOXIE
from baraka.systems.eclipse_phase.checks.d100 import (
    D100,
    Check,
    Difficulty,
    MoxieSpend,
    after_spending,
    check,
    difficulty,
    roll_check,
)
from baraka.systems.eclipse_phase.checks.opposed import opposed
from baraka.systems.eclipse_phase.injury.wounds import impairment
from baraka.systems.eclipse_phase.odds.contests import contests
from baraka.systems.eclipse_phase.options import Options
from baraka.systems.eclipse_phase.sheet.combatant import Combatant
from baraka.systems.eclipse_phase.sheet.validation import as_sent

_ODDS_WORK = 1_000


@model
class Opponent:
    """The other side of an opposed test."""

    skill: Annotated[Score, "The base of the target."]
    modifier: Annotated[Score, "The sum of the modifiers. Counts for 60 at most, either way."] = 0


@model
class TestRequest(Opponent):
    moxie_spend: Annotated[MoxieSpend | None, "A point of Moxie to spend on the roll."] = None
    combatant: Annotated[Combatant | None, "Who makes it: wounds, conditions and Moxie count."] = (
        None
    )
    against: Annotated[Opponent | None, "Makes it an opposed test."] = None


@model
class TestResult(Check):
    """A test that is no part of an attack."""

    against: Annotated[Check | None, "The other side's test, if it was opposed."] = None
    won: Annotated[bool | None, "It beat `against`, as an attack beats a defence."] = None
    combatant: Annotated[
        Combatant | None, "On `/test`: who made it, afterwards, if one was sent."
    ] = None


@model
class TestOdds:
    """The exact chances of a test."""

    success: Annotated[Chance, "The chance that it succeeds."]
    critical: Annotated[Chance, "The chance of a critical, be it a success or a failure."]
    critical_success: Annotated[Chance, "The chance of a critical success."]
    excellent: Annotated[Chance, "The chance of a success by 30 or more."]
    won: Annotated[Chance | None, "The chance that it beats `against`, if there is one."] = None


def make_test(request: TestRequest, options: Options, dice: Dice) -> TestResult:
    who, test, against = _difficulties(request, options)
    made = roll_test(test, against, options, dice.by(who.id if who else None), dice)
    return replace(made, combatant=after_spending(who, made)) if who else made


def roll_test(
    test: Difficulty, against: Difficulty | None, options: Options, dice: Dice, their_dice: Dice
) -> TestResult:
    made = roll_check(test, "test", options.rules, dice)
    if against is None:
        return TestResult(**vars(made))
    theirs = roll_check(against, "against", options.rules, their_dice)
    return TestResult(**vars(made), against=theirs, won=opposed(made, theirs, options)[0])


def odds_of_test(request: TestRequest, options: Options, work: Work) -> TestOdds:
    work.spend(_ODDS_WORK)
    _, test, against = _difficulties(request, options)
    ways: Counter[str] = Counter()
    for die in D100:
        made = check(test, die, options.rules)
        ways.update(
            success=made.success,
            critical=made.critical,
            critical_success=made.success and made.critical,
            excellent=made.excellent,
        )
    won = None
    if against:
        wins = sum(share for _, hit, _, share in contests(test, against, options) if hit)
        won = chance(*wins.as_integer_ratio())
    return TestOdds(**{name: chance(count, len(D100)) for name, count in ways.items()}, won=won)


def _difficulties(
    request: TestRequest, options: Options
) -> tuple[Combatant | None, Difficulty, Difficulty | None]:
    who, other, rules = request.combatant, request.against, options.rules
    modifiers = terms(modifier=request.modifier)
    if who:
        who = as_sent(who, "/combatant")
        modifiers += impairment(who)
        if request.moxie_spend and who.moxie == 0:
            raise NO_MOXIE.at("/moxie_spend")
    test = difficulty(terms(skill=request.skill), modifiers, request.moxie_spend, rules)
    if other is None:
        return who, test, None
    return (
        who,
        test,
        difficulty(terms(skill=other.skill), terms(modifier=other.modifier), None, rules),
    )
