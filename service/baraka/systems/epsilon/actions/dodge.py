"""Giving up one's action to count reaction twice, until the round ends."""

from baraka.core.language import Text
from baraka.core.model import replace
from baraka.core.refusal import RuleViolation
from baraka.systems.epsilon.actions.move import Move
from baraka.systems.epsilon.attack.resolve import down_obstacle
from baraka.systems.epsilon.fight.scene import Scene


class Dodge(Move):
    type = "dodge"
    label = Text("Dodge", "Esquive")
    told = Text("{actor} dodges.", "{actor} esquive.")

    def obstacle(self, scene: Scene) -> RuleViolation | None:
        return down_obstacle(scene.combatants[self.seat])

    def play(self, scene: Scene) -> None:
        start_dodging(scene, self.seat)
        scene.tell(self.seat, self.type)


def start_dodging(scene: Scene, seat: int) -> None:
    scene.put(seat, replace(scene.combatants[seat], dodging=True))
