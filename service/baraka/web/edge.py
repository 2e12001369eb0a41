"""What every request passes through, routed or not: its id, the log and the metrics."""

import logging
from collections.abc import Callable, Iterable
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from baraka.api.routes.address import route_path
from baraka.web.access_log import EXCEPTION, Log, request_id
from baraka.web.metrics import METHODS, OTHER, Metrics

# The libraries parse these in full, and Flask-Compress keeps its own in a cache. Repeated on many
# lines, a header can come to 800 kB.
_SHORTENED = ("HTTP_ACCEPT_ENCODING", "HTTP_ACCESS_CONTROL_REQUEST_HEADERS")
_LONGEST = 1024


class Edge:
    """WSGI middleware sees a request once, wherever it runs and however often it is tried."""

    def __init__(self, app: WSGIApplication, rules: list[str], *, access_log: bool) -> None:
        self._app = app
        self._paths = frozenset(rule for rule in rules if "<" not in rule)
        self._folders = [(rule.partition("<")[0], rule) for rule in rules if "<" in rule]
        self.metrics = Metrics(rules)
        self.log = Log(self.metrics.drop_lines)
        # Each app has a logger of its own, which `getLogger` would not give.
        self._logger = logging.Logger("baraka", logging.INFO if access_log else logging.ERROR)
        self._logger.addHandler(self.log)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started, id_ = perf_counter(), request_id(environ)
        environ["PATH_INFO"] = route_path(environ.get("PATH_INFO", ""))
        for header in _SHORTENED:
            if header in environ:
                environ[header] = environ[header][:_LONGEST]

        def respond(
            status: str, headers: list[tuple[str, str]], *exc_info: Any
        ) -> Callable[[bytes], object]:
            self._record(environ, id_, int(status[:3]), perf_counter() - started)
            ours = [("X-Request-Id", id_), ("X-Content-Type-Options", "nosniff")]
            return start_response(status, headers + ours, *exc_info)

        return self._app(environ, respond)

    def _record(self, environ: WSGIEnvironment, id_: str, status: int, seconds: float) -> None:
        method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in METHODS else OTHER
        route = self._route_of(environ["PATH_INFO"])
        self.metrics.observe(method, route, status, seconds)
        fields = {
            "request_id": id_,
            "method": method,
            "route": route,
            "status": status,
            "duration_ms": round(seconds * 1000, 3),
        }
        if exception := environ.get(EXCEPTION):
            fields["exception"] = exception
        level = logging.ERROR if status >= 500 else logging.INFO
        self._logger.log(level, "request", extra={"fields": fields})

    def _route_of(self, path: str) -> str:
        if path in self._paths:
            return path
        return next((rule for start, rule in self._folders if path.startswith(start)), OTHER)
