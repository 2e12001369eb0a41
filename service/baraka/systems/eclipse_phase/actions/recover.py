"""Standing up, and getting a disabled weapon back."""

from baraka.core.dice import Dice
from baraka.core.language import Text
from baraka.core.model import replace
from baraka.systems.eclipse_phase.actions.move import Move
from baraka.systems.eclipse_phase.fight.scene import Scene


class Recover(Move):
    type = "recover"
    label = Text("Recover", "Se ressaisir")
    sentence = Text("{actor} recovers.", "{actor} se ressaisit.")
    fields = ("weapon_id", "stand_up", "take_cover")

    def play(self, scene: Scene, dice: Dice) -> None:
        recover(scene, self.seat, dice)


def recover(scene: Scene, seat: int, dice: Dice) -> None:
    actor = scene.combatants[seat]
    weapon = actor.weapon and replace(actor.weapon, disabled=False)
    scene.combatants[seat] = replace(actor, weapon=weapon, prone=False)
    scene.add_event(seat, Recover.type, dice)
