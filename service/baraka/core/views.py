"""What the players of one side may see of a fight."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from baraka.core.fights import AnyFight, FightChoice, Fights, fight_summary, turn_line
from baraka.core.language import Language, Text
from baraka.core.model import model, replace
from baraka.core.refusal import pointing
from baraka.core.roster import Member, Roster, names, unclear_sides
from baraka.core.rounds import BaseEvent, Winner, winner_line
from baraka.core.supplied import Roll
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
class Stranger:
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
class FightView:
    """All that one side may be shown. It holds no seed, and no figure of another side."""

    side: Annotated[str, "The side."]
    step: Annotated[int, "The fight's `step`."]
    round: Annotated[int, "The round."]
    phase: Annotated[int | None, "The action phase. Null in a game that has none."]
    winner: Winner
    order: Annotated[tuple[str, ...], "The ids in the order of action."]
    actors: Annotated[tuple[str, ...], "Those whose turn it is."]
    combatants: Annotated[Any, "This side's own, without `meta`."]
    choices: Annotated[Any, "This side's own. Left out with `choices: false`."] = None
    others: Annotated[tuple[Stranger, ...], "Everyone else."]
    events: Annotated[tuple[SeenEvent, ...], "What this call did."]
    summary: Annotated[str, "Written from the fields of this view alone."]


@dataclass(frozen=True)
class Spectacle:
    """All that one call gave, from which each side's view is cut."""

    game: Fights[Any, Any]
    fight: AnyFight
    roster: Roster
    events: Sequence[BaseEvent]
    rolls: Mapping[str, Roll]
    choices: Sequence[FightChoice] | None

    @property
    def work(self) -> int:
        return _VIEW_WORK * (len(self.roster.ids) + len(self.events) + len(self.choices or ()))

    def view(self, side: str, language: Language, work: Work) -> FightView:
        if refusal := unclear_sides(self.fight.combatants).get(side):
            with pointing({"": "/fight"}):
                raise refusal
        fight, everyone = (
            self.fight,
            list(zip(self.fight.combatants, self.roster.sides, strict=True)),
        )
        own = {combatant.id for combatant, its in everyone if its == side}
        view = FightView(
            side=side,
            step=fight.step,
            round=fight.round,
            phase=fight.phase,
            winner=self.roster.winner(fight.combatants),
            order=tuple(place.id for place in fight.order),
            actors=fight.actors,
            combatants=[
                replace(self.game.redacted(c), meta=None) for c, its in everyone if its == side
            ],
            choices=self._choices(own, language, work),
            others=tuple(self._stranger(c, its) for c, its in everyone if its != side),
            events=tuple(self._seen(own)),
            summary="",
        )
        return replace(view, summary=_summary(view, self.game.told, language))

    def _choices(
        self, own: set[str | None], language: Language, work: Work
    ) -> list[FightChoice] | None:
        """Their reasons say nothing of what another side's sheets lack."""
        if self.choices is None:
            return None
        choices: Iterable[FightChoice] = self.choices
        combatants = tuple(c if c.id in own else self.game.masked(c) for c in self.fight.combatants)
        if combatants != self.fight.combatants:
            choices = self.game.choices(replace(self.fight, combatants=combatants), work, language)  # type: ignore[type-var]
        return [each for each in choices if each.action.actor in own]

    def _stranger(self, combatant: Any, side: str) -> Stranger:
        return Stranger(
            id=combatant.id,
            name=combatant.name,
            side=side,
            health=health_of(combatant),
            signs=self.game.signs(combatant),
        )

    def _seen(self, own: set[str | None]) -> Iterator[SeenEvent]:
        for event in self.events:
            for sight in self.game.sights(event):
                if sight.private and event.actor not in own:
                    continue
                rolled = sight.attack_rolls if event.actor in own else ()
                rolled += sight.defense_rolls if sight.target in own else ()
                full_names = (f"{event.prefix}{name}" for name in rolled)
                yield SeenEvent(
                    actor=event.actor,
                    type=sight.type,
                    target=sight.target,
                    hit=sight.hit,
                    rolls=tuple(self.rolls[name] for name in full_names if name in self.rolls),
                    damage=sight.damage if sight.victim in own else None,
                )


def health_of(combatant: Member) -> str | None:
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


def _summary(view: FightView, told: Mapping[str, Text], language: Language) -> str:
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
            sentence = _HOLDS_FIRE if event.type in ("attack", "burst") else told[event.type]
        line = sentence.write(language, actor=name[event.actor], target=name.get(event.target))
        if event.damage:
            victim, plural = name[event.target or event.actor], "s" if event.damage > 1 else ""
            line += _TAKES.write(language, name=victim, damage=event.damage, s=plural)
        if event.target in down and last_blows.get(event.target) is event:
            line += _IS_DOWN.write(language, name=name[event.target])
        lines.append(line)
    ending = turn_line(view.round, view.phase, view.actors, name, language)
    return fight_summary(lines, ending + winner_line(view.winner, name, language))
