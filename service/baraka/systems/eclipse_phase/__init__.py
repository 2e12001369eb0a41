"""Eclipse Phase, first edition, by Posthuman Studios. Rules and rulings: docs/eclipse-phase.md."""

from baraka.core.fights import Fights
from baraka.core.system import Action, Simulation, System
from baraka.systems.eclipse_phase import examples
from baraka.systems.eclipse_phase.actions import FightAction
from baraka.systems.eclipse_phase.actions.fields import Offer
from baraka.systems.eclipse_phase.attack import single
from baraka.systems.eclipse_phase.attack.single import Attack, AttackResult, Burst
from baraka.systems.eclipse_phase.checks.d100 import Check
from baraka.systems.eclipse_phase.checks.skill_test import Test, TestOdds, make_test, odds_of_test
from baraka.systems.eclipse_phase.fight import choices, step, view
from baraka.systems.eclipse_phase.fight.events import Event
from baraka.systems.eclipse_phase.fight.initiative import Initiative, InitiativeResult, initiative
from baraka.systems.eclipse_phase.fight.round import Round, RoundResult, play_round
from baraka.systems.eclipse_phase.fight.simulation import Simulate, encounter
from baraka.systems.eclipse_phase.fight.state import Fight
from baraka.systems.eclipse_phase.injury import hazards
from baraka.systems.eclipse_phase.odds import action
from baraka.systems.eclipse_phase.odds.calculator import AttackOdds
from baraka.systems.eclipse_phase.options import Options
from baraka.systems.eclipse_phase.sheet.combatant import Combatant
from baraka.systems.eclipse_phase.sheet.spellings import SPELLINGS
from baraka.systems.eclipse_phase.words import summary
from baraka.systems.eclipse_phase.words.rulebook import RULES

SYSTEM = System(
    id="eclipse-phase",
    description="The first edition of Posthuman Studios' d100 game. Unofficial: mechanics only.",
    options=Options,
    rulebook=RULES,
    spellings=SPELLINGS,
    actions=(
        Action(
            name="test",
            title="Make a d100 test",
            description="Roll at or under the skill, alone or against another test.",
            request=Test,
            result=Check,
            resolve=make_test,
            summarize=summary.of_test,
            example=examples.TEST,
            odds=odds_of_test,
            odds_result=TestOdds,
            summarize_odds=summary.of_test_odds,
        ),
        Action(
            name="initiative",
            title="Open a round",
            description="The order of action, and who acts in each Speed phase.",
            request=Initiative,
            result=InitiativeResult,
            resolve=initiative,
            summarize=summary.of_initiative,
            example=examples.INITIATIVE,
        ),
        Action(
            name="attack",
            title="Resolve an attack",
            description="One blow or shot: the opposed test, damage, armour and wounds.",
            request=Attack,
            result=AttackResult,
            resolve=single.attack,
            summarize=summary.of_attack,
            example=examples.ATTACK,
            odds=single.attack_odds,
            odds_result=AttackOdds,
        ),
        Action(
            name="dodge",
            title="Resolve an attack on full defence",
            description="The defender has +30, and comes back with `full_defense`.",
            request=Attack,
            result=AttackResult,
            resolve=single.dodge,
            summarize=summary.of_attack,
            example=examples.ATTACK,
            odds=single.dodge_odds,
            odds_result=AttackOdds,
        ),
        Action(
            name="burst",
            title="Resolve a burst or full auto",
            description="One attack roll that spends 3 or 10 rounds, for damage or accuracy.",
            request=Burst,
            result=AttackResult,
            resolve=single.attack,
            summarize=summary.of_attack,
            example=examples.BURST,
            odds=single.attack_odds,
            odds_result=AttackOdds,
        ),
        Action(
            name="round",
            title="Play a whole round",
            description="Initiative, then every declared action of every phase.",
            request=Round,
            result=RoundResult,
            resolve=play_round,
            summarize=summary.of_round,
            example=examples.ROUND,
        ),
        Action(
            name="damage",
            title="Deal damage with no attack",
            description="A fall, a fire or a mine: armour, wounds and their tests.",
            request=hazards.Damage,
            result=hazards.DamageResult,
            resolve=hazards.damage,
            summarize=summary.of_damage,
            example=examples.DAMAGE,
        ),
        Action(
            name="heal",
            title="Heal damage and wounds",
            description="One who lives is active again once its damage is under its durability.",
            request=hazards.Heal,
            result=hazards.HealResult,
            resolve=hazards.heal,
            summarize=summary.of_heal,
            example=examples.HEAL,
        ),
    ),
    simulation=Simulation(request=Simulate, encounter=encounter, example=examples.SIMULATE),
    fights=Fights(
        opening=Initiative,
        fight=Fight,
        combatant=Combatant,
        action=FightAction,
        offer=Offer,
        event=Event,
        odds_result=AttackOdds,
        example=examples.INITIATIVE,
        begin=step.begin,
        step=step.step,
        next_round=step.next_round,
        edit=step.edit,
        odds=action.odds,
        choices=choices.choices,
        lines=summary.lines,
        order_line=summary.of_order,
        sights=view.sights,
        signs=view.signs,
        redacted=view.redacted,
        masked=view.masked,
        told=summary.TOLD,
    ),
)
