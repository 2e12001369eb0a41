"""Spending Moxie to act first in a phase (p. 188)."""

from collections.abc import Iterator

from baraka.core.dice import Dice
from baraka.core.fight.move import Offer
from baraka.core.language import Text
from baraka.core.model import replace
from baraka.core.refusal import Reason, RuleViolation
from baraka.systems.eclipse_phase.actions.move import Move
from baraka.systems.eclipse_phase.attack import obstacles
from baraka.systems.eclipse_phase.fight.scene import Scene

_TOO_LATE = Reason(
    "too_late",
    "Going first is for the start of a phase in which one has a turn, before anyone acts.",
    "On passe en premier au début d'une phase où l'on a un tour, avant que quiconque agisse.",
)
_ALREADY_FIRST = Reason(
    "already_first",
    "It has already gone first, or rolled a double, and would gain nothing. Keep the Moxie.",
    "Il passe déjà en premier, ou a fait un double, et n'y gagnerait rien. Gardez le Moxie.",
)


class GoFirst(Move):
    type = "go_first"
    label = Text("Go first (1 Moxie)", "Passer en premier (1 Moxie)")
    sentence = Text("{actor} goes first.", "{actor} passe en premier.")
    fields = ()
    takes_turn = False
    in_rounds = False

    @classmethod
    def offers_out_of_turn(cls, scene: Scene) -> Iterator[tuple[int, Offer]]:
        for seat in () if scene.order.begun else scene.order.actors + scene.order.waiting:
            yield from ((seat, offer) for offer in cls.offers(seat, scene))

    def obstacle(self, scene: Scene) -> RuleViolation | None:
        order, seat = scene.order, self.seat
        if order.begun or not (seat in order.actors or seat in order.waiting):
            return _TOO_LATE.at("/type")
        if seat in order.went_first or order.rolled[seat].critical:
            return _ALREADY_FIRST.at("/type")
        actor = scene.seen(seat)
        no_moxie = obstacles.NO_MOXIE.at("/attacker/moxie") if actor.moxie == 0 else None
        return obstacles.unable(actor, self.type) or no_moxie

    def play(self, scene: Scene, dice: Dice) -> None:
        """Spends 1 Moxie to put the actor first in this phase (p. 188)."""
        actor = scene.combatants[self.seat]
        if actor.moxie is not None:
            scene.combatants[self.seat] = replace(actor, moxie=actor.moxie - 1)
        super().play(scene, dice)
        scene.let_go_first(self.seat)
