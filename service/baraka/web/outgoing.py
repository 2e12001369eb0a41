"""Replies as HTTP responses."""

from functools import partial
from wsgiref.types import WSGIEnvironment

from flask import Response

from baraka.api.call import Call
from baraka.api.routes.route import Reply
from baraka.web.incoming import discard_body, problem_type

# JSON is always UTF-8, but older Dart and PowerShell clients read Latin-1 unless they are told.
_UTF8 = "; charset=utf-8"
JSON = f"application/json{_UTF8}"

_BODY_MAY_BE_UNREAD = (404, 405, 413, 429, 503)
_RETRY_AFTER = {429: "1", 503: "5"}

Headers = list[tuple[str, str]]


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
