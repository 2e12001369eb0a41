"""A fight while it is played: the facts of a `Fight`, by seat, and what has just happened."""

from collections.abc import Sequence
from typing import Annotated

from baraka.core.dice import Dice
from baraka.core.model import Inline, model
from baraka.core.roster import Roster
from baraka.core.rounds import BaseEvent
from baraka.core.targets import Tactic, Targets
from baraka.systems.epsilon.attack.resolve import Report
from baraka.systems.epsilon.fight.initiative import at_round_end, at_round_start, roll_order
from baraka.systems.epsilon.sheet.combatant import Combatant, Options


@model
class Event(BaseEvent):
    """One action. An attack that took place also has the fields of its result."""

    report: Annotated[Report | None, Inline()] = None


class Scene:
    def __init__(
        self,
        combatants: Sequence[Combatant],
        roster: Roster,
        options: Options,
        dice: Dice,
        tactic: Tactic | None = None,
    ) -> None:
        self.combatants, self.roster, self.options = list(combatants), roster, options
        self.targets = Targets(roster, combatants, tactic)
        self.round = 0
        self.order: list[int] = []
        # Those who have not acted this round. It is the turn of the first.
        self.waiting: list[int] = []
        self.events: list[Event] = []
        self.dice = self._fight_dice = dice

    def enter_round(self, number: int) -> None:
        self.round, self.dice = number, self._fight_dice.under(f"round-{number}")

    def open_round(self, number: int) -> None:
        self.enter_round(number)
        self.order = roll_order(self.combatants, self.roster, self.dice)
        self.waiting = self.order.copy()
        self.combatants = list(map(at_round_start, self.combatants))

    def end_turn(self, seat: int) -> None:
        """The round closes after its last turn."""
        self.waiting.remove(seat)
        if not self.waiting:
            self.combatants = list(map(at_round_end, self.combatants))

    def put(self, seat: int, combatant: Combatant) -> None:
        if combatant.hp != self.combatants[seat].hp:
            self.targets.update(seat, combatant)
        self.combatants[seat] = combatant

    def dice_of(self, seat: int) -> Dice:
        return self.dice.under(self.roster.ids[seat])

    def tell_attack(self, seat: int, type_: str, target: int, report: Report) -> None:
        self.tell(seat, type_, target, report=report)

    def tell(
        self,
        seat: int,
        type_: str,
        target: int | None = None,
        skipped: str | None = None,
        report: Report | None = None,
    ) -> None:
        ids = self.roster.ids
        second = "second/" if report and report.strikes[0].weapon == "second_weapon" else ""
        event = Event(
            actor=ids[seat],
            type=type_,
            target=None if target is None else ids[target],
            skipped=skipped,
            prefix=f"{self.dice.prefix}{ids[seat]}/{second}",
            report=report,
        )
        self.events.append(event)
