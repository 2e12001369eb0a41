"""The exact chances of a whole action, for its target."""

from collections.abc import Sequence

from baraka.core.dice import Dice, Tray
from baraka.core.fights import NO_ODDS
from baraka.core.refusal import Reason
from baraka.core.work import Work
from baraka.systems.eclipse_phase.actions import FightAction
from baraka.systems.eclipse_phase.actions.attack import Attack
from baraka.systems.eclipse_phase.actions.auto import Auto
from baraka.systems.eclipse_phase.actions.game_master import Damage
from baraka.systems.eclipse_phase.actions.move import Move
from baraka.systems.eclipse_phase.actions.volley import Volley
from baraka.systems.eclipse_phase.attack.obstacles import attack_obstacle, unable
from baraka.systems.eclipse_phase.attack.plan import plan, prone_counts
from baraka.systems.eclipse_phase.attack.resolve import after_attacking
from baraka.systems.eclipse_phase.fight.saving import scene_of
from baraka.systems.eclipse_phase.fight.scene import Scene
from baraka.systems.eclipse_phase.fight.state import Fight
from baraka.systems.eclipse_phase.fight.step import accepted
from baraka.systems.eclipse_phase.odds.calculator import (
    AttackOdds,
    Path,
    Prospect,
    Reckoner,
    untouched,
)
from baraka.systems.eclipse_phase.odds.spread import paths_beside_others
from baraka.systems.eclipse_phase.sheet.combatant import Combatant
from baraka.systems.eclipse_phase.sheet.validation import with_drawn

_ENTANGLED = Reason(
    "no_odds",
    "What the first attack does to `{id}` would change the second. Ask for one attack at a time.",
    "Ce que la première attaque fait à `{id}` changerait la seconde. Demandez-les une à une.",
)


def odds(fight: Fight, action: FightAction, work: Work) -> AttackOdds:
    scene = scene_of(fight, Dice(Tray("", work)))
    with accepted(action, scene) as move:
        if isinstance(move, Damage):
            victim, reckoner = (
                scene.combatants[move.targets[0]],
                Reckoner(scene.options, work, "/damage"),
            )
            return reckoner.prospect(
                reckoner.paths_of_blow(move.blow_against(victim), victim)
            ).odds(victim)
        scene.combatants[move.seat] = move.readied(scene.combatants[move.seat])
        volley, target, twice = _attack_in(move, scene)
        others = move.others if isinstance(move, Attack) else ()
        reckoner = Reckoner(scene.options, work, "/attacker/weapon/damage")
        prospect = _prospect(volley, scene, move.seat, target, others, reckoner, twice=twice)
        return prospect.odds(scene.combatants[target])


def _attack_in(move: Move, scene: Scene) -> tuple[Volley, int, bool]:
    """The volley, its target, and whether both attacks are on that target."""
    actor = scene.combatants[move.seat]
    if isinstance(move, Attack):
        target, twice = move.targets[0], move.targets[1:] == move.targets[:1]
        for seat in (move.seat, *scene.holders_of(scene.combatants[target])) if twice else ():
            if seat in move.others:
                raise _ENTANGLED.at("/attacks", id=scene.roster.ids[seat])
        return move.volley, target, twice
    attacks = (
        isinstance(move, Auto)
        and not unable(scene.seen(move.seat))
        and not (actor.weapon and actor.weapon.disabled)
    )
    if not (attacks and isinstance(move, Auto) and (chosen := move.attack(scene))):
        raise NO_ODDS.at("/type")
    volley, weapon_id, enemy = chosen
    scene.combatants[move.seat] = with_drawn(actor, weapon_id)
    return volley, enemy, volley.second is not None


def _prospect(
    volley: Volley,
    scene: Scene,
    seat: int,
    target: int,
    others: Sequence[int],
    reckoner: Reckoner,
    *,
    twice: bool,
) -> Prospect:
    attacker, seen, defender = scene.seen(seat), scene.seen(target), scene.combatants[target]
    beside, finishing = list(map(scene.seen, others)), not seen.standing
    if attack_obstacle(attacker, volley.first, seen, beside, finishing=finishing):
        return untouched(defender)
    planned = plan(attacker, seen, beside, volley.first, scene.options)
    if not twice:
        return reckoner.prospect(reckoner.paths(planned, attacker, defender))
    standing = [each for each in beside if each.standing]
    if standing and not volley.first.weapon.blast:
        first = paths_beside_others(planned, scene, seat, target, others, reckoner)
    else:
        first = reckoner.paths(planned, attacker, defender)
    # One blast hits them all with the same dice, so their fates cannot be counted apart.
    unsure = volley.first.weapon.blast and all(each.durability is not None for each in standing)

    def second(path: Path, after: Combatant) -> Sequence[Path]:
        declared = volley.after(path.hit)
        shooter = after_attacking(attacker, defender, volley.first, mishap=path.mishap)
        now_seen = scene.seen_after_own_blow(target, seen, defender, after)
        if declared is None:
            return ()
        if attack_obstacle(shooter, declared, now_seen, finishing=finishing):
            if path.others_fell or attack_obstacle(shooter, declared, now_seen, standing):
                return ()
            if unsure:
                raise _ENTANGLED.at("/attacks", id=standing[0].id)
        return reckoner.paths(plan(shooter, now_seen, (), declared, scene.options), shooter, after)

    falls = volley.second is not None and prone_counts(volley.second.situation, scene.options)
    return reckoner.prospect_of_two(first, second, falls=falls)
