"""The bounded queue in which a worker's heavy requests wait for its pool."""

import fcntl
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock, Semaphore
from time import monotonic

from baraka.api.problems import ProblemError
from baraka.core.language import Text

PLACES = 8
PLACES_FOR_ONE_CALLER = 6
# This is less than the time that the proxy and `client.js` wait, and that a worker has to stop.
WAIT_SECONDS = 15

# One request runs while another is received or sent. The others wait with large bodies unread.
_IN_MEMORY = 2
_CHECK_SECONDS = 0.1
# These are two bytes of a file, each of which is a lock.
_NEXT_IN_LINE, _RUNNING = 0, 1

_BUSY = Text(
    "Too many heavy requests are waiting. Wait the seconds in Retry-After, then send this one "
    "again.",
    "Trop de requêtes lourdes sont en attente. Attendez les secondes indiquées par Retry-After, "
    "puis renvoyez celle-ci.",
)
_TOO_MANY_OF_YOURS = Text(
    "Too many heavy requests from your address are waiting. Send this one again when one of them "
    "is answered.",
    "Trop de requêtes lourdes venant de votre adresse sont en attente. Renvoyez celle-ci quand "
    "l'une d'elles aura sa réponse.",
)


class HeavyQueue:
    """Make it before the workers are forked. Each then has its own, and they share its file."""

    def __init__(self) -> None:
        self._callers: list[str | None] = []
        self._counting, self._running = Lock(), Lock()
        self._in_memory = Semaphore(_IN_MEMORY)
        # A lock on a file ends with its process, even if that is killed.
        self._locks = tempfile.TemporaryFile()  # noqa: SIM115 (open for the server's life)

    @contextmanager
    def admit(self, caller: str | None, check: Callable[[], object]) -> Iterator[None]:
        """Waits until there is memory for a request and its answer.

        A proxy names the `caller`. `check` is called often, and may raise to leave the queue.
        """
        with self._place_for(caller):
            deadline = monotonic() + WAIT_SECONDS
            while not self._in_memory.acquire(timeout=_CHECK_SECONDS):
                check()
                if monotonic() > deadline:
                    raise ProblemError("unavailable", _BUSY)
            try:
                yield
            finally:
                self._in_memory.release()

    @contextmanager
    def turn(self, *, alone: bool) -> Iterator[None]:
        """Waits for this worker's pool. `alone` keeps the other workers' pools idle too."""
        with self._running:
            # This first lock stops others from overtaking a request that waits to be alone.
            fcntl.lockf(self._locks, fcntl.LOCK_EX, 1, _NEXT_IN_LINE)
            fcntl.lockf(self._locks, fcntl.LOCK_EX if alone else fcntl.LOCK_SH, 1, _RUNNING)
            fcntl.lockf(self._locks, fcntl.LOCK_UN, 1, _NEXT_IN_LINE)
            try:
                yield
            finally:
                fcntl.lockf(self._locks, fcntl.LOCK_UN, 1, _RUNNING)

    @contextmanager
    def _place_for(self, caller: str | None) -> Iterator[None]:
        with self._counting:
            if caller and self._callers.count(caller) >= PLACES_FOR_ONE_CALLER:
                raise ProblemError("rate-limited", _TOO_MANY_OF_YOURS)
            if len(self._callers) >= PLACES:
                raise ProblemError("unavailable", _BUSY)
            self._callers.append(caller)
        try:
            yield
        finally:
            with self._counting:
                self._callers.remove(caller)
