"""What the players of one side may see of a fight."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic

from baraka.core.dice.supplied import Roll
from baraka.core.fight.choices import FightChoice, Offered, choices
from baraka.core.fight.combat import Combat
from baraka.core.fight.events import E, Winner
from baraka.core.fight.move import A, OfferedAction
from baraka.core.fight.roster import AnyCombatant, C, Roster, folded, names, unclear_sides
from baraka.core.fight.state import F
from baraka.core.fight.words import fight_summary, turn_line, winner_line
from baraka.core.language import Language, Text
from baraka.core.model import model, replace
from baraka.core.options import O
from baraka.core.refusal import pointing
from baraka.core.work import Work

MAX_VIEWS = 8

HEALTHS = {
    "unhurt": Text("Unhurt", "Indemne"),
    "hurt": Text("Hurt", "Blessé"),
    "badly_hurt": Text("Badly hurt", "Gravement blessé"),
    "down": Text("Down", "Hors de combat"),
}

_VIEW_WORK = 6


@model
class OtherCombatant:
    """A combatant of another side, as anyone can see it."""

    id: Annotated[str, "The combatant."]
    name: Annotated[str | None, "Its name, else null."]
    side: Annotated[str, "Its side."]
    health: Annotated[
        str | None,
        "`unhurt`, `hurt`, `badly_hurt` (half or more lost) or `down`. Null if it cannot be told.",
    ]
    signs: Annotated[tuple[str, ...], "Codes for what shows, as `/rules` lists them."]


@model
class SeenEvent:
    """An event as one side saw it. An attack on several gives one for each."""

    actor: Annotated[str, "Who acted, or who suffered what the end of a round does."]
    type: Annotated[str, "What they did."]
    target: Annotated[str | None, "Whom it was done to, else null."]
    hit: Annotated[bool | None, "The attack hit. Null where none was made."]
    rolls: Annotated[tuple[Roll, ...], "The attack and defence dice of this side's own."]
    damage: Annotated[int | None, "What one of this side's own took, else null."]


@model
class FightView(Generic[C, Offered]):
    """All that one side may be shown. It holds no seed, and no figure of another side."""

    side: Annotated[str, "The side."]
    step: Annotated[int, "The fight's `step`."]
    round: Annotated[int, "The round."]
    phase: Annotated[int | None, "The action phase. Null in a game that has none."]
    winner: Winner
    order: Annotated[tuple[str, ...], "The ids in the order of action."]
    actors: Annotated[tuple[str, ...], "Those whose turn it is."]
    combatants: Annotated[tuple[C, ...], "This side's own, without `meta`."]
    choices: Annotated[
        tuple[FightChoice[Offered], ...] | None, "This side's own. Left out with `choices: false`."
    ] = None
    others: Annotated[tuple[OtherCombatant, ...], "Everyone else."]
    events: Annotated[tuple[SeenEvent, ...], "What this call did."]
    summary: Annotated[str, "Written from the fields of this view alone."]


@dataclass(frozen=True)
class ViewMaker(Generic[C, O, A, E, F]):
    """Holds the full result of one call, and builds each side's view from it."""

    combat: Combat[C, O, A, E, F]
    fight: F
    roster: Roster
    events: Sequence[E]
    rolls: Mapping[str, Roll]
    choices: Sequence[FightChoice[OfferedAction]] | None
    language: Language
    work: Work

    def view(self, side: str) -> FightView[C, OfferedAction]:
        fight, roster = self.fight, self.roster
        self.work.spend(_VIEW_WORK * (len(roster.ids) + len(self.events) + len(self.choices or ())))
        # A view may be asked for in any letter case, so `Orcs` could mean the side `orcs`.
        if refusal := unclear_sides(fight.combatants, folded).get(side):
            with pointing({"": "/fight"}):
                raise refusal
        everyone = list(zip(fight.combatants, roster.sides, strict=True))
        own = {combatant.id for combatant, its in everyone if its == side}
        view: FightView[C, OfferedAction] = FightView(
            side=side,
            step=fight.step,
            round=fight.round,
            phase=fight.phase,
            winner=roster.winner(fight.combatants),
            order=tuple(place.id for place in fight.order),
            actors=fight.actors,
            combatants=tuple(self._own(c) for c, its in everyone if its == side),
            choices=self._choices(own),
            others=tuple(self._other(c, its) for c, its in everyone if its != side),
            events=tuple(self._seen(own)),
            summary="",
        )
        return replace(view, summary=_summary(view, self.combat.sentences, self.language))

    def _own(self, combatant: C) -> C:
        return replace(self.combat.redacted(combatant), meta=None)  # type: ignore[type-var]

    def _other(self, combatant: C, side: str) -> OtherCombatant:
        return OtherCombatant(
            id=combatant.id or "",
            name=combatant.name,
            side=side,
            health=health_of(combatant),
            signs=self.combat.signs(combatant),
        )

    def _choices(self, own: set[str | None]) -> tuple[FightChoice[OfferedAction], ...] | None:
        """Gives this side's choices, with reasons that reveal nothing of enemy sheets."""
        if self.choices is None:
            return None
        found: Iterable[FightChoice[OfferedAction]] = self.choices
        masked = tuple(c if c.id in own else self.combat.masked(c) for c in self.fight.combatants)
        if masked != self.fight.combatants:
            fight = replace(self.fight, combatants=masked)  # type: ignore[type-var]
            found = choices(self.combat, fight, self.work, self.language)
        return tuple(each for each in found if each.action.actor in own)

    def _seen(self, own: set[str | None]) -> Iterator[SeenEvent]:
        for event in self.events:
            for part in self.combat.event_parts(event):
                if part.private and event.actor not in own:
                    continue
                rolled = part.attack_rolls if event.actor in own else ()
                rolled += part.defense_rolls if part.target in own else ()
                full_names = (f"{event.prefix}{name}" for name in rolled)
                yield SeenEvent(
                    actor=event.actor,
                    type=part.type,
                    target=part.target,
                    hit=part.hit,
                    rolls=tuple(self.rolls[name] for name in full_names if name in self.rolls),
                    damage=part.damage if part.victim in own else None,
                )


