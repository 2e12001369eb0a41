"""What every action has: the fields that it uses, what forbids it, and what it does."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from baraka.core.language import Text
from baraka.core.model import model
from baraka.core.refusal import RuleViolation
from baraka.core.roster import Id, Roster
from baraka.systems.epsilon.attack.hands import Hands
from baraka.systems.epsilon.attack.resolve import Situation, dodge_obstacle, down_obstacle
from baraka.systems.epsilon.fight.scene import Scene
from baraka.systems.epsilon.sheet.combatant import Combatant


@model
class ActionFields(Situation):
    actor: Annotated[Id, "Who acts."]
    type: str
    target: Annotated[Id | None, "Whom an `attack` or a `burst` is aimed at."] = None
    hands: Annotated[Hands, "Which weapons strike."] = "both"
    second_target: Annotated[Id | None, "Turns the second weapon on another."] = None


@model
class Offer:
    """An action of `fight/act`, but for its `target`."""

    actor: Annotated[str, "Who acts."]
    type: Annotated[str, "What they do."]
    hands: Annotated[str | None, "Which weapons strike."] = None


class Move:
    """An action that could be legal: building one refuses what never could."""

    type: ClassVar[str]
    label: ClassVar[Text]
    told: ClassVar[Text]
    fields: ClassVar[tuple[str, ...]] = ()

    def __init__(self, action: ActionFields, seat: int, scene: Scene) -> None:
        self.action, self.seat = action, seat
        self.targets: tuple[int, ...] = ()

    @classmethod
    def targets_of(cls, action: ActionFields, seat: int, roster: Roster) -> tuple[int, ...]:
        roster.no_target(seat, action.type, action.target, "/target")
        return ()

    @classmethod
    def offers(cls, id_: str, actor: Combatant) -> Iterator[tuple[Offer, Text, tuple[str, ...]]]:
        """Its choices: each action, its label, and the further fields that suit it."""
        yield Offer(actor=id_, type=cls.type), cls.label, cls.fields

    def obstacle(self, scene: Scene) -> RuleViolation | None:
        """What the state of the fight forbids. A round skips on it, and a fight refuses."""
        actor = scene.combatants[self.seat]
        return down_obstacle(actor) or dodge_obstacle(actor)

    def roll_name(self, short: str, scene: Scene) -> str:
        """The roll of this action that a supplied name stands for."""
        return short

    def play(self, scene: Scene) -> None:
        scene.tell(self.seat, self.type)

    def skip(self, scene: Scene, reason: str) -> None:
        scene.tell(self.seat, self.type, skipped=reason)
