"""What gunicorn's threaded worker lacks for clients that are silent or slow, and for a proxy."""

import resource
import selectors
import socket
import struct
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from gunicorn.workers.gthread import TConn, ThreadWorker
from werkzeug.wsgi import ClosingIterator

SILENCE_SECONDS = 9

_CONNECTIONS = 8192
_OTHER_FILES = 128


def give_up_on_silence(listener: socket.socket) -> None:
    """Accepted sockets inherit this, so a client that stops sending or reading frees its thread."""
    for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
        listener.setsockopt(socket.SOL_SOCKET, option, struct.pack("ll", SILENCE_SECONDS, 0))
    # The timeout above starts again after a partial write. Linux has an exact one.
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, SILENCE_SECONDS * 1000)


def make_room_for_connections() -> int:
    """Raises the limit on open files if it can. Gives the connections that a worker may hold."""
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _CONNECTIONS + _OTHER_FILES
    if 0 <= allowed < wanted:
        allowed = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
        return allowed - _OTHER_FILES
    return _CONNECTIONS


def sending_answers_whole(app: WSGIApplication) -> WSGIApplication:
    """On Linux, makes the headers leave with the body, which gunicorn writes apart.

    If a worker were killed between the two, a proxy could no longer retry the request.
    """

    def corked_app(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        body = app(environ, start_response)
        pieces = _corked(body, environ["gunicorn.socket"])
        return ClosingIterator(pieces, getattr(body, "close", None))

    return corked_app if hasattr(socket, "TCP_CORK") else app


def _corked(body: Iterable[bytes], client: socket.socket) -> Iterator[bytes]:
    """The cork holds a partial packet back. A linger of 0 drops it, should the process die."""

    def cork(on: bool) -> None:
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_CORK, on)
        client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", on, 0))

    cork(True)
    # `yield from` would close the body, which the caller does.
    for piece in body:  # noqa: UP028
        yield piece
    cork(False)


class Worker(ThreadWorker):  # type: ignore[misc]
    """Makes the two changes for which gunicorn has neither a setting nor a hook."""

    def enqueue_req(self, conn: TConn) -> None:
        """A new connection gets a thread only once it speaks, and is closed if it never does.

        gunicorn would give it a thread for 5 seconds, and then keep it as long as a reused one.
        """
        if conn.initialized or conn.data_ready:
            super().enqueue_req(conn)
            return
        conn.timeout = time.monotonic() + SILENCE_SECONDS
        self.pending_conns.append(conn)
        on_data = partial(self.on_pending_socket_readable, conn)
        self.poller.register(conn.sock, selectors.EVENT_READ, on_data)

    def handle(self, conn: TConn) -> object:
        """gunicorn's main loop would stop for 2 seconds while a client is slow to close."""
        keep_alive = super().handle(conn)
        if not keep_alive:
            with suppress(OSError):
                conn.sock.shutdown(socket.SHUT_RD)
        return keep_alive