def health_of(combatant: AnyCombatant) -> str | None:
    left, full = combatant.health_left, combatant.full_health
    if not combatant.standing:
        return "down"
    if left is None or full is None:
        return None
    if left >= full:
        return "unhurt"
    return "badly_hurt" if 2 * left <= full else "hurt"


_HITS = Text("{actor} hits {target}.", "{actor} touche {target}.")
_MISSES = Text("{actor} misses {target}.", "{actor} rate {target}.")
_CAUGHT = Text("{actor} is caught too.", "L'attaque atteint aussi {actor}.")
_CLEAR = Text("{actor} stays clear.", "L'attaque épargne {actor}.")
_HOLDS_FIRE = Text("{actor} does not attack {target}.", "{actor} n'attaque pas {target}.")
_TAKES = Text(" {name} takes {damage} damage.", " {name} subit {damage} dégât{s}.")
_IS_DOWN = Text(" {name} is down.", " {name} est hors de combat.")


def _summary(view: FightView[Any, Any], sentences: Mapping[str, Text], language: Language) -> str:
    name = names([*view.combatants, *view.others])
    down = {each.id for each in view.combatants if not each.standing}
    down |= {each.id for each in view.others if each.health == "down"}
    last_blows = {each.target: each for each in view.events if each.hit or each.damage}
    lines = []
    for event in view.events:
        if event.hit is not None and event.target == event.actor:
            sentence = _CAUGHT if event.hit else _CLEAR
        elif event.hit is not None:
            sentence = _HITS if event.hit else _MISSES
        else:
            sentence = _HOLDS_FIRE if event.type in ("attack", "burst") else sentences[event.type]
        line = sentence.write(language, actor=name[event.actor], target=name.get(event.target))
        if event.damage:
            victim, plural = name[event.target or event.actor], "s" if event.damage > 1 else ""
            line += _TAKES.write(language, name=victim, damage=event.damage, s=plural)
        if event.target in down and last_blows.get(event.target) is event:
            line += _IS_DOWN.write(language, name=name[event.target])
        lines.append(line)
    ending = turn_line(view.round, view.phase, view.actors, name, language)
    return fight_summary(lines, ending + winner_line(view.winner, name, language))
