from typing import Annotated

from baraka.core.model import model
from baraka.core.options import GameOptions


@model
class Options(GameOptions):
    """The other reading of each unclear rule."""

    attack_25_tops_table: Annotated[
        bool, "An attack of exactly 25 is in the band `25+` rather than `18-25`."
    ] = False
    baraka_per_impact: Annotated[
        bool, "The Baraka damage die counts for each impact of a burst, rather than once."
    ] = False
