"""The app factory."""

from flask import Flask, Response
from flask_compress import Compress
from prometheus_client import CONTENT_TYPE_LATEST

from baraka.api.catalog import Catalog, catalog
from baraka.web.blueprints import blueprints
from baraka.web.cors import allow_origins
from baraka.web.edge import Edge
from baraka.web.errors import handle_errors
from baraka.web.pages import pages
from baraka.web.settings import Settings
from baraka.web.spec import create_api

_COMPRESSION = {
    "COMPRESS_ALGORITHM": "gzip",
    # Higher levels take several times as long over the digits of large odds, for little gain.
    "COMPRESS_LEVEL": 2,
    # A file keeps its ranges and its ETag, and the proxy compresses it.
    "COMPRESS_STREAMS": False,
    "COMPRESS_EVALUATE_CONDITIONAL_REQUEST": False,
}


def create_app(settings: Settings | None = None, routes: Catalog | None = None) -> Flask:
    """Gives an app that answers every request in its own thread, however heavy it is."""
    settings = settings or Settings()
    app = routed_app(settings, routes or catalog())
    add_edge(app, settings)
    return app


def routed_app(settings: Settings, routes: Catalog) -> Flask:
    """Gives the app without its log and metrics, as a pool process needs it."""
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    app.config.update(_COMPRESSION)
    Compress(app)
    allow_origins(app, settings.cors_origins)

    api = create_api(app, routes)
    for blueprint in blueprints(routes):
        api.register_blueprint(blueprint)
    app.register_blueprint(pages)
    handle_errors(app)
    return app


def add_edge(app: Flask, settings: Settings) -> None:
    @app.get("/metrics")
    def metrics() -> Response:
        return Response(edge.metrics.render(), content_type=CONTENT_TYPE_LATEST)

    rules = [rule.rule for rule in app.url_map.iter_rules()]
    edge = app.extensions["edge"] = Edge(app.wsgi_app, rules, access_log=settings.access_log)
    app.wsgi_app = edge  # type: ignore[method-assign]
