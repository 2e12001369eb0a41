"""What every action has: the fields that it uses, what forbids it, and what it does."""

from collections.abc import Iterator
from typing import ClassVar

from baraka.core.dice import Dice
from baraka.core.language import Text, one_line
from baraka.core.model import replace
from baraka.core.refusal import Reason, RuleViolation
from baraka.core.roster import Roster
from baraka.systems.eclipse_phase.actions.fields import QUICK, ActionFields, Offer
from baraka.systems.eclipse_phase.attack.obstacles import unable
from baraka.systems.eclipse_phase.fight.events import QuickActions
from baraka.systems.eclipse_phase.fight.scene import Scene
from baraka.systems.eclipse_phase.options import Ruleset
from baraka.systems.eclipse_phase.sheet.combatant import Combatant
from baraka.systems.eclipse_phase.sheet.validation import with_drawn
from baraka.systems.eclipse_phase.sheet.weapon import Weapon

# An action, its label, and the further fields that suit it.
Offers = Iterator[tuple[Offer, Text, tuple[str, ...]]]

_UP_AND_DOWN = Reason(
    "incompatible",
    "`stand_up` and `drop_prone` exclude each other. Keep one.",
    "`stand_up` et `drop_prone` s'excluent. Gardez-en un.",
)
_WITH = Text("{action}: {weapon}", "{action} : {weapon}")


class Move:
    """An action that could be legal: building one refuses what never could."""

    type: ClassVar[str]
    label: ClassVar[Text]
    # A sentence that holds no figure, so that anyone may read it.
    told: ClassVar[Text]
    fields: ClassVar[tuple[str, ...]] = QUICK
    takes_turn: ClassVar[bool] = True
    keeps_aim: ClassVar[bool] = False

    def __init__(self, action: ActionFields, seat: int, actor: Combatant, scene: Scene) -> None:
        self.action, self.seat = action, seat
        self.targets: tuple[int, ...] = ()
        if action.stand_up and action.drop_prone:
            raise _UP_AND_DOWN.at("/drop_prone")
        self.is_quick = any(getattr(action, field) for field in QUICK)
        self.check(self.readied(actor), scene)

    @classmethod
    def targets_of(cls, action: ActionFields, seat: int, roster: Roster) -> tuple[int, ...]:
        if "target" in cls.fields:
            return (roster.target(seat, action.target, "/target"),)
        roster.no_target(seat, action.type, action.target, "/target")
        return ()

    @classmethod
    def offers(cls, actor: Combatant, rules: Ruleset) -> Offers:
        further = tuple(field for field in cls.fields if field != "target")
        yield Offer(actor=actor.id, type=cls.type), cls.label, further

    def check(self, actor: Combatant, scene: Scene) -> None:
        """Refuses what this actor could never do."""

    def aim_at(self, targets: tuple[int, ...], scene: Scene) -> None:
        self.targets = targets

    def require_defenses(self, scene: Scene) -> None:
        """Refuses an attack that may meet someone with nothing to defend with."""

    def obstacle(self, scene: Scene) -> RuleViolation | None:
        """What the state of the fight forbids."""
        return unable(scene.seen(self.seat))

    def play(self, scene: Scene, dice: Dice) -> None:
        scene.tell(self.seat, self.type, dice, self.targets[0] if self.targets else None)

    def skip(self, scene: Scene, dice: Dice, reason: str) -> None:
        scene.tell(self.seat, self.type, dice, self.targets[0] if self.targets else None, reason)

    def perform(self, scene: Scene, dice: Dice) -> None:
        """The quick actions, then the action."""
        if not self.is_quick:
            self.play(scene, dice)
            return
        action, actor, first = self.action, scene.combatants[self.seat], len(scene.events)
        scene.combatants[self.seat] = ready = self.readied(actor)
        self.play(scene, dice)
        event = scene.events[first]
        drawn = action.weapon_id if ready.weapon is not actor.weapon else None
        quick = QuickActions(
            weapon_id=event.quick.weapon_id if event.quick else drawn,
            stand_up=action.stand_up,
            drop_prone=action.drop_prone,
            take_cover=action.take_cover,
        )
        scene.events[first] = replace(event, quick=quick)

    def readied(self, actor: Combatant) -> Combatant:
        """The actor after its quick actions."""
        if not self.is_quick:
            return actor
        action, cover = self.action, actor.cover
        if action.take_cover:
            cover = None if action.take_cover == "none" else action.take_cover
        prone = (actor.prone or action.drop_prone) and not action.stand_up
        return replace(with_drawn(actor, action.weapon_id), prone=prone, cover=cover)


def weapons_of(actor: Combatant) -> Iterator[tuple[Weapon, str | None]]:
    """Each weapon, and the `weapon_id` that an action needs to use it."""
    if actor.weapon:
        yield actor.weapon, None
    for weapon in actor.other_weapons:
        yield weapon, weapon.id


def label_with(action: Text, weapon: Weapon) -> Text:
    name = one_line(weapon.name or weapon.id or "")
    return _WITH.fill(action=action, weapon=name) if name else action
