"""A single attack, outside any round: `/attack`, `/dodge` and `/burst`."""

from typing import Annotated

from baraka.core.dice import Dice
from baraka.core.model import model, replace
from baraka.systems.epsilon.attack.hands import (
    Hands,
    ammo_obstacle,
    chosen_hands,
    loaded,
)
from baraka.systems.epsilon.attack.resolve import (
    AttackResult,
    PlannedAttack,
    Situation,
    dodge_obstacle,
    down_obstacle,
    resolve,
)
from baraka.systems.epsilon.options import Options
from baraka.systems.epsilon.sheet.combatant import Combatant, as_sent


@model
class AttackRequest(Situation):
    attacker: Annotated[Combatant, "Who attacks. Needs a `weapon`."]
    defender: Annotated[Combatant, "Who is attacked."]
    hands: Annotated[Hands, "Which weapons strike."] = "both"


def attack(request: AttackRequest, options: Options, dice: Dice) -> AttackResult:
    return resolve(planned_from(request, burst=False), options, dice)


def dodge(request: AttackRequest, options: Options, dice: Dice) -> AttackResult:
    return attack(dodged(request), options, dice)


def burst(request: AttackRequest, options: Options, dice: Dice) -> AttackResult:
    return resolve(planned_from(request, burst=True), options, dice)


def dodged(request: AttackRequest) -> AttackRequest:
    return replace(request, defender=replace(request.defender, dodging=True))


def planned_from(request: AttackRequest, *, burst: bool) -> PlannedAttack:
    attacker = as_sent(request.attacker, "/attacker")
    if obstacle := down_obstacle(attacker) or dodge_obstacle(attacker):
        raise obstacle
    hands = chosen_hands(attacker, request.hands, burst=burst)
    if obstacle := ammo_obstacle(hands):
        raise obstacle
    hands = loaded(hands)
    return PlannedAttack(
        attacker, as_sent(request.defender, "/defender"), hands, request, len(hands) == 2
    )
