"""Playing the fights of every variant, in this process or in a pool of them."""

import os
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import ceil
from typing import Any

from baraka.core.dice import Dice, Tray
from baraka.core.simulation.encounter import Encounter
from baraka.core.simulation.verdict import Tally
from baraka.core.work import Work
from baraka.pool import Pool, ProcessLost, quickest_start
from baraka.simulating.encounters import prepare
from baraka.simulating.variants import Pairs

# Each part moves the progress bar once.
_FIGHTS_IN_A_PART = 50

# A process of the pool keeps its encounters here, since their caches make later parts faster.
_in_this_process: list[Encounter[Any]] = []


@dataclass(frozen=True)
class Task:
    """Plain data, since not every platform forks."""

    system: str
    bodies: Sequence[object]
    seed: str
    numbers: range


@dataclass
class Outcome:
    """What some of a variant's fights gave."""

    tally: Tally = field(default_factory=Tally)
    pairs: Pairs = field(default_factory=Pairs)

    def add(self, other: "Outcome") -> None:
        self.tally.add(other.tally)
        self.pairs.update(other.pairs)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play(task: Task, jobs: int) -> Generator[list[Outcome], None, None]:
    """Yields parts to add up, each with an outcome for every variant.

    Closing the generator ends the processes.
    """
    size = min(ceil(len(task.numbers) / jobs), _FIGHTS_IN_A_PART)
    parts = [task.numbers[start : start + size] for start in range(0, len(task.numbers), size)]
    jobs = min(jobs, len(parts))
    if jobs == 1:
        encounters = _encounters(task)
        yield from (_play_part(encounters, task.seed, part) for part in parts)
        return
    pool = Pool(jobs, start_method=quickest_start())
    try:
        yield from pool.run(partial(_play_in_pool, task, part) for part in parts)
    except ProcessLost as lost:
        message = f"One of the simulation's processes {lost}, so there is no result."
        raise ChildProcessError(message) from None
    finally:
        pool.close()


def _encounters(task: Task) -> list[Encounter[Any]]:
    return [prepare(task.system, body).encounter for body in task.bodies]


def _play_in_pool(task: Task, numbers: range) -> list[Outcome]:
    if not _in_this_process:
        _in_this_process.extend(_encounters(task))
    return _play_part(_in_this_process, task.seed, numbers)


def _play_part(encounters: Sequence[Encounter[Any]], seed: str, numbers: range) -> list[Outcome]:
    dice = Dice(Tray(seed, Work(None)))
    outcomes = [Outcome() for _ in encounters]
    for number in numbers:
        winners: list[str | None] = []
        for encounter, outcome in zip(encounters, outcomes, strict=True):
            wins_before = outcome.tally.wins.copy()
            encounter.play(number, dice, outcome.tally)
            winners += outcome.tally.wins - wins_before
            outcome.pairs[winners[0], winners[-1]] += 1
    return outcomes
