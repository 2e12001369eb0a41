"""The game master's own actions: damage and healing, on anyone, at any moment."""

from dataclasses import fields as fields_of
from typing import cast

from baraka.core.dice import Dice
from baraka.core.language import Text
from baraka.core.refusal import Reason, RuleViolation
from baraka.core.roster import Roster
from baraka.systems.eclipse_phase.actions.fields import ActionFields, FightFields, Offer
from baraka.systems.eclipse_phase.actions.move import Move, Offers
from baraka.systems.eclipse_phase.fight.scene import Scene
from baraka.systems.eclipse_phase.injury.harm import Blow
from baraka.systems.eclipse_phase.injury.hazards import Hazard, blow_from, mend, suffer_hazard
from baraka.systems.eclipse_phase.options import Ruleset
from baraka.systems.eclipse_phase.sheet.combatant import Combatant

_HOW_MUCH = Reason(
    "missing_field",
    "Say how much, in `damage`: a number, or dice such as `1d10`.",
    "Dites combien, dans `damage` : un nombre, ou des dés comme `1d10`.",
)


class Ruling(Move):
    """It needs no `actor`. Its event then has the target as its actor."""

    takes_turn = False

    @classmethod
    def targets_of(cls, action: ActionFields, seat: int, roster: Roster) -> tuple[int, ...]:
        return (roster.target(None, action.target, "/target"),)

    @classmethod
    def offers(cls, actor: Combatant, rules: Ruleset) -> Offers:
        yield Offer(type=cls.type, damage="1d10"), cls.label, cls.fields[1:]

    @property
    def ruled(self) -> FightFields:
        return cast(FightFields, self.action)

    def obstacle(self, scene: Scene) -> RuleViolation | None:
        return None


class Damage(Ruling):
    type = "damage"
    label = Text("Deal damage", "Infliger des dégâts")
    told = Text("{target} is struck.", "{target} encaisse un coup.")
    fields = ("target", "damage", *(field.name for field in fields_of(Hazard)))

    def check(self, actor: Combatant, scene: Scene) -> None:
        self.blow_against(actor)

    def blow_against(self, victim: Combatant) -> Blow:
        if self.ruled.damage is None:
            raise _HOW_MUCH.at("/damage")
        return blow_from(self.ruled, self.ruled.damage, victim)

    def play(self, scene: Scene, dice: Dice) -> None:
        (target,) = self.targets
        victim = scene.combatants[target]
        harm, victim = suffer_hazard(
            victim, self.blow_against(victim), scene.options, dice, scene.yet_to_act
        )
        scene.affect(target, victim, None)
        scene.tell(self.seat, self.type, dice, target, harm=harm)


class Heal(Ruling):
    type = "heal"
    label = Text("Heal", "Soigner")
    told = Text("{target} is healed.", "{target} reçoit des soins.")
    fields = ("target", "damage", "wounds")

    def check(self, actor: Combatant, scene: Scene) -> None:
        if self.ruled.damage is None and not self.ruled.wounds:
            raise _HOW_MUCH.at("/damage")

    def play(self, scene: Scene, dice: Dice) -> None:
        (target,) = self.targets
        patient, ruled = scene.combatants[target], self.ruled
        healing, patient = mend(patient, ruled.damage, ruled.wounds, dice.by(patient.id))
        scene.affect(target, patient, None)
        scene.tell(self.seat, self.type, dice, target, healing=healing)
