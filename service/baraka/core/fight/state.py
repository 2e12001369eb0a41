"""A fight as a value that the client keeps, and the checks on one that comes back."""

from collections.abc import Collection, Iterable, Sequence
from typing import Annotated, Any, Protocol, Self, TypeVar

from baraka.core.fight.roster import MAX_COMBATANTS, Id, Roster
from baraka.core.language import Text
from baraka.core.model import Bounds, Count, Length
from baraka.core.refusal import Reason, RuleViolation

_LATER_RELEASE = Text(
    "A higher version was written by a later release: upgrade this server.",
    "Une version plus haute vient d'une édition plus récente : mettez ce serveur à jour.",
)

Version = Annotated[int, Bounds(1, 1, _LATER_RELEASE), "The format of this value."]
Step = Annotated[Count, "0 at first, and 1 more for each call that changes the fight."]
Ids = Annotated[tuple[Id, ...], Length(0, MAX_COMBATANTS)]

_DAMAGED = Reason(
    "damaged_fight",
    "This contradicts the rest of the fight: {what}. Send the fight as it came back, and change "
    "it with `fight/edit`.",
    "Ceci contredit le reste du combat : {what}. Renvoyez le combat tel qu'il est revenu, et "
    "modifiez-le avec `fight/edit`.",
)
_NOT_LISTED = Text("`{id}` is not in `{among}`", "`{id}` n'est pas dans `{among}`")
_TWICE = Text("`{id}` is listed twice", "`{id}` figure deux fois")
DOWN_BUT_TO_ACT = Text("one who cannot act is still to act", "qui ne peut agir doit encore agir")
OUT_OF_ORDER = Text("the places are not in order", "les places ne sont pas dans l'ordre")


class HasId(Protocol):
    @property
    def id(self) -> str: ...


class AnyFight(Protocol):
    """What the engine needs from a game's stored fight. `scene` is that game's own `Scene`."""

    @property
    def step(self) -> int: ...
    @property
    def round(self) -> int: ...
    @property
    def phase(self) -> int | None: ...
    @property
    def options(self) -> Any: ...
    @property
    def order(self) -> Sequence[HasId]: ...
    @property
    def actors(self) -> tuple[str, ...]: ...
    @property
    def combatants(self) -> Sequence[Any]: ...

    @classmethod
    def saved_from(cls, scene: Any, step: int) -> Self: ...

    def restore_turns(self, scene: Any) -> None:
        """Puts the order of turns into a new scene. Refuses a fight that contradicts itself."""


F = TypeVar("F", bound=AnyFight)


def damaged(pointer: str, what: Text) -> RuleViolation:
    return _DAMAGED.at(pointer, what=what)


def seats_of(
    ids: Iterable[str],
    roster: Roster,
    pointer: str,
    among: Collection[int] | None = None,
    name: str = "order",
) -> list[int]:
    """Turns a fight's list of ids into seats. Refuses an unknown or a repeated id.

    Each seat must be in `among`, the list called `name`. `pointer` has `{}` for the index.
    """
    seats: dict[int, None] = {}
    for index, id_ in enumerate(ids):
        seat = roster.seats.get(id_)
        if seat is None or (among is not None and seat not in among):
            listed = "combatants" if among is None else name
            raise damaged(pointer.format(index), _NOT_LISTED.fill(id=id_, among=listed))
        if seat in seats:
            raise damaged(pointer.format(index), _TWICE.fill(id=id_))
        seats[seat] = None
    return list(seats)
