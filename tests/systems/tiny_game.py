"""A whole game in one file: the example of docs/adding-a-game.md."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from baraka.core.dice import Dice
from baraka.core.fight.combat import Combat, by_type
from baraka.core.fight.events import BaseEvent
from baraka.core.fight.move import TARGET_DOWN, Move, Wait
from baraka.core.fight.one_turn_each import Fight, OneTurnEach
from baraka.core.fight.roster import (
    CombatantId,
    CombatantMeta,
    CombatantName,
    CombatantSide,
    Id,
    names,
)
from baraka.core.game.system import Endpoint, Rulebook, System
from baraka.core.language import Language, Text
from baraka.core.model import Count, OneOf, Score, labelled, model, replace
from baraka.core.options import GameOptions
from baraka.core.refusal import RuleViolation


@model
class Options(GameOptions):
    """House rules."""

    ties_hit: Annotated[bool, "A total equal to the guard hits."] = False


@model
class LungeRequest:
    skill: Annotated[Score, "Adds to the die."]
    guard: Annotated[Score, "What the total must beat."] = 10


@model
class LungeResult:
    """The outcome of a lunge."""

    total: Annotated[int, "The die and the skill."]
    hit: Annotated[bool, "It beat the guard."]


def lunge(request: LungeRequest, options: Options, dice: Dice) -> LungeResult:
    total = dice.die("lunge", 20) + request.skill
    tie = total == request.guard
    return LungeResult(total=total, hit=total > request.guard or (tie and options.ties_hit))


def summarize(_request: LungeRequest, result: LungeResult, language: Language) -> str:
    return (Text("A hit.", "Touché.") if result.hit else Text("Parried.", "Paré.")).say(language)


# The rest gives it fights.


@model
class Fencer:
    """A fencer, who is out after three touches."""

    id: CombatantId = None
    name: CombatantName = None
    side: CombatantSide = None
    meta: CombatantMeta = None
    skill: Annotated[Score, "Adds to the die. The higher skill acts first."]
    guard: Annotated[Score, "What a lunge must beat."] = 10
    touches: Annotated[Count, "The touches taken."] = 0

    full_health = 3

    @property
    def health_left(self) -> int:
        return self.full_health - self.touches

    @property
    def standing(self) -> bool:
        return self.health_left > 0


@model
class Event(BaseEvent):
    """One action."""

    lunge: Annotated[LungeResult | None, "How a lunge went."] = None


class Scene(OneTurnEach[Fencer, Options, Event]):
    event_type = Event

    def roll_initiative(self) -> list[int]:
        standing = [seat for seat, each in enumerate(self.combatants) if each.standing]
        return sorted(standing, key=lambda seat: -self.combatants[seat].skill)


class Lunge(Move[Scene, "Action"]):
    type = "lunge"
    label = Text("Lunge", "Fente")
    sentence = Text("{actor} lunges at {target}.", "{actor} se fend vers {target}.")
    fields = ("target",)

    def obstacle(self, scene: Scene) -> RuleViolation | None:
        if any(not scene.combatants[target].standing for target in self.targets):
            return TARGET_DOWN.at("/target")
        return super().obstacle(scene)

    def play(self, scene: Scene, dice: Dice) -> None:
        (target,) = self.targets
        attacker, defender = scene.combatants[self.seat], scene.combatants[target]
        request = LungeRequest(skill=attacker.skill, guard=defender.guard)
        result = lunge(request, scene.options, dice.by(attacker.id))
        scene.put(target, replace(defender, touches=defender.touches + result.hit))
        scene.add_event(self.seat, self.type, dice, target, lunge=result)


MOVES = by_type(Lunge, Wait)


@model
class Action:
    """What a fencer does."""

    actor: Annotated[Id, "Who acts."]
    type: Annotated[str, OneOf("ActionType", tuple(MOVES)), "What they do."]
    target: Annotated[Id | None, "Whom a lunge is aimed at."] = None


def event_lines(
    events: Sequence[Event], fencers: Sequence[Fencer], language: Language
) -> Iterator[str]:
    name = names(fencers)
    for event in events:
        sentence = MOVES[event.type].sentence
        yield sentence.write(language, actor=name[event.actor], target=name.get(event.target))


SYSTEM = System(
    id="duel",
    description="A d20 against a guard.",
    options=Options,
    rulebook=Rulebook(
        rules="duel/1", name="Duel", rolls=labelled({"lunge": Text("Lunge", "Fente")})
    ),
    endpoints=(
        Endpoint(
            name="lunge",
            title="Resolve a lunge",
            description="1d20 and the skill must beat the guard.",
            request=LungeRequest,
            result=LungeResult,
            resolve=lunge,
            summarize=summarize,
            example={"skill": 3},
        ),
    ),
    combat=Combat(
        combatant=Fencer,
        options=Options,
        action=Action,
        fight=Fight[Fencer, Options],
        scene=Scene,
        moves=MOVES,
        example={"combatants": [{"id": "red", "skill": 3}, {"id": "blue", "skill": 2}]},
        event_lines=event_lines,
    ),
)
