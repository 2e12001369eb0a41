"""A fight while it is played: the facts of a `Fight`, by seat, and what has just happened."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from baraka.core.dice import Dice
from baraka.core.model import replace
from baraka.core.roster import Roster
from baraka.core.targets import Tactic, Targets
from baraka.systems.eclipse_phase.attack.declaration import Declaration
from baraka.systems.eclipse_phase.attack.plan import Plan, lacks_fray, plan
from baraka.systems.eclipse_phase.attack.resolve import Report
from baraka.systems.eclipse_phase.conditions import lifecycle
from baraka.systems.eclipse_phase.conditions.round_end import round_end
from baraka.systems.eclipse_phase.fight.events import Event, QuickActions
from baraka.systems.eclipse_phase.fight.initiative import is_free_round, roll_initiative
from baraka.systems.eclipse_phase.fight.order import Order
from baraka.systems.eclipse_phase.fight.state import Before, Lapsed
from baraka.systems.eclipse_phase.injury.wounds import bleeds
from baraka.systems.eclipse_phase.options import Options
from baraka.systems.eclipse_phase.sheet.combatant import Combatant

_TURN_WORK = 8


class Scene:
    order: Order

    def __init__(
        self,
        combatants: Sequence[Combatant],
        roster: Roster,
        options: Options,
        dice: Dice,
        tactic: Tactic | None = None,
    ) -> None:
        self.combatants = lifecycle.with_holds_released(combatants)
        self.roster, self.options = roster, options
        self.targets = Targets(roster, combatants, tactic)
        self.round = 0
        self.dice = self._fight_dice = dice
        # Those whom a shared rank has changed, as they were when it opened.
        self.before: dict[int, Before] = {}
        # What the opening of this rank ended, in case someone goes first after all.
        self.lapsed: dict[int, Lapsed] = {}
        self.delayed: list[int] = []
        # Those whose delayed action has had its last call in this phase.
        self.called: list[int] = []
        # The client picks each action as it comes, so it may attack the fallen on purpose.
        self.is_fight = False
        # The one whose move is being played.
        self.acting: int | None = None
        # The move at hand is not one of the present rank's turns, so nothing is kept from it.
        self.out_of_turn = False
        self.events: list[Event] = []

    def enter_round(self, number: int) -> None:
        self.round, self.dice = number, self._fight_dice.under(f"round-{number}")

    def open_round(self, number: int) -> None:
        self.enter_round(number)
        rolled = roll_initiative(self.combatants, self.options.rules, self.dice)
        self.combatants = list(map(lifecycle.at_round_start, self.combatants))
        self.delayed = [seat for seat in self.delayed if seat in rolled]
        self.order = Order(rolled, self.combatants, self.options.rules)
        self.move_on()

    def end_turn(self, seat: int, *, keeps_aim: bool = False) -> None:
        if not keeps_aim and self.combatants[seat].conditions and seat in self.order.rolled:
            self.combatants[seat] = lifecycle.after("turn_end", self.combatants[seat])
        self.order.actors.remove(seat)
        self.acting = None
        if not self.order.actors:
            self.move_on(last=seat)

    def move_on(self, last: int | None = None) -> None:
        """Opens the next rank, of this phase or a later one, or else closes the round."""
        order = self.order
        if self.before or self.lapsed:
            for seat in self.before:
                self.targets.update(seat, self.combatants[seat])
            self.before, self.lapsed = {}, {}
        if not order.waiting:
            if self.delayed and order.phase and self._call_a_delayed_action(last):
                return
            if not self._next_phase():
                order.rank = []
                self._close_round()
                return
        order.open_rank()
        self.dice.work.spend(_TURN_WORK * len(order.rank))
        for seat in order.rank:
            actor = self.combatants[seat]
            lasting = actor.full_defense or actor.conditions or self.delayed
            if lasting and self.can_take_turn(seat):
                self._start_turn(seat)
            elif seat in self.delayed:
                self.delayed.remove(seat)

    def can_take_turn(self, seat: int) -> bool:
        placed = seat in self.order.rolled and self.combatants[seat].speed >= self.order.phase
        before = self.before.get(seat)
        return placed and (before or self.combatants[seat]).status == "active"

    def look_from(self, seat: int) -> None:
        """A delayed action or a suppression shot sees the fight as it is."""
        self.out_of_turn = seat not in self.order.actors

    def yet_to_act(self, combatant: Combatant) -> bool:
        """Whether it has had no turn in this round. Between two rounds, nobody has."""
        order, seat = self.order, self.roster.seats[combatant.id or ""]
        if not order.actors or seat not in order.rolled:
            return True
        if seat == self.acting or (order.phase > 1 and combatant.speed > 1):
            return False
        return seat in order.actors or seat in order.waiting or seat in self.delayed

    def seen(self, seat: int) -> Combatant:
        """Those who share a rank see who is down, and their own wounds, as before any acted."""
        if seat not in self.before or self.out_of_turn:
            return self.combatants[seat]
        now, before = self.combatants[seat], self.before[seat]
        wounds = before.wounds if seat in self.order.rank else now.wounds
        return replace(now, status=before.status, wounds=wounds, damage_taken=before.damage_taken)

    def take_blow(
        self, seat: int, seen: Combatant, was: Combatant, now: Combatant, by: int
    ) -> Combatant:
        """Gives the victim as its attacker sees it afterwards."""
        self.affect(seat, now, by)
        if seen is was and not self.before:
            return now
        return self.seen_after_own_blow(seat, seen, was, now)

    def seen_after_own_blow(
        self, seat: int, seen: Combatant, was: Combatant, now: Combatant
    ) -> Combatant:
        """An actor always sees what its own attack did, whoever shares its rank."""
        dealt, left = now.damage_taken - was.damage_taken, seen.health_left
        felled = (was.standing and not now.standing) or (left is not None and dealt >= left)
        wounds = seen.wounds if seat in self.order.rank else now.wounds
        if felled or self.out_of_turn or (seen.status, wounds) == (now.status, now.wounds):
            return now
        return replace(now, status=seen.status, wounds=wounds)

    def plan(
        self,
        attacker: Combatant,
        defender: Combatant,
        others: Sequence[Combatant],
        declared: Declaration,
    ) -> Plan:
        return plan(attacker, defender, others, declared, self.options)

    def affect(self, seat: int, after: Combatant, by: int | None) -> None:
        """Hurts or heals. Only what one of a shared rank does to another is kept from the rest."""
        was, rank = self.combatants[seat], self.order.rank
        self.combatants[seat] = after
        if len(rank) > 1 and by != seat and by in rank:
            self.before.setdefault(seat, Before.of(was))
        else:
            before = self.before.pop(seat, None)
            if before and by != seat and (still_up := before.still_up_after(was, after)):
                self.before[seat] = still_up
            self.targets.update(seat, self.seen(seat) if before else after)
        if after.wounds != was.wounds:
            self.order.reckon(seat, after)
        if after.status != was.status or after.conditions is not was.conditions:
            self._let_go(seat, was)

    def _let_go(self, seat: int, was: Combatant) -> None:
        """Ends what a fall or a stun ends, and any hold that a fallen holder has just taken."""
        everyone, now = self.combatants, self.combatants[seat]
        disabled = lifecycle.is_disabled(now) and not lifecycle.is_disabled(was)
        if disabled or any(lifecycle.is_disabled(everyone[each]) for each in self.holders_of(now)):
            everyone[:] = lifecycle.with_holds_released(everyone)

    def holders_of(self, captive: Combatant) -> list[int]:
        """The seats of those in this fight who hold it."""
        seats = self.roster.seats
        holds = (each for each in captive.conditions if each.code == "restrained")
        return [seats[each.other] for each in holds if each.other in seats]

    def let_go_first(self, seat: int) -> None:
        for displaced, lapsed in self.lapsed.items():
            self.combatants[displaced] = lapsed.restored(self.combatants[displaced])
            if lapsed.delay:
                self.delayed.append(displaced)
        self.order.put_first(seat, self.combatants[seat])
        self.move_on()

    @cached_property
    def without_fray(self) -> list[int]:
        return [seat for seat, each in enumerate(self.combatants) if lacks_fray(each)]

    def dice_of(self, seat: int) -> Dice:
        return self.dice.under(f"phase-{self.order.phase}/{self.roster.ids[seat]}")

    def tell(
        self,
        seat: int,
        type_: str,
        dice: Dice,
        target: int | None = None,
        skipped: str | None = None,
        **details: Any,
    ) -> None:
        ids = self.roster.ids
        event = Event(
            actor=ids[seat],
            type=type_,
            target=None if target is None else ids[target],
            skipped=skipped,
            prefix=dice.prefix,
            phase=self.order.phase,
            **details,
        )
        self.events.append(event)

    def tell_attack(self, seat: int, type_: str, dice: Dice, target: int, report: Report) -> None:
        self.tell(seat, type_, dice, target, report=report)

    def tell_drawn(self, first: int, seat: int, weapon_id: str) -> None:
        """`first` is the place of the first event of its turn."""
        self.events[first] = replace(self.events[first], quick=QuickActions(weapon_id=weapon_id))

    def _call_a_delayed_action(self, last: int | None) -> bool:
        """Each who delayed in this phase is called once before it closes (p. 189).

        One who has only just delayed, with nobody left to wait for, has made its choice.
        """
        due = [s for s in self.delayed if s not in self.called and self.can_take_turn(s)]
        if due in ([], [last]):
            return False
        self.delayed.remove(due[0])
        self.called.append(due[0])
        self.order.rank, self.order.actors = [due[0]], [due[0]]
        return True

    def _next_phase(self) -> bool:
        """False if the round has no further phase. Surprise ends with the first (pp. 204-205)."""
        self.called = []
        if self.order.phase == 1 and any(each.surprised for each in self.combatants):
            was_free = is_free_round(self.order.rolled, self.combatants, self.roster)
            self.combatants = [replace(each, surprised=False) for each in self.combatants]
            if was_free:
                return False
        return self.order.open_phase(self.combatants)

    def _start_turn(self, seat: int) -> None:
        """A delayed action that was not used is lost, and the aim that went with it."""
        was, delayed = self.combatants[seat], seat in self.delayed
        now = lifecycle.at_turn_start(was)
        if delayed:
            self.delayed.remove(seat)
            now = lifecycle.after("turn_end", now)
        self.combatants[seat] = now
        if (delayed or now is not was) and not self.order.begun:
            self.lapsed[seat] = Lapsed.between(was, now, delay=delayed)

    def _close_round(self) -> None:
        for seat, combatant in enumerate(self.combatants):
            if combatant.conditions or bleeds(combatant):
                dice = self.dice.under(f"end/{self.roster.ids[seat]}")
                for type_, details, after in round_end(self.combatants[seat], self.options, dice):
                    self.affect(seat, after, None)
                    if type_:
                        self.tell(seat, type_, dice, **details)
