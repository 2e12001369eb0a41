"""Full defence (p. 198)."""

from baraka.core.dice import Dice
from baraka.core.language import Text
from baraka.core.model import replace
from baraka.systems.eclipse_phase.actions.move import Move
from baraka.systems.eclipse_phase.fight.scene import Scene


class Dodge(Move):
    type = "dodge"
    label = Text("Full defence", "Défense totale")
    sentence = Text("{actor} goes on full defence.", "{actor} passe en défense totale.")
    goes_first = True

    def play(self, scene: Scene, dice: Dice) -> None:
        """Puts the actor on full defence until its next turn starts (p. 198)."""
        scene.combatants[self.seat] = replace(scene.combatants[self.seat], full_defense=True)
        super().play(scene, dice)
