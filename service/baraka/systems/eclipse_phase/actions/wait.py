"""Letting a turn go by."""

from baraka.core.fight import move
from baraka.core.refusal import RuleViolation
from baraka.systems.eclipse_phase.actions.move import Move
from baraka.systems.eclipse_phase.attack import obstacles
from baraka.systems.eclipse_phase.fight.scene import Scene


class Wait(Move):
    type, label, sentence = move.Wait.type, move.Wait.label, move.Wait.sentence

    def obstacle(self, scene: Scene) -> RuleViolation | None:
        """Anyone standing may wait, but a quick action needs more than that."""
        return super().obstacle(scene) if self.is_quick else obstacles.down(scene.seen(self.seat))
