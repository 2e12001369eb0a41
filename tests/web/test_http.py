"""Headers, methods and languages."""

import gzip

import pytest

from baraka.web.app import create_app
from baraka.web.settings import Settings
from tests.support.api import SPEC, assert_problem, request_content

ROLL = {"notation": "4"}
PREFLIGHT = {"Origin": "https://vtt.example", "Access-Control-Request-Method": "POST"}


@pytest.mark.parametrize(
    ("method", "path", "sent", "status"),
    [
        ("POST", "/v1/roll", {"json": ROLL}, 200),
        ("GET", "/v1/systems/", {}, 200),
        ("POST", "/v1/roll", {"data": "{"}, 400),
        ("POST", "/v1/nothing", {}, 404),
        ("POST", "/v1//roll", {"json": ROLL}, 404),
        ("GET", "/static/../app.py", {}, 404),
        ("GET", "/static/a%00b", {}, 404),
        ("GET", "/v1/roll", {}, 405),
        ("POST", "/v1/roll", {"json": {"notation": "1d6", "dice_only": True}}, 409),
        ("POST", "/v1/roll", {"data": " " * 262_145}, 413),
        ("POST", "/v1/roll", {"data": "<a/>", "content_type": "text/xml"}, 415),
        ("POST", "/v1/roll", {"json": {}}, 422),
    ],
)
def test_every_response_has_cors_and_every_error_is_a_problem(client, method, path, sent, status):
    response = client.open(path, method=method, **sent)
    assert response.status_code == status
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Credentials" not in response.headers
    if status != 200:
        assert response.content_type == "application/problem+json; charset=utf-8"
        assert_problem(response.json, status)


def test_a_mistyped_route_gets_a_suggestion(client):
    assert "Did you mean `/v1/epsilon/attack`?" in client.post("/v1/epsilon/atack").json["detail"]


def test_a_field_in_the_url_is_refused_and_other_keys_are_not(client):
    assert client.post("/v1/roll?seed=x", json=ROLL).json["errors"][0]["pointer"] == "/seed"
    assert client.post("/v1/roll?_=1", json=ROLL).status_code == 200


def test_a_405_keeps_allow(client):
    assert client.delete("/v1/roll").headers["Allow"] == "OPTIONS, POST"


@pytest.mark.parametrize("path", ["/v1/roll", "/v1/nothing"])
def test_a_preflight_passes_even_to_a_wrong_path_so_that_its_404_can_be_read(client, path):
    asked = {"Access-Control-Request-Headers": "Content-Type, Prefer"}
    response = client.options(path, headers=PREFLIGHT | asked)
    assert response.status_code == 204
    assert {"Content-Type", "Prefer"} <= set(
        response.headers["Access-Control-Allow-Headers"].split(", ")
    )


def test_origins_can_be_limited():
    client = create_app(
        Settings(cors_origins=("https://vtt.example",), access_log=False)
    ).test_client()
    ours, theirs = (
        client.get("/nothing", headers={"Origin": o}).headers
        for o in ("https://vtt.example", "https://other.example")
    )
    assert ours["Access-Control-Allow-Origin"] == "https://vtt.example"
    assert "Origin" in ours["Vary"].split(", ")
    assert "Origin" in theirs["Vary"].split(", ")
    assert "Access-Control-Allow-Origin" not in theirs


@pytest.mark.parametrize(
    ("origin", "allowed"),
    [
        ("http://[::1]:30000", True),
        ("https://vtt.example.other.example", False),
        ("https://vttxexample", False),
    ],
)
def test_an_origin_is_matched_whole_and_as_it_is_written(origin, allowed):
    settings = Settings(cors_origins=("https://vtt.example", "http://[::1]:30000"))
    response = create_app(settings).test_client().get("/healthz", headers={"Origin": origin})
    assert response.headers.get("Access-Control-Allow-Origin") == (origin if allowed else None)


