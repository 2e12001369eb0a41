"""Resolves the strike of one weapon against one defence."""

from typing import Annotated

from baraka.core.dice import Dice, Faces
from baraka.core.model import model
from baraka.core.terms import Term, Terms, terms, total
from baraka.systems.epsilon.attack.hands import Hand
from baraka.systems.epsilon.attack.table import attack_band, defense_band, hits
from baraka.systems.epsilon.options import Options
from baraka.systems.epsilon.sheet.combatant import Combatant, QueuedDefense, Weapon

TWO_WEAPONS_PENALTY = -2
_STRIKE_WORK = 12


@model
class Total:
    """An attack or a defence."""

    total: Annotated[int, "The sum of the terms."]
    band: Annotated[str, "Where that falls in the result table."]
    baraka: Annotated[bool, "The dice were a double 6."]
    terms: Annotated[tuple[Term, ...], "The dice and all that was added to them."]


@model
class Strike:
    """What one weapon did."""

    weapon: Annotated[str, "Which one: `weapon` or `second_weapon`."]
    burst: Annotated[bool, "It fired a burst."]
    attack: Annotated[Total, "The attack."]
    defense: Annotated[Total, "The defence against it."]
    hit: Annotated[bool, "The attack's band was the higher."]
    impacts: Annotated[int, "How many rounds or blows landed. 0 on a miss."]
    damage: Annotated[int, "The damage dealt."]
    damage_terms: Annotated[
        tuple[Term, ...], "The first impact (`damage`), the others (`impacts`), and `baraka`."
    ]


def is_baraka(faces: Faces) -> bool:
    return faces == (6, 6)


def attack_bonus(attacker: Combatant, weapon: Weapon, modifier: int, *, paired: bool) -> Terms:
    return terms(
        skill=attacker.skill_with(weapon) if weapon.suited else 0,
        characteristic=attacker.characteristic_with(weapon) if weapon.suited else 0,
        bonus=weapon.bonus,
        second_weapon=TWO_WEAPONS_PENALTY if paired else 0,
        attack_modifier=modifier,
    )


def defense_bonus(defender: Combatant, modifier: int) -> Terms:
    return terms(
        reaction=defender.reaction,
        dodging=defender.reaction if defender.dodging else 0,
        armor=defender.armor,
        defense_modifier=modifier,
    )


def impacts_landed(hand: Hand, die: int) -> int:
    return min(die, hand.rounds_fired)


def damage_dealt(impacts: int, rolled: int) -> int:
    return impacts * rolled if rolled > 0 else 0


def baraka_damage(options: Options, impacts: int, die: int) -> int:
    return die * impacts if options.baraka_per_impact else die


def strike(
    hand: Hand,
    to_attack: Terms,
    to_defend: Terms,
    queued: QueuedDefense | None,
    options: Options,
    dice: Dice,
    defender_dice: Dice,
) -> Strike:
    dice.work.spend(_STRIKE_WORK)
    attack_dice = dice.roll("attack", 2, 6)
    attack_terms = (Term("dice", sum(attack_dice)), *to_attack)
    attack, baraka = total(attack_terms), is_baraka(attack_dice)

    defense_dice = _defense_dice(queued, defender_dice)
    defense_terms: Terms = (Term("dice", sum(defense_dice)), *to_defend)
    if lucky := is_baraka(defense_dice):
        defense_terms += (Term("baraka", defender_dice.die("defense.baraka", 6)),)
    defense = total(defense_terms)

    row, column = attack_band(attack, options), defense_band(defense)
    hit = hits(row, column)
    impacts, damage_terms = _damage(hand, baraka, options, dice) if hit else (0, ())
    return Strike(
        weapon=hand.field,
        burst=hand.burst,
        attack=Total(total=attack, band=row.band, baraka=baraka, terms=attack_terms),
        defense=Total(total=defense, band=column.band, baraka=lucky, terms=defense_terms),
        hit=hit,
        impacts=impacts,
        damage=total(damage_terms) if hit else 0,
        damage_terms=damage_terms,
    )


def _defense_dice(queued: QueuedDefense | None, dice: Dice) -> Faces:
    if queued is None:
        return dice.roll("defense", 2, 6)
    dice.note("defense", 6, queued.faces, "queue")
    return queued.faces


def _damage(hand: Hand, baraka: bool, options: Options, dice: Dice) -> tuple[int, Terms]:
    impacts = impacts_landed(hand, dice.die("impacts", 6)) if hand.burst else 1
    rolled = hand.weapon.damage.roll(dice, "damage")
    return impacts, terms(
        damage=damage_dealt(1, rolled),
        impacts=damage_dealt(impacts - 1, rolled),
        baraka=baraka_damage(options, impacts, dice.die("damage.baraka", 6)) if baraka else 0,
    )
