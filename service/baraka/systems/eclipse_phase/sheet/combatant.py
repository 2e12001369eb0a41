from typing import Annotated, Literal

from baraka.core.dice.notation import Notation
from baraka.core.fight.roster import CombatantId, CombatantMeta, CombatantName, CombatantSide, Id
from baraka.core.model import (
    MAX_COUNT,
    Bounds,
    Count,
    Length,
    Omitted,
    OneOf,
    Score,
    model,
)
from baraka.systems.eclipse_phase.conditions.table import CONDITIONS, MAX_RESTRAINTS, codes_with
from baraka.systems.eclipse_phase.sheet.weapon import Weapon

MAX_SPEED = 4
MAX_OTHER_WEAPONS = 12

Morph = Annotated[Literal["biological", "synthetic"], OneOf("Morph")]
Status = Annotated[Literal["active", "incapacitated", "dead"], OneOf("Status")]

Cover = Annotated[Literal["minor", "moderate", "major"], OneOf("Cover")]
ConditionCode = Annotated[str, OneOf("ConditionCode", tuple(CONDITIONS))]
_Ignored = Annotated[int, Bounds(0, 3), Omitted()]


@model
class Condition:
    """Something that lasts. It has only the fields that its code uses."""

    code: Annotated[ConditionCode, "Which one."]
    rounds: Annotated[Count | None, "Rounds left after this one. Time alone ends none without."] = (
        None
    )
    modifier: Annotated[Score | None, f"For {codes_with('modifier')}: added to tests."] = None
    eases_every: Annotated[
        int | None,
        Bounds(1, MAX_COUNT),
        f"For {codes_with('eases_every')}: the rounds between two rises of 10.",
    ] = None
    other: Annotated[Id | None, f"For {codes_with('other')}: the holder, or the target."] = None
    damage: Annotated[Notation | None, f"For {codes_with('damage')}: taken each round."] = None


@model
class Armor:
    """Armour against each type of damage."""

    energy: Annotated[Score, "Against energy damage."] = 0
    kinetic: Annotated[Score, "Against kinetic damage."] = 0


@model
class Combatant:
    """A combatant. It comes back updated, ready to be sent again."""

    id: CombatantId = None
    name: CombatantName = None
    side: CombatantSide = None
    skill: Annotated[Score | None, "The skill for the weapon in hand. Needed to attack."] = None
    weapon: Annotated[Weapon | None, "Needed to attack."] = None
    other_weapons: Annotated[
        tuple[Weapon, ...],
        Length(0, MAX_OTHER_WEAPONS),
        Omitted(),
        "Not in hand. Each needs an `id`.",
    ] = ()
    fray: Annotated[Score | None, "Halved against a shot. If left out, `reflexes`."] = None
    freerunning: Annotated[Score | None, "On full defence, replaces `fray` if higher."] = None
    medicine: Annotated[Score | None, "The skill for `treat`."] = None
    unarmed: Annotated[Score | None, "The skill for `break_free`, and against it."] = None
    parry: Annotated[Score | None, "A melee skill, used against melee if above `fray`."] = None
    initiative_score: Annotated[Score | None, "If left out, derived from the next two."] = None
    intuition: Annotated[Score | None, "For initiative, with `reflexes`."] = None
    reflexes: Annotated[Score | None, "For initiative, with `intuition`."] = None
    speed: Annotated[int, Bounds(1, MAX_SPEED), "The phases of a round in which it acts."] = 1
    somatics: Annotated[Score | None, "For melee damage and the tests after a wound."] = None
    durability: Annotated[Count | None, "Without it: no wounds, and `status` never changes."] = None
    wound_threshold: Annotated[
        int | None, Bounds(1, MAX_COUNT), "If left out, durability / 5, rounded up."
    ] = None
    morph: Annotated[Morph, "Dies at durability x 1.5, or x 2 if synthetic."] = "biological"
    armor: Annotated[Armor, "Subtracted from the damage value."] = Armor()
    damage_taken: Annotated[Count, "All the damage suffered so far."] = 0
    wounds: Annotated[Count, "Each is -10 to every test."] = 0
    traumas: Annotated[Count, "Each is -10 to every test."] = 0
    ignored_wounds: Annotated[_Ignored, "So many wounds weigh on no test, nor on initiative."] = 0
    ignored_traumas: Annotated[_Ignored, "The same, for traumas."] = 0
    action_modifier: Annotated[Score, Omitted(), "Added to every test that wounds affect."] = 0
    shock_modifier: Annotated[Score, Omitted(), "Added to the test against shock."] = 0
    moxie: Annotated[Count | None, "Points left. Not tracked when left out."] = None
    full_defense: Annotated[bool, "+30 to defence, until it next acts."] = False
    defenseless: Annotated[bool, "Neither acts nor defends, until you clear it."] = False
    surprised: Annotated[bool, Omitted(), "Neither acts nor defends in phase 1, then clears."] = (
        False
    )
    ambushed: Annotated[bool, "Slower in the next round to open."] = False
    prone: Annotated[bool, "Knocked down. Harder to shoot from 10 m or more."] = False
    cover: Annotated[Cover | None, "Hinders shots at it, and its own."] = None
    conditions: Annotated[
        tuple[Condition, ...],
        Length(0, len(CONDITIONS) + MAX_RESTRAINTS),
        Omitted(),
        "At most one of each code, but for `restrained`.",
    ] = ()
    status: Annotated[Status, "Worsens with damage, and only healing improves it."] = "active"
    meta: CombatantMeta = None

    @property
    def standing(self) -> bool:
        return self.status == "active"

    @property
    def health_left(self) -> int | None:
        return None if self.durability is None else self.durability - self.damage_taken

    @property
    def full_health(self) -> int | None:
        return self.durability
