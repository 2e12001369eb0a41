"""The game master's own actions: damage and healing, on anyone, at any moment."""

from collections.abc import Iterator
from dataclasses import fields as fields_of
from typing import cast

from baraka.core.dice import Dice
from baraka.core.dice.notation import parse
from baraka.core.fight.move import Offer
from baraka.core.fight.roster import Roster
from baraka.core.language import Text
from baraka.core.refusal import Reason, RuleViolation
from baraka.systems.eclipse_phase.actions.fields import ActionFields, FightFields, OfferedAction
from baraka.systems.eclipse_phase.actions.move import Move
from baraka.systems.eclipse_phase.fight.scene import Scene
from baraka.systems.eclipse_phase.injury.harm import Blow
from baraka.systems.eclipse_phase.injury.hazards import Hazard, blow_from, suffer_hazard
from baraka.systems.eclipse_phase.injury.healing import apply_healing
from baraka.systems.eclipse_phase.odds.action import odds_of_blow
from baraka.systems.eclipse_phase.odds.calculator import AttackOdds
from baraka.systems.eclipse_phase.sheet.combatant import Combatant

_HOW_MUCH = Reason(
    "missing_field",
    "Say how much, in `damage`: a number, or dice such as `1d10`.",
    "Dites combien, dans `damage` : un nombre, ou des dés comme `1d10`.",
)


class GameMasterMove(Move):
    """A move that needs no `actor`. Without one, its event has the target as its actor."""

    takes_turn = False
    in_rounds = False

    @classmethod
    def targets_of(cls, action: ActionFields, seat: int, roster: Roster) -> tuple[int, ...]:
        return (roster.target(None, action.target, "/target"),)

    @classmethod
    def seat_of(cls, action: ActionFields, roster: Roster) -> int:
        if action.actor is None:
            return roster.target(None, action.target, "/target")
        return super().seat_of(action, roster)

    @classmethod
    def offers_out_of_turn(cls, scene: Scene) -> Iterator[tuple[int, Offer]]:
        yield (
            0,
            Offer(OfferedAction(type=cls.type, damage=parse("1d10")), cls.label, cls.fields[1:]),
        )

    @property
    def sent(self) -> FightFields:
        return cast(FightFields, self.action)

    def obstacle(self, scene: Scene) -> RuleViolation | None:
        return None


class Damage(GameMasterMove):
    type = "damage"
    label = Text("Deal damage", "Infliger des dégâts")
    sentence = Text("{target} is struck.", "{target} encaisse un coup.")
    fields = ("target", "damage", *(field.name for field in fields_of(Hazard)))

    def check_actor(self, actor: Combatant, scene: Scene) -> None:
        self.blow_against(actor)

    def blow_against(self, victim: Combatant) -> Blow:
        if self.sent.damage is None:
            raise _HOW_MUCH.at("/damage")
        return blow_from(self.sent, self.sent.damage, victim)

    def odds(self, scene: Scene) -> AttackOdds:
        victim = scene.combatants[self.targets[0]]
        return odds_of_blow(self.blow_against(victim), victim, scene)

    def play(self, scene: Scene, dice: Dice) -> None:
        (target,) = self.targets
        victim = scene.combatants[target]
        harm, victim = suffer_hazard(
            victim, self.blow_against(victim), scene.options, dice, scene.yet_to_act
        )
        scene.affect(target, victim, None)
        scene.add_event(self.seat, self.type, dice, target, harm=harm)


class Heal(GameMasterMove):
    type = "heal"
    label = Text("Heal", "Soigner")
    sentence = Text("{target} is healed.", "{target} reçoit des soins.")
    fields = ("target", "damage", "wounds")

    def check_actor(self, actor: Combatant, scene: Scene) -> None:
        if self.sent.damage is None and not self.sent.wounds:
            raise _HOW_MUCH.at("/damage")

    def play(self, scene: Scene, dice: Dice) -> None:
        (target,) = self.targets
        patient, sent = scene.combatants[target], self.sent
        healing, patient = apply_healing(patient, sent.damage, sent.wounds, dice.by(patient.id))
        scene.affect(target, patient, None)
        scene.add_event(self.seat, self.type, dice, target, healing=healing)
