"""Builds every route from the list of games."""

from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from typing import Annotated, Any

from baraka.api import limits
from baraka.api.encoding import encode
from baraka.api.problems import Problem
from baraka.api.reading.bridge import Bridge
from baraka.api.routes.batch import batch_route
from baraka.api.routes.batchable import BatchableRoutes
from baraka.api.routes.games import Game
from baraka.api.routes.roll import roll_route
from baraka.api.routes.route import Listing
from baraka.api.verify.route import verify_route
from baraka.core.dice.stream import STREAM
from baraka.core.fight.roster import MAX_COMBATANTS
from baraka.core.game.system import System
from baraka.core.model import MAX_COUNT, MAX_SCORE, model
from baraka.core.simulation.encounter import MAX_FIGHTS
from baraka.core.work import WORK_LIMIT
from baraka.systems import SYSTEMS

VERSION = version("baraka")


@model
class SystemEntry:
    """A game."""

    id: Annotated[str, "Its part of a path."]
    name: Annotated[str, "Its name."]
    description: Annotated[str, "What it is."]
    rules: Annotated[str, "The revision of its rules, as responses give it."]
    paths: Annotated[tuple[str, ...], "Its action routes."]


@model
class ServiceLimits:
    """The limits on a request. A later release may raise one, never lower it."""

    body_bytes: Annotated[int, "The size of a body."]
    bulk_body_bytes: Annotated[int, "The size of a body of batch or verify."]
    bulk_items: Annotated[int, "The items of a batch, or the records of a verify."]
    nesting: Annotated[int, "Levels of objects and lists."]
    combatants: Annotated[int, "Combatants in a list."]
    fights: Annotated[int, "Fights in a simulation."]
    score: Annotated[int, "A score or a modifier, either side of 0."]
    count: Annotated[int, "Health, damage taken, wounds or ammunition."]
    work: Annotated[int, "The units of work of one request."]


@model
class SystemsResponse:
    """The games and the limits."""

    version: Annotated[str, "The release of Baraka."]
    stream: Annotated[str, "How a seed becomes dice."]
    systems: Annotated[tuple[SystemEntry, ...], "The games."]
    limits: Annotated[ServiceLimits, "The limits."]


@model
class ServiceHealth:
    """The service is up."""

    status: Annotated[str, "Always `ok`."]


_LIMITS = ServiceLimits(
    body_bytes=limits.BODY_BYTES,
    bulk_body_bytes=limits.BULK_BODY_BYTES,
    bulk_items=limits.BULK_ITEMS,
    nesting=limits.NESTING,
    combatants=MAX_COMBATANTS,
    fights=MAX_FIGHTS,
    score=MAX_SCORE,
    count=MAX_COUNT,
    work=WORK_LIMIT,
)


class Catalog:
    def __init__(self, systems: Sequence[System[Any]]) -> None:
        self._bridge = bridge = Bridge()
        self.games = [Game(system, bridge) for system in systems]
        self.batchable = BatchableRoutes(
            [*(r for g in self.games for r in g.routes), roll_route(bridge)]
        )
        self.verify = verify_route(self.batchable, bridge)
        bulk = (batch_route(self.batchable, bridge), self.verify)
        self.routes = self.batchable.routes | {route.path: route for route in bulk}
        self.problem = bridge.schema(Problem, request=False)
        self.listings = [*(game.listing for game in self.games), self._systems(), self._health()]

    def _systems(self) -> Listing:
        entries = tuple(
            SystemEntry(
                id=game.system.id,
                name=game.system.rulebook.name,
                description=game.system.description,
                rules=game.system.rulebook.rules,
                paths=tuple(route.path for route in game.routes),
            )
            for game in self.games
        )
        systems = SystemsResponse(version=VERSION, stream=STREAM, systems=entries, limits=_LIMITS)
        return Listing(
            path="/v1/systems",
            operation="listSystems",
            group="Service",
            title="List the games and the limits",
            description="Each game with its revision and routes, and the limits on a request.",
            response=self._bridge.schema(SystemsResponse, request=False),
            body=encode(systems),
        )

    def _health(self) -> Listing:
        return Listing(
            path="/healthz",
            operation="health",
            group="Service",
            title="Check that the service is up",
            description="Baraka depends on nothing, so this is both liveness and readiness.",
            response=self._bridge.schema(ServiceHealth, request=False),
            body=encode(ServiceHealth(status="ok")),
        )


@cache
def catalog() -> Catalog:
    """Gives the routes of the registered games."""
    return Catalog(SYSTEMS)