@pytest.mark.parametrize("path", ["/metrics", "/metrics/", "/%6detrics"])
def test_no_page_of_another_origin_may_read_the_metrics(client, path):
    response = client.get(path, headers={"Origin": "https://vtt.example"})
    assert (response.status_code, response.access_control_allow_origin) == (200, None)


def test_an_answer_is_compressed_only_for_a_client_that_accepts_it(client):
    plain, packed = (
        client.get("/v1/epsilon/rules", headers=headers)
        for headers in ({}, {"Accept-Encoding": "gzip, br"})
    )
    assert (plain.content_encoding, packed.content_encoding) == (None, "gzip")
    assert gzip.decompress(packed.data) == plain.data
    assert "Accept-Encoding" in plain.vary


@pytest.mark.parametrize(
    ("accept", "kind"),
    [
        ("application/json", "application/json"),
        ("text/html, application/json;q=0.9, */*", "application/json"),
        ("application/json, application/problem+json", "application/problem+json"),
        ("*/*", "application/problem+json"),
    ],
)
def test_the_media_type_of_a_problem_follows_accept(client, accept, kind):
    response = client.post("/v1/roll", json={}, headers={"Accept": accept})
    assert response.content_type == f"{kind}; charset=utf-8"


@pytest.mark.parametrize(
    ("query", "accept", "word"),
    [
        ("", "", "gives"),
        ("", "fr-CA,fr;q=0.9,en;q=0.8", "donne"),
        ("", "de, en;q=0.5, fr;q=0.7", "donne"),
        ("", "en-GB, fr", "gives"),
        ("", "fr;q=0", "gives"),
        ("?lang=FR", "en", "donne"),
        ("?lang=en", "fr", "gives"),
        ("?lang=de", "fr", "donne"),
    ],
)
def test_language(client, query, accept, word):
    response = client.post(f"/v1/roll{query}", json=ROLL, headers={"Accept-Language": accept})
    assert response.json["summary"] == f"4 {word} 4."
    assert response.headers["Content-Language"] == {"gives": "en", "donne": "fr"}[word]


@pytest.mark.parametrize("path", SPEC["paths"])
def test_every_answer_declares_its_charset(client, path):
    posted = "post" in SPEC["paths"][path]
    example = request_content(path)["example"] if posted else None
    response = client.open(path, method="POST" if posted else "GET", json=example)
    assert (response.status_code, response.content_type) == (200, "application/json; charset=utf-8")


@pytest.mark.parametrize("path", ["/", "/docs", "/openapi.json", "/client.js", "/metrics"])
def test_every_page_declares_its_charset(client, path):
    with client.get(path) as response:
        assert response.mimetype_params["charset"] == "utf-8"


@pytest.mark.parametrize(
    ("path", "body", "varies"),
    [
        ("/v1/roll", ROLL, {"Accept-Language", "Prefer"}),
        ("/v1/roll", {}, {"Accept", "Accept-Language", "Prefer"}),
        ("/v1/nothing", {}, {"Accept", "Accept-Language", "Prefer"}),
    ],
)
def test_a_negotiated_answer_says_on_what(client, path, body, varies):
    response = client.post(path, json=body, headers={"Accept-Language": "fr"})
    assert set(response.vary) == {*varies, "Accept-Encoding"}
    assert response.headers["Content-Language"] == "fr"


def test_no_title_in_the_explorer_holds_markdown(client):
    paths = client.get("/openapi.json").json["paths"]
    titles = [operation["summary"] for path in paths.values() for operation in path.values()]
    assert "Give the odds of /attack" in titles
    assert [title for title in titles if "`" in title] == []


def test_systems_lists_the_games_and_the_limits(client):
    listed = client.get("/v1/systems").json
    assert [(s["id"], s["rules"]) for s in listed["systems"][:2]] == [
        ("epsilon", "epsilon/3"),
        ("eclipse-phase", "eclipse-phase/3"),
    ]
    assert (
        listed["limits"].items()
        >= {"body_bytes": 262_144, "bulk_body_bytes": 4_194_304, "combatants": 200}.items()
    )
