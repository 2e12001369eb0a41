"""The requests and the result of the fight routes, for any game."""

from typing import Annotated, Generic

from baraka.api.routes.envelopes import GameRequest, Rolling, Unrolled
from baraka.core.fight.choices import FightChoice, Offered
from baraka.core.fight.events import E, Winner
from baraka.core.fight.move import A
from baraka.core.fight.play import Opening
from baraka.core.fight.roster import MAX_COMBATANTS, C, Side
from baraka.core.fight.state import F, Ids
from baraka.core.fight.views import MAX_VIEWS, FightView
from baraka.core.model import Length, Omitted, model
from baraka.core.options import O


@model
class Watched(Rolling):
    views: Annotated[
        tuple[Side, ...], Length(0, MAX_VIEWS), "The sides for which to give a players' view."
    ] = ()
    choices: Annotated[bool, "False leaves the choices out."] = True


@model
class Ongoing(Generic[F]):
    fight: Annotated[F, "The fight, as the last call gave it."]


@model
class Acting(Ongoing[F], Generic[F, A]):
    action: Annotated[A, "What to play: a choice's `action` with its `target`, or your own."]


@model
class StartRequest(Watched, GameRequest[Opening[C], O]):
    pass


@model
class ActRequest(Watched, Acting[F, A]):
    pass


@model
class NextRoundRequest(Watched, Ongoing[F]):
    pass


@model
class EditRequest(Watched, Ongoing[F], Generic[F, C]):
    combatants: Annotated[
        tuple[C, ...],
        Length(0, MAX_COMBATANTS),
        "Each replaces the one with its `id`, or joins the fight.",
    ] = ()
    remove: Annotated[Ids, "The ids of those who leave."] = ()


@model
class FightOddsRequest(Unrolled, Acting[F, A]):
    pass


@model
class FightTurn(Generic[Offered]):
    """Whose turn it is, and what may be done."""

    actors: Annotated[
        tuple[str, ...], "Several when they share a rank, and none once the round is closed."
    ]
    phase: Annotated[int | None, "The action phase, in a game that has them."] = None
    choices: Annotated[
        tuple[FightChoice[Offered], ...] | None,
        "Those of the actors, then what may be done out of turn.",
    ] = None


@model
class FightResult(Generic[F, E, C, Offered]):
    """A fight, and what this call did to it."""

    fight: Annotated[F, "Send it back as it is."]
    events: Annotated[tuple[E, ...], "What happened, the end of a round included."]
    turn: Annotated[FightTurn[Offered], "What comes next."]
    winner: Winner
    views: Annotated[
        tuple[FightView[C, Offered], ...], Omitted(), "One for each side in the request's `views`."
    ] = ()
