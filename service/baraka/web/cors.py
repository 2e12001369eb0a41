"""CORS headers go on errors too, so that a page can read them. Only `/metrics` has none."""

import re
from collections.abc import Sequence

from flask import Flask, Response, request
from flask_cors import CORS

ALLOWED_HEADERS = ["Accept", "Accept-Language", "Content-Type", "Prefer", "X-Request-Id"]


def allow_origins(app: Flask, origins: Sequence[str]) -> None:
    anyone = "*" in origins
    CORS(
        app,
        resources=r"(?!/metrics$)",
        # flask-cors would take the brackets of an IPv6 address for a pattern.
        origins="*" if anyone else [re.compile(re.escape(origin) + r"\Z") for origin in origins],
        send_wildcard=anyone,
        methods=["GET", "POST", "OPTIONS"],
        allow_headers=ALLOWED_HEADERS,
        expose_headers=["X-Request-Id", "Retry-After", "Preference-Applied", "Allow"],
        allow_private_network=True,
        max_age=7200,
        vary_header=False,
        intercept_exceptions=False,
    )
    app.before_request(_answer_preflight)
    if not anyone:
        app.after_request(_vary_by_origin)


def _answer_preflight() -> Response | None:
    """A preflight passes even for a wrong path, so that the page can read the 404 that follows."""
    if request.method == "OPTIONS" and request.access_control_request_method:
        return Response(status=204)
    return None


def _vary_by_origin(response: Response) -> Response:
    """flask-cors leaves this off for a refused origin, whose answer a cache would then reuse."""
    response.vary.add("Origin")
    return response
