"""Whole fights of `auto` rounds."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from baraka.core.dice import Dice, Tray
from baraka.core.language import Text
from baraka.core.model import model, replace
from baraka.core.roster import Crowd, Roster, called
from baraka.core.simulation import (
    DEFAULT_FIGHTS,
    BaseTactics,
    Encounter,
    Fights,
    lined_up,
    muster,
    never_attacks,
    tactic_of,
)
from baraka.core.targets import Tactic
from baraka.core.terms import total
from baraka.core.verdict import Tally, few
from baraka.core.work import Work
from baraka.systems.epsilon.actions.auto import Auto
from baraka.systems.epsilon.actions.move import ActionFields, Move
from baraka.systems.epsilon.actions.reload import reloadable
from baraka.systems.epsilon.attack.hands import best_effort, held
from baraka.systems.epsilon.attack.resolve import Report, Situation
from baraka.systems.epsilon.attack.strike import attack_bonus, defense_bonus
from baraka.systems.epsilon.attack.table import attack_band, defense_band, hits
from baraka.systems.epsilon.fight.round import play_turns
from baraka.systems.epsilon.fight.scene import Scene
from baraka.systems.epsilon.sheet.combatant import Combatant, Options, as_sent

_WORST_ROLL, _MEAN_ROLL, _BEST_ROLL = 2, 7, 12
_MEAN_IMPACTS = 3.5
_QUEUE_IGNORED = Text(
    "The defences that {who} rolled in advance are not in these figures.",
    "Les défenses lancées d'avance par {who} ne comptent pas dans ces chiffres.",
)


@model
class Tactics(Situation, BaseTactics):
    """How everyone fights."""


@model
class Simulate:
    combatants: Annotated[
        tuple[Combatant, ...], Crowd, "Two sides or more, each with `id` and `hp`."
    ]
    fights: Fights = DEFAULT_FIGHTS
    tactics: Annotated[Tactics, "Whom to attack, and in what situation."] = Tactics()


def encounter(request: Simulate, options: Options) -> Encounter[Combatant]:
    listed, combatants = muster(request.combatants, as_sent, "hp")
    for seat, combatant in enumerate(combatants):
        if combatant.second_weapon is not None and combatant.weapon is None:
            raise never_attacks(seat, "weapon")
    tactics = request.tactics
    queued = [called(each) for each in combatants if each.defense_queue]
    # The same queued defences in every fight would bias them all.
    combatants = [replace(each, defense_queue=()) for each in lined_up(combatants, tactics)]
    roster, tactic = Roster(combatants), tactic_of(tactics, combatants, danger)
    situation = {field: getattr(tactics, field) for field in Auto.fields}
    start = Scene(combatants, roster, options, Dice(Tray("", Work(None))))
    moves = {
        seat: Auto(ActionFields(actor=id_, type=Auto.type, **situation), seat, start)
        for seat, id_ in enumerate(roster.ids)
    }
    return Encounter(
        roster=roster,
        combatants=combatants,
        listed=listed.ids,
        fights=request.fights,
        begin=lambda dice: _Bout(start, tactic, tactics, moves, dice),
        warnings={"defense_queue": _QUEUE_IGNORED.fill(who=few(queued))} if queued else {},
        spares={
            (seat, "second_weapon"): each.second_weapon.name or "second_weapon"
            for seat, each in enumerate(combatants)
            if each.second_weapon and [hand.second for hand in best_effort(each)] == [False]
        },
    )


def danger(combatant: Combatant) -> float:
    """For each weapon: its mean attack total, times its highest damage, times its impacts."""
    return sum(
        max(0, _MEAN_ROLL + total(attack_bonus(combatant, hand.weapon, 0, paired=False)))
        * max(0, hand.weapon.damage.highest)
        * (_MEAN_IMPACTS if hand.burst else 1)
        for hand in best_effort(combatant)
    )


class _Bout(Scene):
    def __init__(
        self,
        start: Scene,
        tactic: Tactic,
        situation: Situation,
        moves: Mapping[int, Move],
        dice: Dice,
    ) -> None:
        super().__init__(start.combatants, start.roster, start.options, dice, tactic)
        self._situation, self._moves = situation, moves

    def play_round(self, number: int, tally: Tally) -> bool:
        self.events.clear()
        self._tally, self._hit = tally, False
        self.open_round(number)
        play_turns(self, self._moves)
        for event in self.events:
            seat = self.roster.seats[event.actor]
            if event.type == "wait" and _is_dry(self.combatants[seat]):
                tally.ran_dry.add(seat)
        return self._hit or self._someone_can_be_hit()

    def tell_attack(self, seat: int, type_: str, target: int, report: Report) -> None:
        """Only what the verdict needs is kept."""
        if report.hit:
            self._hit = True
            self._tally.dealt[seat] += report.damage
            self._tally.taken[target] += report.damage
        if report.strikes[0].weapon == "second_weapon":
            self._tally.used.add((seat, "second_weapon"))

    def _someone_can_be_hit(self) -> bool:
        """By the best roll of a weapon that has or can get ammunition, against the worst."""
        sides, situation = self.roster.sides, self._situation
        standing = [
            (each, sides[seat]) for seat, each in enumerate(self.combatants) if each.standing
        ]
        softest_first = sorted(
            (total(defense_bonus(each, situation.defense_modifier)), side)
            for each, side in standing
        )
        for attacker, side in standing:
            defense = next((bonus for bonus, other in softest_first if other != side), None)
            if defense is None:
                return True
            for bonus in _attack_bonuses(attacker, situation):
                best = attack_band(_BEST_ROLL + bonus, self.options)
                if hits(best, defense_band(_WORST_ROLL + defense)):
                    return True
        return False


def _is_dry(combatant: Combatant) -> bool:
    return combatant.weapon is not None and not best_effort(combatant)


def _attack_bonuses(attacker: Combatant, situation: Situation) -> Sequence[int]:
    usable = [hand for hand in held(attacker) if hand.weapon.loaded] + reloadable(attacker)
    modifier = situation.attack_modifier
    return [total(attack_bonus(attacker, hand.weapon, modifier, paired=False)) for hand in usable]
