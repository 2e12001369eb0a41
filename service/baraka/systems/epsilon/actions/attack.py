"""An attack or a burst, with one weapon or both, on one target or two."""

from collections.abc import Iterator, Sequence

from baraka.core.language import Text, one_line
from baraka.core.refusal import Reason, RuleViolation
from baraka.core.roster import Roster
from baraka.core.rounds import TARGET_DOWN
from baraka.systems.epsilon.actions.move import ActionFields, Move, Offer
from baraka.systems.epsilon.attack.hands import (
    HANDS,
    Hand,
    ammo_obstacle,
    held,
    loaded,
    raised,
    roll_with,
)
from baraka.systems.epsilon.attack.resolve import Assault, resolve
from baraka.systems.epsilon.fight.scene import Scene
from baraka.systems.epsilon.sheet.combatant import Combatant

_NO_SECOND = Reason(
    "no_second_attack",
    "`second_target` needs both weapons, and must differ from `target`.",
    "`second_target` demande les deux armes, et doit différer de `target`.",
)
_WITH = Text("{action}: {weapon}", "{action} : {weapon}")
_SITUATION = ("attack_modifier", "defense_modifier", "defender_dodges")


class Attack(Move):
    type = "attack"
    label = Text("Attack", "Attaque")
    told = Text("{actor} attacks {target}.", "{actor} attaque {target}.")
    fields = ("target", *_SITUATION, "hands", "second_target")

    def __init__(self, action: ActionFields, seat: int, scene: Scene) -> None:
        super().__init__(action, seat, scene)
        if len(self._hands(scene)) < 2 and action.second_target is not None:
            raise _NO_SECOND.at("/second_target")

    @classmethod
    def targets_of(cls, action: ActionFields, seat: int, roster: Roster) -> tuple[int, ...]:
        first = roster.target(seat, action.target, "/target")
        if action.second_target is None:
            return (first,)
        if action.second_target == action.target:
            raise _NO_SECOND.at("/second_target")
        return first, roster.target(seat, action.second_target, "/second_target")

    @classmethod
    def offers(cls, id_: str, actor: Combatant) -> Iterator[tuple[Offer, Text, tuple[str, ...]]]:
        hands = held(actor)
        if actor.second_weapon is None:
            yield Offer(actor=id_, type=cls.type), cls.label, _SITUATION
            return
        if len(hands) == 2:
            label = _WITH.fill(action=cls.label, weapon=HANDS["both"])
            yield Offer(actor=id_, type=cls.type), label, (*_SITUATION, "second_target")
        for hand in hands:
            which = "second" if hand.second else "first"
            label = _WITH.fill(
                action=cls.label, weapon=one_line(hand.weapon.name or "") or HANDS[which]
            )
            yield Offer(actor=id_, type=cls.type, hands=which), label, _SITUATION

    def obstacle(self, scene: Scene) -> RuleViolation | None:
        """One target left to strike is enough."""
        obstacles = [obstacle for _, _, obstacle in self._blows(scene)]
        if obstacles and all(obstacles):
            return obstacles[0]
        return super().obstacle(scene) or ammo_obstacle(self._hands(scene))

    def assaults(self, scene: Scene) -> Iterator[tuple[int, Assault | RuleViolation]]:
        """For each target in turn, what strikes it or why nothing does."""
        blows = self._blows(scene)
        paired = sum(len(hands) for _, hands, obstacle in blows if not obstacle) == 2
        for target, hands, obstacle in blows:
            attacker, defender = scene.combatants[self.seat], scene.combatants[target]
            yield target, obstacle or Assault(attacker, defender, hands, self.action, paired)

    def roll_name(self, short: str, scene: Scene) -> str:
        striking = [
            hand for _, hands, obstacle in self._blows(scene) if not obstacle for hand in hands
        ]
        return roll_with(striking, short)

    def play(self, scene: Scene) -> None:
        for target, assault in self.assaults(scene):
            if isinstance(assault, RuleViolation):
                scene.tell(self.seat, self.type, target, assault.reason)
            else:
                make(assault, scene, self.seat, target)

    def skip(self, scene: Scene, reason: str) -> None:
        self.play(scene)

    def _hands(self, scene: Scene) -> list[Hand]:
        return raised(scene.combatants[self.seat], self.action.hands, burst=self.type == "burst")

    def _blows(self, scene: Scene) -> list[tuple[int, list[Hand], RuleViolation | None]]:
        hands = self._hands(scene)
        shares: Sequence[list[Hand]] = [hands] if len(self.targets) < 2 else [hands[:1], hands[1:]]
        blows = []
        for target, share, field in zip(
            self.targets, shares, ("target", "second_target"), strict=False
        ):
            down = None if scene.combatants[target].standing else TARGET_DOWN.at(f"/{field}")
            obstacle = (
                super().obstacle(scene) or down or ammo_obstacle(hands) or ammo_obstacle(share)
            )
            blows.append((target, loaded(share), obstacle))
        return blows


class Burst(Attack):
    type = "burst"
    label = Text("Burst", "Rafale")


def make(assault: Assault, scene: Scene, seat: int, target: int) -> None:
    result = resolve(assault, scene.options, scene.dice_of(seat))
    scene.put(seat, result.attacker)
    scene.put(target, result.defender)
    is_burst = assault.hands[0].burst or assault.hands[-1].burst
    scene.tell_attack(seat, Burst.type if is_burst else Attack.type, target, result.report)
