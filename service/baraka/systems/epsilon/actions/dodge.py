"""Gives up one's action, to count reaction twice until the round ends."""

from collections.abc import Iterator

from baraka.core.dice import Dice
from baraka.core.fight.move import TARGET_DOWN, Offer
from baraka.core.language import Text
from baraka.core.model import replace
from baraka.core.refusal import Reason, RuleViolation
from baraka.systems.epsilon.actions.fields import ActionFields
from baraka.systems.epsilon.actions.move import Move
from baraka.systems.epsilon.attack.resolve import down_obstacle
from baraka.systems.epsilon.fight.scene import Scene

_TOO_LATE = Reason(
    "already_acted",
    "`{id}` has no action left this round, and so none to give up for a dodge.",
    "`{id}` n'a plus d'action ce tour-ci, et ne peut donc plus y renoncer pour esquiver.",
)


class Dodge(Move):
    """Anyone who has not acted this round may dodge, at any moment."""

    type = "dodge"
    label = Text("Dodge", "Esquive")
    sentence = Text("{actor} dodges.", "{actor} esquive.")

    @classmethod
    def offers_out_of_turn(cls, scene: Scene) -> Iterator[tuple[int, Offer]]:
        for seat in scene.still_to_act()[1:]:
            yield from ((seat, offer) for offer in cls.offers(seat, scene))

    @classmethod
    def require_turn(cls, action: ActionFields, seat: int, scene: Scene) -> None:
        if down := down_obstacle(scene.combatants[seat]):
            raise down
        _require_an_action(seat, scene, "/actor")

    def obstacle(self, scene: Scene) -> RuleViolation | None:
        return down_obstacle(scene.combatants[self.seat])

    def announce(self, scene: Scene) -> None:
        """A declared dodge holds for the whole round, whatever the order."""
        scene.put(self.seat, replace(scene.combatants[self.seat], dodging=True))

    def play(self, scene: Scene, dice: Dice) -> None:
        self.announce(scene)
        super().play(scene, dice)


def dodge_an_attack(action: ActionFields, defender: int, scene: Scene) -> None:
    """Plays the dodge that an attack's `defender_dodges` asks for."""
    if scene.combatants[defender].dodging:
        return
    if not scene.combatants[defender].standing:
        raise TARGET_DOWN.at("/defender_dodges")
    _require_an_action(defender, scene, "/defender_dodges")
    Dodge(action, defender, scene).take_turn(scene, scene.dice_of(defender))


def _require_an_action(seat: int, scene: Scene, pointer: str) -> None:
    if seat not in scene.waiting:
        raise _TOO_LATE.at(pointer, id=scene.roster.ids[seat])
