"""Exact chances, as the odds routes report them."""

from math import gcd
from operator import mul
from typing import Annotated

from baraka.core.language import Language, Text, percent
from baraka.core.model import Unsent, model, pair
from baraka.core.odds.distribution import Distribution, Estimate
from baraka.core.work import TooMuchWork, Work

PLACES = 6
_SCALE: int = 10**PLACES


@pair
class Chance:
    """An exact fraction."""

    exact: Annotated[str, "In lowest terms, such as `641/1296`, `0/1` or `1/1`."]
    value: Annotated[float, "The same, to 6 decimal places."]


@pair
class AmountChance:
    """The chance of one amount."""

    amount: Annotated[int, "The amount."]
    chance: Annotated[Chance, "The chance of exactly that amount."]


@model
class Odds:
    """The exact chances of an attack."""

    hit: Annotated[Chance, "The chance of at least one hit."]
    damage: Annotated[
        tuple[AmountChance, ...], "Each possible damage, rising. A miss counts as 0. Sums to 1."
    ]
    mean_damage: Annotated[Chance, "The mean damage, misses included."]
    defender_down: Annotated[
        Chance | None, "The chance that the defender ends down. Null when health is not tracked."
    ]
    # The summary adds this sentence, which says what the chances leave out.
    caveat: Annotated[Text | None, Unsent()] = None


def chance(ways: int, out_of: int) -> Chance:
    common = gcd(ways, out_of)
    # This rounds half up with integers, since a float would round some exact halves down.
    rounded = (2 * ways * _SCALE + out_of) // (2 * out_of)
    return Chance(f"{ways // common}/{out_of // common}", rounded / _SCALE)


def listed(distribution: Distribution) -> tuple[AmountChance, ...]:
    weights, out_of = distribution.weights, distribution.total
    chances = {ways: chance(ways, out_of) for ways in set(weights.values())}
    return tuple([AmountChance(amount, chances[weights[amount]]) for amount in sorted(weights)])


def mean(distribution: Distribution) -> Chance:
    weighted = sum(map(mul, distribution.weights, distribution.weights.values()))
    return chance(weighted, distribution.total)


_TOO_MANY_DICE = Text(
    "These odds would take {times:.1f} times the work allowed. Use fewer or smaller damage dice: "
    "any weapon of up to 6d10 fits.",
    "Ce calcul demanderait {times:.1f} fois le travail permis. Prenez moins de dés de dégâts, ou "
    "de plus petits : toute arme jusqu'à 6d10 convient.",
)


def afford(work: Work, damage: Estimate, *, fixed: int, lists: int, pointer: str) -> None:
    """Spends the work for the odds and their `lists` lists in advance, or refuses them."""
    # Writing is charged more than its time, because it also uses most of the memory.
    per_chance = 14 + damage.bits // 25 + damage.bits**2 // 100_000
    units = fixed + damage.work + lists * damage.outcomes * per_chance
    if units > work.limit:
        raise TooMuchWork(pointer, _TOO_MANY_DICE.fill(times=units / work.limit + 0.05))
    work.spend(units)


_SUMMARY = Text(
    "{hit} to hit, {mean} damage on average{down}.",
    "{hit} de chances de toucher, {mean} dégâts en moyenne{down}.",
)
_DOWN = Text(
    ", {chance} to put the defender down", ", {chance} de chances de mettre la cible hors de combat"
)


def summarize_odds(odds: Odds, language: Language) -> str:
    average = f"{odds.mean_damage.value:.1f}"
    down = odds.defender_down
    return _SUMMARY.write(
        language,
        hit=percent(odds.hit.value),
        mean=Text(average, average.replace(".", ",")),
        down="" if down is None else _DOWN.fill(chance=percent(down.value)),
    ) + (f" {odds.caveat.say(language)}" if odds.caveat else "")
