"""The slow oracle of the odds: the real rule, driven through every possible die."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from baraka.api.call import Call
from baraka.api.catalog import catalog
from baraka.core.dice import Dice, Tray
from baraka.core.fight.play import act
from baraka.core.work import Work
from baraka.systems import SYSTEMS


@cache
def _ways(count, sides, lowest):
    """Every roll and its weight, the order of its dice apart."""
    rolls = product(range(lowest, lowest + sides), repeat=count)
    return list(Counter(tuple(sorted(faces)) for faces in rolls).items())


class _Odometer(Tray):
    def __init__(self, fixed, classes):
        super().__init__("", Work(None))
        self.fixed, self.classes, self.wheels = fixed, classes, []

    def rewind(self):
        self.at, self.weight, self.out_of, self.rolled = 0, 1, 1, {}

    def roll(self, name, count, sides, lowest, roller):
        if (faces := self.fixed(name, count, lowest)) is None:
            ways = self.classes.get(name.rpartition("/")[2]) or _ways(count, sides, lowest)
            if self.at == len(self.wheels):
                self.wheels.append([0, len(ways)])
            faces, weight = ways[self.wheels[self.at][0]]
            self.at += 1
            self.weight *= weight
            self.out_of *= sides**count
        self.rolled[name] = faces
        return faces

    def advance(self):
        while self.wheels and self.wheels[-1][0] + 1 == self.wheels[-1][1]:
            self.wheels.pop()
        if self.wheels:
            self.wheels[-1][0] += 1
        return bool(self.wheels)


def up_to(highest):
    """A d100 whose faces above `highest` all fail alike, so that one stands for them."""
    return [*(((face,), 1) for face in range(highest + 1)), ((98,), 99 - highest)]


# A d100 of which only success matters, against a target that is a multiple of 5 under 96.
BY_FIVES = [((0,), 1), *(((face,), 5) for face in range(5, 96, 5)), ((98,), 4)]


def _rule(path, body):
    _, _, game, name = path.split("/", 3)
    (system,) = (system for system in SYSTEMS if system.id == game)
    request = catalog().batchable.routes[path].request.read(body, Call())
    if name == "fight/act":
        return lambda dice: act(system.combat, request.fight, request.action, dice)
    (endpoint,) = (each for each in system.endpoints if each.name == name)
    options = (request.options or system.options()).applied()
    return lambda dice: endpoint.resolve(request.body, options, dice)


def every_way(path, body, observe, fixed=lambda name, count, lowest: None, classes=None):
    """The chance of each `observe(result)`, and for each the dice of one way to reach it.

    `fixed` may pin a roll, by giving its faces. `classes` gives, by the last part of its name, the
    faces that stand for all those of a roll, and their weights.
    """
    rule, tray = _rule(path, body), _Odometer(fixed, classes or {})
    weights, witnesses = Counter(), {}
    while True:
        tray.rewind()
        seen = observe(rule(Dice(tray)))
        weights[seen, tray.out_of] += tray.weight
        witnesses.setdefault(seen, tray.rolled)
        if not tray.advance():
            break
    chances = Counter()
    for (seen, out_of), weight in weights.items():
        chances[seen] += Fraction(weight, out_of)
    return chances, witnesses


def exact(chance):
    return Fraction(chance["exact"])


def amounts(listed):
    return {each["amount"]: exact(each["chance"]) for each in listed}


def marginal(chances, pick):
    summed = Counter()
    for seen, chance in chances.items():
        summed[pick(seen)] += chance
    return summed
