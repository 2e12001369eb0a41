"""Turns every error into a problem document."""

from flask import Flask, Response, current_app, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from baraka.api.problems import ProblemError, not_found
from baraka.api.routes.route import failed
from baraka.core.language import Text
from baraka.core.refusal import Refusal
from baraka.web.access_log import note_exception
from baraka.web.incoming import call_of
from baraka.web.outgoing import response_to

BAD_HTTP = Text(
    "The request is not valid HTTP, or its address or headers are too long.",
    "La requête n'est pas du HTTP valide, ou son adresse ou ses en-têtes sont trop longs.",
)
OUR_FAULT = Text(
    "This is a fault in Baraka. The X-Request-Id header finds it in the server's log.",
    "C'est un défaut de Baraka. L'en-tête X-Request-Id le retrouve dans le journal du serveur.",
)
_USE_METHOD = Text("This route takes {methods}.", "Cette route accepte {methods}.")


def handle_errors(app: Flask) -> None:
    """Registers our error handlers. Call it after flask-smorest, whose handler they replace."""
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(ProblemError, _respond)
    app.register_error_handler(Refusal, lambda refusal: _respond(ProblemError.of(refusal)))
    app.register_error_handler(Exception, _unexpected)


def _respond(problem: ProblemError) -> Response:
    call = call_of(request.environ)
    return response_to(request.environ, call, failed(problem, call))


def _http_error(error: HTTPException) -> Response:
    if isinstance(error, NotFound):
        return _respond(not_found(request.path, [r.rule for r in current_app.url_map.iter_rules()]))
    if isinstance(error, MethodNotAllowed):
        methods = ", ".join(sorted(error.valid_methods or ()))
        response = _respond(ProblemError("method-not-allowed", _USE_METHOD.fill(methods=methods)))
        response.headers["Allow"] = methods
        return response
    return _respond(ProblemError("bad-request", BAD_HTTP))


def _unexpected(error: Exception) -> Response:
    note_exception(request.environ, error)
    return _respond(ProblemError("internal-error", OUR_FAULT))
