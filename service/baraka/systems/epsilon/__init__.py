"""Projet Epsilon, a French 2d6 game. Rules and rulings: docs/epsilon.md."""

from baraka.core.fights import Fights
from baraka.core.odds import Odds
from baraka.core.system import Action, Simulation, System
from baraka.systems.epsilon import examples
from baraka.systems.epsilon.actions import MOVES, FightAction
from baraka.systems.epsilon.actions.move import Offer
from baraka.systems.epsilon.attack.defense_rolls import (
    DefenseRolls,
    DefenseRollsResult,
    roll_defenses,
)
from baraka.systems.epsilon.attack.resolve import Attack, AttackResult, burst, dodge, single
from baraka.systems.epsilon.fight import choices, step, view
from baraka.systems.epsilon.fight.initiative import Initiative, InitiativeResult, initiative
from baraka.systems.epsilon.fight.round import Round, RoundResult, play_round
from baraka.systems.epsilon.fight.scene import Event
from baraka.systems.epsilon.fight.simulation import Simulate, encounter
from baraka.systems.epsilon.odds import calculator
from baraka.systems.epsilon.sheet.combatant import Combatant, Options
from baraka.systems.epsilon.words import summary
from baraka.systems.epsilon.words.rulebook import RULES

SYSTEM = System(
    id="epsilon",
    description="A French game of 2d6 and a result table that favours the defender.",
    options=Options,
    rulebook=RULES,
    actions=(
        Action(
            name="initiative",
            title="Open a round",
            description="Ambushers first, then the higher reaction, then 1d6 among those tied.",
            request=Initiative,
            result=InitiativeResult,
            resolve=initiative,
            summarize=summary.of_initiative,
            example=examples.INITIATIVE,
        ),
        Action(
            name="attack",
            title="Resolve an attack",
            description="One strike for each loaded weapon, each against its own defence.",
            request=Attack,
            result=AttackResult,
            resolve=single,
            summarize=summary.of_attack,
            example=examples.ATTACK,
            odds=calculator.attack_odds,
        ),
        Action(
            name="dodge",
            title="Resolve an attack on a dodger",
            description="The defender counts reaction twice, and comes back `dodging`.",
            request=Attack,
            result=AttackResult,
            resolve=dodge,
            summarize=summary.of_attack,
            example=examples.ATTACK,
            odds=calculator.dodge_odds,
        ),
        Action(
            name="burst",
            title="Resolve a burst",
            description="On a hit, 1d6 impacts multiply the damage.",
            request=Attack,
            result=AttackResult,
            resolve=burst,
            summarize=summary.of_attack,
            example=examples.BURST,
            odds=calculator.burst_odds,
        ),
        Action(
            name="defense-rolls",
            title="Roll defences in advance",
            description="Gives a `defense_queue`, which later defences use in order.",
            request=DefenseRolls,
            result=DefenseRollsResult,
            resolve=roll_defenses,
            summarize=summary.of_defense_rolls,
            example=examples.DEFENSE_ROLLS,
        ),
        Action(
            name="round",
            title="Play a whole round",
            description="Initiative, then every declared action: state in, state out.",
            request=Round,
            result=RoundResult,
            resolve=play_round,
            summarize=summary.of_round,
            example=examples.ROUND,
        ),
    ),
    simulation=Simulation(request=Simulate, encounter=encounter, example=examples.SIMULATE),
    fights=Fights(
        opening=Initiative,
        fight=step.Fight,
        combatant=Combatant,
        action=FightAction,
        offer=Offer,
        event=Event,
        odds_result=Odds,
        example=examples.INITIATIVE,
        begin=step.begin,
        step=step.step,
        next_round=step.next_round,
        edit=step.edit,
        odds=step.odds,
        choices=choices.choices,
        lines=summary.lines,
        order_line=summary.of_order,
        sights=view.sights,
        signs=view.signs,
        redacted=view.redacted,
        told={code: move.told for code, move in MOVES.items()},
    ),
)
