"""Keeps light requests quick, whatever else is asked.

A request is weighed by the work that it asks for, not by its route. Each starts in its thread.
Past a few milliseconds' worth, it goes on when no other such is running. Past a twentieth of a
second's worth, it is heavy: it starts again in the queue, since nothing it did had any effect.
"""

from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import partial
from threading import Lock
from wsgiref.types import WSGIEnvironment

from flask import Response

from baraka.contract import limits
from baraka.contract.routes.route import Route
from baraka.core.work import WATCHER
from baraka.web.heavy import PLACES, HeavyQueue
from baraka.web.incoming import Body, call_of
from baraka.web.outgoing import View, reply_to, response_to

QUICK_WORK = 5_000
LIGHT_WORK = 50_000
# A request that waits holds a thread, so these come on top of those in the settings.
WAITING_THREADS = PLACES + 24

_BYTES_PER_WORK = 100
_SHARED_BYTES = 1024 * 1024
_PIECE = 256 * 1024


class _Heavy(Exception):
    pass


class _Scale:
    """Weighs one request, for as long as it is entered."""

    def __init__(self, turn: Lock) -> None:
        self._turn, self._has_turn = turn, False
        self._weight = 0

    def __enter__(self) -> "_Scale":
        self._watching = WATCHER.set(self.add)
        return self

    def __exit__(self, *_: object) -> None:
        WATCHER.reset(self._watching)
        if self._has_turn:
            self._turn.release()

    def add(self, units: int) -> None:
        self._weight += units
        if self._weight > QUICK_WORK:
            if self._weight > LIGHT_WORK:
                raise _Heavy
            if not self._has_turn:
                self._has_turn = self._turn.acquire()


def _parsing_work(body: bytes) -> int:
    """By the value. It weighs, though the work limit does not count it."""
    return body.count(b",") + body.count(b"{") + body.count(b"[") + len(body) // _BYTES_PER_WORK


class Triage:
    """Made before the workers are, so that each has its own copy."""

    def __init__(self) -> None:
        self._turn, self._queue = Lock(), HeavyQueue()

    def respond(self, environ: WSGIEnvironment, route: Route, view: View) -> Response:
        body = Body(environ, route.body_limit)
        if body.is_within(limits.BODY_BYTES):
            sent, call = body.whole(), call_of(environ)
            with suppress(_Heavy), _Scale(self._turn) as scale:
                scale.add(_parsing_work(sent))
                return view(sent, call)
        return self._respond_to_heavy(environ, route, body)

    def _respond_to_heavy(self, environ: WSGIEnvironment, route: Route, body: Body) -> Response:
        call = call_of(environ)
        with ExitStack() as until_sent:
            until_sent.enter_context(self._queue.admit(environ.get("HTTP_X_BARAKA_CALLER")))
            sent = body.whole()
            # Parsed, a body of many values can take 40 times its size.
            alone = _parsing_work(sent) > LIGHT_WORK or len(sent) > _SHARED_BYTES
            reply = self._queue.run(partial(reply_to, environ, route, sent, call), alone=alone)
            response = response_to(environ, call, reply)
            # In pieces: the traceback of a failed write would keep the whole answer in memory.
            response.response = _pieces(reply.body)
            response.call_on_close(until_sent.pop_all().close)
            return response


def _pieces(answer: bytes) -> Iterator[bytes]:
    for start in range(0, len(answer), _PIECE):
        yield answer[start : start + _PIECE]
