"""One JSON line a request, on standard output. No line holds a seed, body, path or address."""

import logging
import os
import random
import re
import select
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from logging.handlers import QueueHandler, QueueListener
from queue import Empty, Full, Queue
from threading import Thread
from traceback import walk_tb
from wsgiref.types import WSGIEnvironment

import orjson

# The key under which a request notes its exception for the log.
EXCEPTION = "baraka.exception"

_REQUEST_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
_FRAMES = 20
_WAITING_LINES = 2_000
_GATHERING_SECONDS = 0.02
_STDOUT = 1


def request_id(environ: WSGIEnvironment) -> str:
    """Gives the proxy's or the caller's id if it is plain, or else a new one. It is no secret."""
    given: str = environ.get("HTTP_X_REQUEST_ID", "")
    return given if given and _REQUEST_ID.fullmatch(given) else random.randbytes(16).hex()


def note_exception(environ: WSGIEnvironment, error: BaseException) -> None:
    environ[EXCEPTION] = _describe(error)


def _describe(error: BaseException) -> dict[str, object]:
    """Gives the type and the frames. The message is left out, since it may quote the request."""
    frames = [
        f"{frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_name}"
        for frame, line in walk_tb(error.__traceback__)
    ]
    return {"type": type(error).__name__, "frames": frames[-_FRAMES:]}


class _JsonLines(logging.Formatter):
    """Writes a record's `fields` and exception, but not its message: gunicorn's quote requests."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[1]:
            line["exception"] = _describe(record.exc_info[1])
        return orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_UTC_Z).decode()


class _Output(logging.Handler):
    """Writes short runs of whole lines, so that the lines of several workers never mix.

    Writing them one by one, its thread would fall behind the many that make them.
    """

    def __init__(self, waiting: Queue[logging.LogRecord], drop: Callable[[int], None]) -> None:
        super().__init__()
        self._waiting, self._drop, self._lines = waiting, drop, b""

    def handle(self, record: logging.LogRecord) -> bool:
        """Takes no lock, since Python's exit would wait for it while the output is blocked."""
        line = record.msg.encode()
        if len(self._lines) + len(line) > select.PIPE_BUF:
            self._write()
        self._lines += line
        if self._waiting.empty():
            self._write()
        return True

    def _write(self) -> None:
        lines, self._lines = self._lines, b""
        try:
            os.write(_STDOUT, lines)
        except OSError:
            self._drop(lines.count(b"\n"))


class _Listener(QueueListener):
    def dequeue(self, block: bool) -> logging.LogRecord:
        """Lets lines gather for a moment. Waking this thread for each would slow every request."""
        with suppress(Empty):
            return super().dequeue(False)
        time.sleep(_GATHERING_SECONDS)
        return super().dequeue(block)


class Log(QueueHandler):
    """Standard output. If that is closed, full or unread, it loses lines and fails no request."""

    def __init__(self, drop_lines: Callable[[int], None]) -> None:
        self._waiting: Queue[logging.LogRecord] = Queue(_WAITING_LINES)
        super().__init__(self._waiting)
        self.setFormatter(_JsonLines())
        self._drop_lines = drop_lines
        self._output = _Output(self._waiting, drop_lines)
        self._listener: QueueListener | None = None

    def start(self) -> None:
        """Moves the writing to a thread. Call it in a worker, since no thread survives a fork."""
        self._listener = _Listener(self._waiting, self._output)
        self._listener.start()

    def drain(self) -> None:
        """Gives the last lines a second to leave."""
        waiting = Thread(target=self._waiting.join, daemon=True)
        waiting.start()
        waiting.join(1)
        self._drop_lines(self._waiting.qsize())

    def enqueue(self, record: logging.LogRecord) -> None:
        if self._listener is None:
            self._output.handle(record)
            return
        try:
            self._waiting.put_nowait(record)
        except Full:
            self._drop_lines(1)
