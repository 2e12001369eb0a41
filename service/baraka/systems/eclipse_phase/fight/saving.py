"""From a `Fight` to the scene that plays it, and back."""

from collections.abc import Sequence

from baraka.core.dice import Dice
from baraka.core.fights import DOWN_BUT_TO_ACT, OUT_OF_ORDER, damaged, seats_of
from baraka.core.language import Text
from baraka.core.model import capped, replace
from baraka.core.refusal import pointing
from baraka.core.roster import Roster, seated
from baraka.systems.eclipse_phase.fight.initiative import Rolled, places
from baraka.systems.eclipse_phase.fight.order import Order
from baraka.systems.eclipse_phase.fight.scene import Scene
from baraka.systems.eclipse_phase.fight.state import Fight, FightPlace, InitiativeTerm
from baraka.systems.eclipse_phase.sheet.validation import as_sent

_WRONG_TOTAL = Text(
    "the total is not the sum of its terms", "le total n'est pas la somme des termes"
)
_TWO_PLACES = Text("`{id}` has two turns in this phase", "`{id}` a deux tours dans cette phase")
_CLOSED = Text(
    "the round is closed, since `actors` is empty", "le tour est clos : `actors` est vide"
)


def fight_of(scene: Scene, step: int) -> Fight:
    order, named = scene.order, scene.roster.named
    is_open = bool(order.actors)
    return Fight(
        version=1,
        step=capped(step),
        round=scene.round,
        phase=order.phase,
        options=scene.options,
        order=fight_order(order.rolled, scene.roster),
        actors=named(order.actors),
        acted=named(seat for seat in order.rank if seat not in order.actors),
        waiting=named(order.next_to_act()),
        begun=order.begun and is_open,
        went_first=named(order.went_first) if is_open else (),
        delayed=named(scene.delayed),
        called=named(scene.called),
        before=tuple(scene.before.values()),
        lapsed=tuple(scene.lapsed.values()),
        combatants=tuple(scene.combatants),
    )


def fight_order(rolled: dict[int, Rolled], roster: Roster) -> tuple[FightPlace, ...]:
    return tuple(
        FightPlace(
            id=place.id,
            rank=place.rank,
            total=place.total,
            critical=place.critical,
            terms=tuple([InitiativeTerm(**vars(term)) for term in place.terms]),
        )
        for place in places(rolled, roster)
    )


def scene_of(fight: Fight, dice: Dice) -> Scene:
    """Refuses a fight that contradicts itself."""
    with pointing({"": "/fight"}):
        scene = restored(fight, dice)
        for index, (sent, due) in enumerate(
            zip(fight.order, places(scene.order.rolled, scene.roster), strict=True)
        ):
            if (sent.id, sent.rank) != (due.id, due.rank):
                raise damaged(f"/order/{index}", OUT_OF_ORDER)
        for index, seat in enumerate(scene.order.actors):
            if not scene.can_take_turn(seat):
                raise damaged(f"/actors/{index}", DOWN_BUT_TO_ACT)
        for field in ("acted", "waiting", "went_first", "called", "before", "lapsed"):
            if getattr(fight, field) and not fight.actors:
                raise damaged(f"/{field}", _CLOSED)
    return scene


def restored(fight: Fight, dice: Dice) -> Scene:
    roster, combatants = seated(fight.combatants, as_sent, stored=True)
    scene = Scene(combatants, roster, fight.options.applied(), dice)
    scene.enter_round(fight.round)
    placed = seats_of((place.id for place in fight.order), roster, "/order/{}/id")
    rolled = {seat: _rolled(fight.order[index], index) for index, seat in enumerate(placed)}

    def seats(field: str) -> list[int]:
        return seats_of(getattr(fight, field), roster, f"/{field}/{{}}", ("order", rolled))

    scene.order = order = Order(rolled, combatants, fight.options.rules, seats("went_first"))
    order.phase, order.begun = fight.phase, fight.begun
    order.actors, order.waiting, scene.delayed = seats("actors"), seats("waiting"), seats("delayed")
    scene.called, scene.is_fight = seats("called"), True
    order.rank = sorted(order.actors + seats("acted"))
    _require_one_turn_each(fight)
    hit = seats_of((each.id for each in fight.before), roster, "/before/{}/id")
    scene.before = dict(zip(hit, fight.before, strict=True))
    among = "actors", order.actors
    opened = seats_of((each.id for each in fight.lapsed), roster, "/lapsed/{}/id", among)
    for index, (seat, lapsed) in enumerate(zip(opened, fight.lapsed, strict=True)):
        checked = as_sent(
            replace(combatants[seat], conditions=lapsed.conditions), f"/lapsed/{index}"
        )
        scene.lapsed[seat] = replace(lapsed, conditions=checked.conditions)
    return scene


def _rolled(place: FightPlace, index: int) -> Rolled:
    rolled = Rolled(place.critical, {term.code: term.value for term in place.terms})
    if rolled.total != place.total or len(rolled.parts) != len(place.terms):
        raise damaged(f"/order/{index}/total", _WRONG_TOTAL)
    return rolled


def _require_one_turn_each(fight: Fight) -> None:
    seen: set[str] = set()
    for field in ("actors", "acted", "waiting"):
        ids: Sequence[str] = getattr(fight, field)
        for index, id_ in enumerate(ids):
            if id_ in seen:
                raise damaged(f"/{field}/{index}", _TWO_PLACES.fill(id=id_))
        seen.update(ids)
    for index, id_ in enumerate(fight.delayed):
        if id_ in fight.actors:
            raise damaged(f"/delayed/{index}", _TWO_PLACES.fill(id=id_))
