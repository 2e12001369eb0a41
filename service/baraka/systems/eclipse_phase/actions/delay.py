"""Keeping one's action for later (p. 189)."""

from collections.abc import Iterator

from baraka.core.dice import Dice
from baraka.core.fight.move import Offer, not_your_turn
from baraka.core.language import Text
from baraka.systems.eclipse_phase.actions.fields import ActionFields
from baraka.systems.eclipse_phase.actions.move import Move
from baraka.systems.eclipse_phase.fight.scene import DELAY, Scene


class Delay(Move):
    type = DELAY
    label = Text("Delay", "Retarder son action")
    sentence = Text("{actor} holds their action.", "{actor} retarde son action.")
    in_rounds = False
    keeps_aim = True

    @classmethod
    def offers(cls, seat: int, scene: Scene) -> Iterator[Offer]:
        if seat in scene.actors:
            yield from super().offers(seat, scene)

    @classmethod
    def require_turn(cls, action: ActionFields, seat: int, scene: Scene) -> None:
        """An action that is already delayed cannot be delayed again out of turn."""
        if seat not in scene.actors:
            raise not_your_turn(seat, scene)

    def play(self, scene: Scene, dice: Dice) -> None:
        """Keeps the actor's action, so that it may act out of turn later (p. 189)."""
        scene.delayed.append(self.seat)
        super().play(scene, dice)
