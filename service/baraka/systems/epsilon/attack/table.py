"""The result table."""

from functools import lru_cache
from typing import Annotated

from baraka.core.model import model
from baraka.systems.epsilon.options import Options


@model
class Band:
    """A row or a column of the result table."""

    band: Annotated[str, "Its heading, as results give it."]
    rank: Annotated[int, "An attack hits only from a higher rank than the defence."]
    lowest: Annotated[int, "The lowest total in it. The first band also takes all those below."]


def _bands(first_rank: int, lowest_totals: dict[str, int]) -> tuple[Band, ...]:
    return tuple(
        Band(band=band, rank=rank, lowest=lowest)
        for rank, (band, lowest) in enumerate(lowest_totals.items(), start=first_rank)
    )


_MIDDLE = {"1-7": 1, "8-9": 8, "10-11": 10, "12-13": 12, "14-15": 14, "16-17": 16}
ATTACK_BANDS = _bands(0, {"0": 0, **_MIDDLE, "18-25": 18, "25+": 26})
DEFENSE_BANDS = _bands(1, {**_MIDDLE, "18-24": 18, "25+": 25})


def attack_band(total: int, options: Options) -> Band:
    """The book puts 25 in two rows. It takes the lower, since the table favours the defender."""
    if total == 25 and options.attack_25_tops_table:
        return ATTACK_BANDS[-1]
    return _attack_band(total)


@lru_cache(maxsize=256)
def _attack_band(total: int) -> Band:
    return _band(total, ATTACK_BANDS)


@lru_cache(maxsize=256)
def defense_band(total: int) -> Band:
    return _band(total, DEFENSE_BANDS)


def hits(attack: Band, defense: Band) -> bool:
    """A tie between bands goes to the defender."""
    return attack.rank > defense.rank


def _band(total: int, bands: tuple[Band, ...]) -> Band:
    for band in reversed(bands):
        if total >= band.lowest:
            return band
    return bands[0]
