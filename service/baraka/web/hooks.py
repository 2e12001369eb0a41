"""gunicorn's server hooks: what happens as a worker starts and ends, and on a signal."""

import logging
import os
import signal
import tempfile
import time
from functools import partial
from typing import Any

from baraka.web.metrics import ROWS

_STOP_SIGNALS = (signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
# A shell may pass HUP on just before its terminal goes.
_HANG_UP_SECONDS = 0.5


def install() -> dict[str, Any]:
    """Gives the hooks, as gunicorn's settings. Call it before gunicorn sets its signal handlers."""
    # A new worker would lose a signal sent before it has its handlers. It unblocks them itself.
    os.register_at_fork(
        before=partial(signal.pthread_sigmask, signal.SIG_BLOCK, _STOP_SIGNALS),
        after_in_parent=partial(signal.pthread_sigmask, signal.SIG_UNBLOCK, _STOP_SIGNALS),
    )
    hooks: dict[str, Any] = {
        "pre_fork": pre_fork,
        "post_worker_init": post_worker_init,
        "worker_exit": worker_exit,
    }
    under_nohup = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
    if _has_terminal() and not under_nohup:
        hooks["on_reload"] = _stop_with_terminal
    return hooks


def pre_fork(arbiter: Any, worker: Any) -> None:
    """Picks the worker's row in the shared metrics table. Runs in the master."""
    taken = {other.metrics_row for other in arbiter.WORKERS.values()}
    worker.metrics_row = min(set(range(ROWS)) - taken, default=0)
    # The next worker must look for a temporary folder again, in case this one is cleaned away.
    tempfile.tempdir = None


def post_worker_init(worker: Any) -> None:
    edge, pool = worker.wsgi.extensions["edge"], worker.wsgi.extensions["pool"]
    edge.metrics.count_in(worker.metrics_row)
    edge.log.start()

    # gunicorn's own lines would quote addresses and requests, and wait for an unread pipe.
    logger = logging.getLogger("gunicorn.error")
    logger.handlers = [edge.log]
    logger.addFilter(_is_our_fault)

    # A process cannot be spawned from a folder that has been deleted.
    os.chdir("/")
    pool.start()
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    for stop in (signal.SIGINT, signal.SIGQUIT):
        signal.signal(stop, partial(_quit, pool))
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)


def worker_exit(_arbiter: Any, worker: Any) -> None:
    """gunicorn also calls this in the master, for a worker that has vanished."""
    if worker.booted:
        worker.wsgi.extensions["pool"].close()
        worker.wsgi.extensions["edge"].log.drain()


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Broken HTTP has no exception, and an `OSError` comes from a client that stalled or left."""
    error = record.exc_info[1] if record.exc_info else None
    return error is not None and not isinstance(error, OSError)


def _quit(pool: Any, _signal: int, _frame: object) -> None:
    """Ctrl-C brings two signals. gunicorn's handler can deadlock on them, or wait for a request."""
    for stop in (signal.SIGINT, signal.SIGQUIT):
        signal.signal(stop, signal.SIG_IGN)
    pool.close()
    os._exit(0)


def _stop_with_terminal(arbiter: Any) -> None:
    """A terminal that closes sends HUP, which gunicorn takes for an order to reload."""
    time.sleep(_HANG_UP_SECONDS)
    if not _has_terminal():
        arbiter.stop(graceful=False)
        arbiter.halt()


def _has_terminal() -> bool:
    try:
        os.close(os.open("/dev/tty", os.O_RDONLY))
    except OSError:
        return False
    return True
