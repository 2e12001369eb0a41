"""Letting a turn go by."""

from baraka.core.language import Text
from baraka.core.refusal import RuleViolation
from baraka.systems.epsilon.actions.move import Move
from baraka.systems.epsilon.attack.resolve import down_obstacle
from baraka.systems.epsilon.fight.scene import Scene


class Wait(Move):
    type = "wait"
    label = Text("Wait", "Attente")
    told = Text("{actor} waits.", "{actor} attend.")

    def obstacle(self, scene: Scene) -> RuleViolation | None:
        return down_obstacle(scene.combatants[self.seat])
