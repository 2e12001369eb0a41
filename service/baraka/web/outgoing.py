"""Replies as HTTP responses."""

from collections.abc import Callable
from functools import partial
from wsgiref.types import WSGIEnvironment

from flask import Response

from baraka.contract.call import Call
from baraka.contract.problems import ProblemError
from baraka.contract.routes.route import Reply, Route, failed
from baraka.web.cors import Headers
from baraka.web.incoming import Body, call_of, discard_body, json_of, problem_type

# JSON is always UTF-8, but older Dart and PowerShell clients read Latin-1 unless they are told.
_UTF8 = "; charset=utf-8"
JSON = f"application/json{_UTF8}"
PROBLEM = f"application/problem+json{_UTF8}"

_BODY_MAY_BE_UNREAD = (404, 405, 413, 429, 503)
_RETRY_AFTER = {429: "1", 503: "5"}

# Answers a body in this thread, through the route's view. What it raises goes to `errors.py`.
View = Callable[[bytes, Call], Response]
# Reads a request's body, and decides where it is answered: by the view, or in another process.
Responder = Callable[[WSGIEnvironment, Route, View], Response]


def respond(environ: WSGIEnvironment, route: Route, view: View) -> Response:
    """Answers in this thread, however heavy the request. `baraka serve` has its own responder."""
    return view(Body(environ, route.body_limit).whole(), call_of(environ))


def reply_to(environ: WSGIEnvironment, route: Route, body: bytes, call: Call) -> Reply:
    """Gives the same answer as the view, in a process where Flask has no request."""
    try:
        return route.answer(json_of(environ, route.request.fields, body, strict=call.strict), call)
    except ProblemError as problem:
        return failed(problem, call)


def response_to(environ: WSGIEnvironment, call: Call, reply: Reply) -> Response:
    response = Response(reply.body, reply.status, _headers(environ, call, reply))
    if reply.status in _BODY_MAY_BE_UNREAD:
        response.call_on_close(partial(discard_body, environ))
    return response


def _headers(environ: WSGIEnvironment, call: Call, reply: Reply) -> Headers:
    headers: Headers = [("Content-Language", call.language)]
    if reply.status == 200:
        headers += [("Content-Type", JSON), ("Vary", "Accept-Language, Prefer")]
        if call.strict:
            headers.append(("Preference-Applied", "handling=strict"))
    else:
        kind = problem_type(environ) + _UTF8
        headers += [("Content-Type", kind), ("Vary", "Accept, Accept-Language, Prefer")]
        if reply.status in _RETRY_AFTER:
            headers.append(("Retry-After", _RETRY_AFTER[reply.status]))
    return headers
