"""The pages and files that the package serves: the playground, the client, Swagger UI."""

from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, request, send_from_directory

from baraka.web.incoming import ignore_impossible_dates
from baraka.web.spec import SWAGGER_FILES

_PLAYGROUND = Path(__file__).parents[1] / "playground"
_SWAGGER = str(files("flask_swagger_ui") / "dist")

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

pages = Blueprint("pages", __name__)
pages.before_request(lambda: ignore_impossible_dates(request.environ))


@pages.get("/")
def playground() -> Response:
    return static_file("page/index.html")


@pages.get("/client.js")
def client() -> Response:
    return static_file("client.js")


@pages.get("/static/<path:name>")
def static_file(name: str) -> Response:
    # Some systems map .js to a type that browsers refuse for a module.
    kind = "text/javascript" if name.endswith(".js") else None
    response = send_from_directory(_PLAYGROUND, name, mimetype=kind)
    response.headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
    return response


@pages.get(f"{SWAGGER_FILES}<name>")
def swagger_file(name: str) -> Response:
    return send_from_directory(_SWAGGER, name)
