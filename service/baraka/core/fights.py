"""What a game declares so that its fights can be played one action at a time."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, Protocol, TypeVar

from baraka.core.dice import Dice
from baraka.core.language import Language, Text
from baraka.core.model import Bounds, Count, Length, model
from baraka.core.odds import Odds
from baraka.core.refusal import Reason, RuleViolation
from baraka.core.roster import MAX_COMBATANTS, Id, M, Member, Names, Roster, unclear_sides
from baraka.core.rounds import BaseEvent
from baraka.core.work import Work

_LATER_RELEASE = Text(
    "A higher version was written by a later release: upgrade this server.",
    "Une version plus haute vient d'une édition plus récente : mettez ce serveur à jour.",
)

Version = Annotated[int, Bounds(1, 1, _LATER_RELEASE), "The format of this value."]
Step = Annotated[Count, "0 at first, and 1 more for each call that changes the fight."]
Ids = Annotated[tuple[Id, ...], Length(0, MAX_COMBATANTS)]


class Placed(Protocol):
    @property
    def id(self) -> str: ...


class AnyFight(Protocol):
    """The little that code outside a game knows of a fight."""

    @property
    def step(self) -> int: ...
    @property
    def round(self) -> int: ...
    @property
    def phase(self) -> int | None: ...
    @property
    def options(self) -> Any: ...
    @property
    def order(self) -> Sequence[Placed]: ...
    @property
    def actors(self) -> tuple[str, ...]: ...
    @property
    def combatants(self) -> Sequence[Member]: ...


F = TypeVar("F", bound=AnyFight)
A = TypeVar("A")
E = TypeVar("E", bound=BaseEvent)


@model
class FightChoice:
    """Something that may be done now, or why it may not."""

    action: Annotated[Any, "Ready to send to `fight/act`, but for its `target`."]
    needs_target: Annotated[bool, "Add a `target` before sending it."]
    label: Annotated[str, "Words for a button. Wording may change."]
    reason: Annotated[
        str | None, "Null if it is allowed, else the `reason` that sending it would get."
    ]
    fields: Annotated[tuple[str, ...], "The further fields of an action that suit this one."]


@dataclass(frozen=True, kw_only=True)
class Sight:
    """An event as it touches one target. A view shows each side its own part of it."""

    type: str
    target: str | None
    hit: bool | None = None
    # Who took `damage`, and the last parts of the names of each one's rolls.
    victim: str | None = None
    damage: int | None = None
    attack_rolls: tuple[str, ...] = ()
    defense_rolls: tuple[str, ...] = ()
    # Only the actor's side can tell that it happened.
    private: bool = False


@dataclass(frozen=True, kw_only=True)
class Fights(Generic[F, E]):
    """Each function is pure. A refusal points into the request of its route."""

    opening: type
    fight: type[F]
    combatant: type
    action: type
    offer: type
    event: type[E]
    odds_result: type[Odds]
    example: Mapping[str, object]

    begin: Callable[[Any, Any, Dice], tuple[F, Sequence[E]]]
    step: Callable[[F, Any, Dice], tuple[F, Sequence[E]]]
    next_round: Callable[[F, Dice], tuple[F, Sequence[E]]]
    edit: Callable[[F, Sequence[Any], Sequence[str], Dice], tuple[F, Sequence[E]]]
    odds: Callable[[F, Any, Work], Odds]
    choices: Callable[[F, Work, Language], Iterable[FightChoice]]

    # A line for each event, given the combatants, and one for the order of a new round.
    lines: Callable[[Sequence[E], Sequence[Any], Language], Iterable[str]]
    order_line: Callable[[F, Names, Language], str]
    # For players' views: what shows of an event and of a combatant, and a sentence for each type.
    sights: Callable[[E], Iterable[Sight]]
    signs: Callable[[Any], tuple[str, ...]]
    told: Mapping[str, Text]
    # A combatant as its own side may see it.
    redacted: Callable[[Any], Any]
    # An enemy with a stand-in for each figure whose lack would show in a choice's `reason`.
    masked: Callable[[Any], Any] = lambda combatant: combatant


_ROUND_OVER = Reason(
    "not_your_turn",
    "The round is over. Open the next one with `fight/next-round`.",
    "Le tour est fini. Ouvrez le suivant avec `fight/next-round`.",
)
_NOT_YOUR_TURN = Reason(
    "not_your_turn",
    "It is the turn of `{actor}`, not of `{id}`.",
    "C'est à `{actor}` d'agir, et non à `{id}`.",
)
NO_ODDS = Reason(
    "no_odds",
    "Odds are given for an attack, and this action makes none.",
    "Les chances se calculent pour une attaque, et cette action n'en fait pas.",
)
_DAMAGED = Reason(
    "damaged_fight",
    "This contradicts the rest of the fight: {what}. Send the fight as it came back, and change "
    "it with `fight/edit`.",
    "Ceci contredit le reste du combat : {what}. Renvoyez le combat tel qu'il est revenu, et "
    "modifiez-le avec `fight/edit`.",
)
_STRANGER = Text("`{id}` is not in `{among}`", "`{id}` n'est pas dans `{among}`")
_TWICE = Text("`{id}` is listed twice", "`{id}` figure deux fois")
DOWN_BUT_TO_ACT = Text("one who cannot act is still to act", "qui ne peut agir doit encore agir")
OUT_OF_ORDER = Text("the places are not in order", "les places ne sont pas dans l'ordre")
_BOTH_WAYS = Reason(
    "incompatible",
    "`{id}` is both in `combatants` and in `remove`. Keep one.",
    "`{id}` est à la fois dans `combatants` et dans `remove`. Gardez l'un des deux.",
)
_CROWD = Reason(
    "crowd_size",
    "A fight has 1 to {most} combatants, and this would leave {count}.",
    "Un combat compte de 1 à {most} combattants, et il en resterait {count}.",
)

# Short words for the `reason` of a choice, in any game.
REFUSALS = {
    "out_of_ammo": Text("Out of ammunition", "Plus assez de munitions"),
    "no_magazine": Text("No magazine to change", "Pas de chargeur à changer"),
    "no_reloads": Text("No spare magazine", "Plus de chargeur"),
    "weapon_full": Text("The weapon is full", "L'arme est pleine"),
    "no_weapon": Text("No weapon in hand", "Pas d'arme en main"),
}

CHOICE_WORK = 40


def sent_as(action: Callable[..., A], offer: object) -> A:
    """The action that a client would send for a choice, were no target needed."""
    return action(**{name: value for name, value in vars(offer).items() if value is not None})


def not_your_turn(id_: str, actors: Sequence[str]) -> RuleViolation:
    if not actors:
        return _ROUND_OVER.at("/actor")
    return _NOT_YOUR_TURN.at("/actor", id=id_, actor=actors[0])


def damaged(pointer: str, what: Text) -> RuleViolation:
    return _DAMAGED.at(pointer, what=what)


def seats_of(
    ids: Iterable[str],
    roster: Roster,
    pointer: str,
    among: tuple[str, Collection[int]] | None = None,
) -> list[int]:
    """The seats of one of a fight's lists. `pointer` has `{}` in place of the index."""
    name, allowed = among or ("combatants", range(len(roster.ids)))
    seats: dict[int, None] = {}
    for index, id_ in enumerate(ids):
        seat = roster.seats.get(id_)
        if seat is None or seat not in allowed:
            raise damaged(pointer.format(index), _STRANGER.fill(id=id_, among=name))
        if seat in seats:
            raise damaged(pointer.format(index), _TWICE.fill(id=id_))
        seats[seat] = None
    return list(seats)


