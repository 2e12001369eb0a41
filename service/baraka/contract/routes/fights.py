"""The routes that play a fight one action at a time."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Annotated, Any

import orjson

from baraka.contract import limits
from baraka.contract.call import Call
from baraka.contract.encoding import encode
from baraka.contract.routes.envelopes import EXAMPLE_SEED, Rolling, Unrolled, in_a_game
from baraka.contract.routes.maker import RouteMaker
from baraka.contract.routes.route import Route
from baraka.core.dice import Dice, Tray
from baraka.core.fights import (
    AnyFight,
    FightChoice,
    Fights,
    Ids,
    fight_summary,
    first_turn_line,
    turn_line,
)
from baraka.core.model import Length, Omitted, model
from baraka.core.odds import summarize_odds
from baraka.core.refusal import Reason
from baraka.core.roster import MAX_COMBATANTS, Roster, Side, names
from baraka.core.rounds import Winner, winner_line
from baraka.core.supplied import LoggedTray
from baraka.core.views import MAX_VIEWS, FightView, Spectacle
from baraka.core.work import Work

Play = Callable[[Any, Dice], tuple[AnyFight, Sequence[Any]]]

_NO_SUCH_SIDE = Reason(
    "unknown_side",
    "No combatant is on the side `{side}`. Use a `side`, or the id of one who has none.",
    "Aucun combattant n'est du camp `{side}`. Prenez un `side`, ou l'id de qui n'en a pas.",
)


@model
class Watched(Rolling):
    views: Annotated[
        tuple[Side, ...], Length(0, MAX_VIEWS), "The sides for which to give a players' view."
    ] = ()
    choices: Annotated[bool, "False leaves the choices out."] = True


@model
class Ongoing:
    fight: Annotated[Any, "The fight, as the last call gave it."]


@model
class Acting(Ongoing):
    action: Annotated[Any, "What to play: a choice's `action` with its `target`, or your own."]


@model
class Editing(Ongoing):
    combatants: Annotated[
        Any, Length(0, MAX_COMBATANTS), "Each replaces the one with its `id`, or joins the fight."
    ] = ()
    remove: Annotated[Ids, "The ids of those who leave."] = ()


@model
class FightTurn:
    """Whose turn it is, and what may be done."""

    actors: Annotated[
        tuple[str, ...], "Several when they share a rank, and none once the round is closed."
    ]
    phase: Annotated[int | None, "The action phase, in a game that has them."] = None
    choices: Annotated[Any, "Those of the actors, then what may be done out of turn."] = None


@model
class FightResult:
    """A fight, and what this call did to it."""

    fight: Annotated[Any, "Send it back as it is."]
    events: Annotated[Any, "What happened, the end of a round included."]
    turn: Annotated[Any, "What comes next."]
    winner: Winner
    views: Annotated[Any, Omitted(), "One for each side in the request's `views`."] = ()


class FightRoutes:
    def __init__(self, game: Fights[Any, Any], maker: RouteMaker) -> None:
        self._game, self._maker = game, maker
        # A model that goes both ways must be derived as a request first.
        maker.bridge.schema(game.fight, request=True)
        choices = _many(self._typed(FightChoice, action=game.offer))
        view = self._typed(FightView, combatants=_many(game.combatant), choices=choices)
        self._result = self._typed(
            FightResult,
            fight=game.fight,
            events=_many(game.event),
            turn=self._typed(FightTurn, choices=choices),
            views=_many(view),
        )

    def __iter__(self) -> Iterator[Route]:
        game, example = self._game, self._example()
        acting = self._typed(Acting, fight=game.fight, action=game.action)
        yield self._played(
            "fight",
            "Start a fight",
            "Opens the first round. Then send `result.fight` back with each action.",
            game.example,
            game.opening,
            lambda request, dice: game.begin(request, request.options.applied(), dice),
        )
        yield self._played(
            "fight/act",
            "Play one action",
            "The round closes by itself after its last action. A refused one uses up nothing.",
            example,
            acting,
            lambda request, dice: game.step(request.fight, request.action, dice),
        )
        yield self._played(
            "fight/next-round",
            "Open the next round",
            "Plays any turns that remain as waits, closes the round, and rolls initiative.",
            {"fight": example["fight"]},
            self._typed(Ongoing, fight=game.fight),
            lambda request, dice: game.next_round(request.fight, dice),
        )
        yield self._played(
            "fight/edit",
            "Add, change or remove combatants",
            "The order stays. With no change, it only checks the fight and gives its turn.",
            {"fight": example["fight"], "remove": [example["action"]["target"]]},
            self._typed(Editing, fight=game.fight, combatants=_many(game.combatant)),
            lambda request, dice: game.edit(
                request.fight, request.combatants, request.remove, dice
            ),
        )
        yield self._maker.route(
            "fight/odds",
            title="Give the odds of an action",
            description="The exact chances of the whole action for its `target`.",
            example=example,
            body=acting,
            common=Unrolled,
            result=game.odds_result,
            resolve=self._odds,
            takes_options=False,
            body_limit=limits.BULK_BODY_BYTES,
        )

    def _played(
        self,
        name: str,
        title: str,
        description: str,
        example: Mapping[str, object],
        body: type,
        play: Play,
    ) -> Route:
        def resolve(request: Any, call: Call) -> object:
            tray = self._maker.trays.tray(request, call)
            fight, events = play(request, Dice(tray))
            opens = name in ("fight", "fight/next-round")
            return self._respond(request, fight, events, tray, call, opens=opens)

        return self._maker.route(
            name,
            title=title,
            description=description,
            example=example,
            body=body,
            common=Watched,
            result=self._result,
            resolve=resolve,
            takes_options=name == "fight",
            body_limit=limits.BULK_BODY_BYTES,
        )

    def _respond(
        self,
        request: Any,
        fight: AnyFight,
        events: Sequence[Any],
        tray: LoggedTray,
        call: Call,
        *,
        opens: bool,
    ) -> object:
        game, language, roster = self._game, call.language, Roster(fight.combatants)
        choices = list(game.choices(fight, call.work, language)) if request.choices else None
        views: tuple[FightView, ...] = ()
        if request.views:
            rolls = {roll.name: roll for roll in tray.rolls}
            spectacle = Spectacle(game, fight, roster, events, rolls, choices)
            call.work.spend(spectacle.work * len(request.views))
            views = tuple(
                spectacle.view(side, language, call.work) for side in _sides(request, roster)
            )
        result = FightResult(
            fight=fight,
            events=events,
            turn=FightTurn(actors=fight.actors, phase=fight.phase, choices=choices),
            winner=roster.winner(fight.combatants),
            views=views,
        )
        name = names(fight.combatants)
        if opens:
            ending = game.order_line(fight, name, language)
            ending += first_turn_line(fight.actors, name, language)
        else:
            ending = turn_line(fight.round, fight.phase, fight.actors, name, language)
        ending += winner_line(result.winner, name, language)
        summary = fight_summary(game.lines(events, fight.combatants, language), ending)
        return self._maker.respond(result, summary, fight.options, tray)

    def _odds(self, request: Any, call: Call) -> object:
        odds = self._game.odds(request.fight, request.action, call.work)
        summary = summarize_odds(odds, call.language)
        return self._maker.respond(odds, summary, request.fight.options.applied())

    def _example(self) -> dict[str, Any]:
        """The example's fight once opened, and an attack by whoever acts first."""
        opening: Any = self._maker.bridge.schema(self._game.opening, request=True)
        request = opening.read(self._game.example, Call())
        dice = Dice(Tray(EXAMPLE_SEED, Work()))
        fight, _ = self._game.begin(request, self._maker.system.options().applied(), dice)
        actor, target = (place.id for place in fight.order[:2])
        action = {"actor": actor, "type": "attack", "target": target}
        return {"fight": orjson.loads(encode(fight)), "action": action}

    def _typed(self, base: type, **types: Any) -> type:
        return in_a_game(base, self._game.fight.__module__, **types)


def _many(item: type) -> Any:
    return tuple[item, ...]  # type: ignore[valid-type]


def _sides(request: Any, roster: Roster) -> Iterator[str]:
    """A side whose last member has just been removed still sees that happen."""
    for index, sent in enumerate(request.views):
        side = roster.side_called(sent)
        if side is None and isinstance(request, Editing):
            side = Roster(request.fight.combatants).side_called(sent)
        if side is None:
            raise _NO_SUCH_SIDE.at(f"/views/{index}", side=sent)
        yield side
