"""The routes that follow from a game's `System`."""

from collections.abc import Iterator
from typing import Any, Generic

from baraka.api.call import Call
from baraka.api.reading.bridge import Bridge
from baraka.api.routes.envelopes import (
    B,
    OddsRequest,
    OddsResponse,
    R,
    RolledRequest,
    RolledResponse,
    SeededRequest,
    SeededResponse,
    fresh_seed,
    with_types,
)
from baraka.api.routes.fights import FightRoutes
from baraka.api.routes.maker import RouteMaker, pascal
from baraka.api.routes.route import Route
from baraka.core.dice import Dice, Tray
from baraka.core.dice.stream import STREAM
from baraka.core.game.system import Endpoint, OddsEndpoint, Simulation, System
from baraka.core.options import O
from baraka.core.simulation import verdict
from baraka.core.simulation.encounter import simulate
from baraka.core.simulation.verdict import SimulationResult


class Game(Generic[O]):
    def __init__(self, system: System[O], shared: Bridge) -> None:
        self.system = system
        self.maker = RouteMaker(system, Bridge(pascal(system.id), shared, system.spellings))
        self.routes = list(self._routes())
        self.listing = self.maker.listing()

    def simulation_response(
        self, seed: str, options: O, result: SimulationResult, call: Call
    ) -> SeededResponse[SimulationResult, O]:
        return SeededResponse(
            seed=seed,
            stream=STREAM,
            rules=self.maker.rules,
            options=options,
            result=verdict.in_language(result, call.language),
            summary=verdict.summarize(result, call.language),
        )

    def _routes(self) -> Iterator[Route[Any]]:
        for endpoint in self.system.endpoints:
            yield self._rolled(endpoint)
            if endpoint.odds is not None:
                yield self._odds(endpoint, endpoint.odds)
        if self.system.simulation is not None:
            yield self._simulation(self.system.simulation)
        if self.system.combat is not None:
            yield from FightRoutes(self.system.combat, self.maker)

    def _rolled(self, endpoint: Endpoint[B, O, R]) -> Route[RolledRequest[B, O]]:
        def resolve(request: RolledRequest[B, O], call: Call) -> RolledResponse[R, O]:
            tray, options = (
                self.maker.trays.tray(request, call),
                self.maker.applied(request.options),
            )
            result = endpoint.resolve(request.body, options, Dice(tray))
            summary = endpoint.summarize(request.body, result, call.language)
            return self.maker.rolled_response(result, summary, options, tray)

        return self.maker.route(
            endpoint.name,
            title=endpoint.title,
            description=endpoint.description,
            example=endpoint.example,
            request=with_types(RolledRequest[B, O], endpoint.request, self.system.options),
            response=with_types(RolledResponse[R, O], endpoint.result, self.system.options),
            resolve=resolve,
        )

    def _odds(
        self, endpoint: Endpoint[B, O, Any], odds: OddsEndpoint[B, O, R]
    ) -> Route[OddsRequest[B, O]]:
        def resolve(request: OddsRequest[B, O], call: Call) -> OddsResponse[R, O]:
            options = self.maker.applied(request.options)
            result = odds.compute(request.body, options, call.work)
            return self.maker.odds_response(result, odds.summarize(result, call.language), options)

        return self.maker.route(
            f"{endpoint.name}/odds",
            title=f"Give the odds of `/{endpoint.name}`",
            description="Exact fractions, with no sampling.",
            example=endpoint.example,
            request=with_types(OddsRequest[B, O], endpoint.request, self.system.options),
            response=with_types(OddsResponse[R, O], odds.result, self.system.options),
            resolve=resolve,
        )

    def _simulation(self, game: Simulation[B, O]) -> Route[SeededRequest[B, O]]:
        def resolve(
            request: SeededRequest[B, O], call: Call
        ) -> SeededResponse[SimulationResult, O]:
            seed, options = request.seed or fresh_seed(), self.maker.applied(request.options)
            encounter = game.encounter(request.body, options)
            result = simulate(encounter, Dice(Tray(seed, call.work)))
            return self.simulation_response(seed, options, result, call)

        return self.maker.route(
            "simulate",
            title="Simulate an encounter",
            description="Plays whole fights of `auto` rounds: who wins how often.",
            example=game.example,
            request=with_types(SeededRequest[B, O], game.request, self.system.options),
            response=with_types(SeededResponse[SimulationResult, O], self.system.options),
            resolve=resolve,
        )