def edited(combatants: Sequence[M], changes: Sequence[M], remove: Sequence[str]) -> tuple[M, ...]:
    """Those replaced keep their seat, and newcomers sit last."""
    roster, changed = Roster(combatants), Roster(changes).seats
    by_id = {combatant.id: combatant for combatant in (*combatants, *changes)}
    for index, id_ in enumerate(remove):
        roster.seat(id_, f"/remove/{index}")
        if id_ in changed:
            raise _BOTH_WAYS.at(f"/remove/{index}", id=id_)
        by_id.pop(id_, None)
    if not 1 <= len(by_id) <= MAX_COMBATANTS:
        pointer = "/combatants" if by_id else "/remove"
        raise _CROWD.at(pointer, most=MAX_COMBATANTS, count=len(by_id))
    result = tuple(by_id.values())
    already = unclear_sides(combatants)
    for id_, refusal in unclear_sides(result).items():
        if id_ in already:
            continue
        if id_ in changed:
            refusal.pointer = f"/combatants/{changed[id_]}/side"
        else:
            refusal.pointer = f"/fight/combatants/{roster.seats[id_]}/side"
        raise refusal
    return result


def action_pointers(seat: int, root: str, action: str) -> dict[str, str]:
    """Where a refusal about an action points: at the action, its actor or another combatant."""
    combatants = f"{root}/combatants"
    return {"/combatants": combatants, "/attacker": f"{combatants}/{seat}", "": action}


_TO_ACT = Text("Round {round}{phase}: {actors} to act.", "Tour {round}{phase} : à {actors} d'agir.")
_FIRST_TO_ACT = Text(" {actors} to act.", " À {actors} d'agir.")
_PHASE = Text(", phase {phase}", ", phase {phase}")
_OVER = Text("Round {round} is over.", "Le tour {round} est fini.")


def turn_line(
    round_: int, phase: int | None, actors: Sequence[str], names: Names, language: Language
) -> str:
    if not actors:
        return _OVER.write(language, round=round_)
    return _TO_ACT.write(
        language,
        round=round_,
        phase=_PHASE.write(language, phase=phase) if phase and phase > 1 else "",
        actors=", ".join([names[id_] for id_ in actors]),
    )


def first_turn_line(actors: Sequence[str], names: Names, language: Language) -> str:
    """It follows the order of a new round, which has already given the round's number."""
    if not actors:
        return ""
    return _FIRST_TO_ACT.write(language, actors=", ".join([names[id_] for id_ in actors]))


def fight_summary(lines: Iterable[str], ending: str) -> str:
    """One line an event. What comes next goes on the last."""
    told = "\n".join(lines)
    return f"{told} {ending}" if told else ending
