"""`/v1/roll`: dice, with no game."""

from typing import Annotated

from baraka.api.call import Call
from baraka.api.reading.bridge import Bridge
from baraka.api.routes import envelopes
from baraka.api.routes.route import Route
from baraka.core.dice import Dice
from baraka.core.dice.notation import Notation
from baraka.core.dice.stream import STREAM
from baraka.core.game.system import notation_rolls
from baraka.core.language import Text
from baraka.core.model import model

_SUMMARY = Text("{notation} gives {total}{faces}.", "{notation} donne {total}{faces}.")
_FACES = Text(" (dice: {faces})", " (dés : {faces})")
_TRAYS = envelopes.Trays(notation_rolls("roll", Text("Roll", "Jet")))


@model
class _Dice:
    notation: Annotated[Notation, "What to roll. A d100 here reads 1 to 100."]


@model
class RollRequest(envelopes.Rolling, _Dice):
    """The body of `/roll`."""


@model
class RollResult:
    """What the dice add up to."""

    notation: Annotated[Notation, "What was rolled, in canonical form."]
    total: Annotated[int, "The total."]


def roll_route(bridge: Bridge) -> Route[RollRequest]:
    return Route(
        path="/v1/roll",
        operation="roll",
        group="Dice",
        title="Roll dice",
        description="Any notation, from the same stream as the games.",
        example={"seed": envelopes.EXAMPLE_SEED, "notation": "2d6+3"},
        request=bridge.schema(RollRequest, request=True),
        response=bridge.schema(
            envelopes.DiceResponse[RollResult],
            request=False,
            name="RollResponse",
            about="The answer of `/roll`.",
        ),
        resolve=_resolve,
    )


def _resolve(request: RollRequest, call: Call) -> envelopes.DiceResponse[RollResult]:
    tray, notation = _TRAYS.tray(request, call), request.notation
    total = notation.roll(Dice(tray), "roll")
    faces = " / ".join(", ".join(map(str, roll.faces)) for roll in tray.rolls)
    shown = _FACES.fill(faces=faces) if faces else ""
    summary = _SUMMARY.write(call.language, notation=notation.text, total=total, faces=shown)
    return envelopes.DiceResponse(
        seed=tray.seed,
        stream=STREAM,
        rolls=tuple(tray.rolls),
        unused_dice=tray.unused,
        result=RollResult(notation=notation, total=total),
        summary=summary,
    )
