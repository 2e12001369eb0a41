"""Taking a whole turn to aim (p. 193)."""

from baraka.core.dice import Dice
from baraka.core.language import Text
from baraka.core.refusal import RuleViolation
from baraka.core.rounds import TARGET_DOWN
from baraka.systems.eclipse_phase.actions.fields import QUICK
from baraka.systems.eclipse_phase.actions.move import Move
from baraka.systems.eclipse_phase.combatant import Condition
from baraka.systems.eclipse_phase.conditions.lifecycle import given
from baraka.systems.eclipse_phase.fight.scene import Scene


class Aim(Move):
    type = "aim"
    label = Text("Aim", "Viser")
    told = Text("{actor} takes aim at {target}.", "{actor} met {target} en joue.")
    fields = ("target", *QUICK)
    keeps_aim = True

    def obstacle(self, scene: Scene) -> RuleViolation | None:
        fallen = any(not scene.seen(target).standing for target in self.targets)
        return super().obstacle(scene) or (TARGET_DOWN.at("/target") if fallen else None)

    def play(self, scene: Scene, dice: Dice) -> None:
        aiming = Condition(code="aiming", other=self.action.target)
        scene.combatants[self.seat] = given(scene.combatants[self.seat], aiming)
        super().play(scene, dice)
