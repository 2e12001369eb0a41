"""The bounded queue in which a worker's heavy requests wait for its pool."""

import fcntl
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from threading import Lock, Semaphore
from time import monotonic, sleep

from baraka.api.problems import ProblemError
from baraka.core.language import Text

PLACES = 8
PLACES_FOR_ONE_CALLER = 6
# This is less than the time that the proxy and `client.js` wait, and that a worker has to stop.
WAIT_SECONDS = 15

# One request runs while another is received or sent. The others wait with large bodies unread.
_IN_MEMORY = 2
_CHECK_SECONDS = 0.05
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


class Wait:
    """One request's wait. `check` is called often, and may raise to leave the queue."""

    def __init__(self, check: Callable[[], object]) -> None:
        self.check, self._deadline = check, monotonic() + WAIT_SECONDS

    def until(self, acquire: Callable[[], bool]) -> None:
        while not acquire():
            self.check()
            if monotonic() > self._deadline:
                raise ProblemError("unavailable", _BUSY)


class HeavyQueue:
    """Make it before the workers are forked. Each then has its own, and they share its file."""

    def __init__(self) -> None:
        self._callers: list[str | None] = []
        self._counting, self._running = Lock(), Lock()
        self._in_memory = Semaphore(_IN_MEMORY)
        # A lock on a file ends with its process, even if that is killed.
        self._locks = tempfile.TemporaryFile()  # noqa: SIM115 (open for the server's life)

    @contextmanager
    def admit(self, caller: str | None, wait: Wait) -> Iterator[None]:
        """Waits until there is memory for a request and its answer. A proxy names the `caller`."""
        with self._place_for(caller):
            wait.until(partial(self._in_memory.acquire, timeout=_CHECK_SECONDS))
            try:
                yield
            finally:
                self._in_memory.release()

    @contextmanager
    def turn(self, wait: Wait, *, alone: bool) -> Iterator[None]:
        """Waits for this worker's pool. `alone` keeps the other workers' pools idle too."""
        wait.until(partial(self._running.acquire, timeout=_CHECK_SECONDS))
        try:
            # This first lock stops others from overtaking a request that waits to be alone.
            wait.until(partial(self._lock, _NEXT_IN_LINE, fcntl.LOCK_EX))
            wait.until(partial(self._lock, _RUNNING, fcntl.LOCK_EX if alone else fcntl.LOCK_SH))
            fcntl.lockf(self._locks, fcntl.LOCK_UN, 1, _NEXT_IN_LINE)
            yield
        finally:
            fcntl.lockf(self._locks, fcntl.LOCK_UN)
            self._running.release()

    def _lock(self, byte: int, kind: int) -> bool:
        """Tries once, and pauses if it fails, since a lock on a file has no timeout."""
        try:
            fcntl.lockf(self._locks, kind | fcntl.LOCK_NB, 1, byte)
        except (BlockingIOError, PermissionError):
            sleep(_CHECK_SECONDS)
            return False
        return True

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
