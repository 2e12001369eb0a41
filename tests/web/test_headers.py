"""Any header on any route, pages included, against a real server."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baraka.web.app import create_app
from tests.support.api import SPEC, assert_problem, request_content

HUGE_YEAR = "Mon, 01 Jan 9999999999 00:00:00 GMT"
FILES = ["/", "/client.js", "/static/page/index.html", "/docs/files/swagger-ui.css"]
PAGES = sorted(
    {rule.rule for rule in create_app().url_map.iter_rules() if not rule.arguments}
    - set(SPEC["paths"])
    | {*FILES, "/nowhere"}
)
NUMBERS = st.sampled_from(
    ["", "0", "1", "-1", "31", "99", "2026", "9" * 10, "9" * 30, "9" * 5000, "²"]
)


def shaped(template, *parts):
    return st.tuples(*parts).map(lambda values: template.format(*values))


DATES = st.builds(
    "Mon, 01 Jan 2026 10:20:30 +0500".replace,
    st.sampled_from(["01", "2026", "10", "30", "0500"]),
    NUMBERS,
)
RANGES = shaped("{}={}-{}", st.sampled_from(["bytes", "lines"]), NUMBERS, NUMBERS)
TAGS = st.sampled_from(["*", '"a"', 'W/"a", "b"', '"', "W/"])
WORDS = st.sampled_from(["fr", "*/*", "application/json", "text/plain", "gzip", "https", "/", "on"])
LISTS = shaped("{};{}={}, {}", WORDS, st.sampled_from(["q", "charset", "a*0*"]), NUMBERS, WORDS)
HOSTS = shaped("{}:{}", st.sampled_from(["x", "[::1]", "[", "xn--", "é", "a" * 70, "."]), NUMBERS)
SHAPES = {
    **dict.fromkeys(["If-Modified-Since", "If-Unmodified-Since", "Date"], DATES),
    **dict.fromkeys(["If-Match", "If-None-Match"], TAGS),
    **dict.fromkeys(["Accept", "Accept-Language", "Accept-Encoding", "Content-Type"], LISTS),
    **dict.fromkeys(["Prefer", "Cookie", "Cache-Control", "Authorization", "TE"], LISTS),
    **dict.fromkeys(["Host", "Origin", "X-Forwarded-Host", "X-Baraka-Caller"], HOSTS),
    **dict.fromkeys(["Content-Encoding", "Transfer-Encoding", "X-Request-Id"], WORDS),
    **dict.fromkeys(["SCRIPT_NAME", "PATH_INFO", "X-Forwarded-Proto", "X-Forwarded-Ssl"], WORDS),
    "If-Range": DATES | TAGS,
    "Range": RANGES | shaped("{},{}-", RANGES, NUMBERS),
    "Connection": st.sampled_from(["close", "upgrade", "keep-alive, Upgrade"]),
    "Upgrade": st.sampled_from(["websocket", "h2c"]),
    "Expect": st.just("100-continue"),
    "Access-Control-Request-Method": st.just("POST"),
}
NOISE = st.text(st.characters(min_codepoint=32, max_codepoint=255))
HEADERS = st.lists(
    st.sampled_from(list(SHAPES)).flatmap(
        lambda name: st.tuples(st.just(name), SHAPES[name] | NOISE)
    ),
    max_size=5,
).map(dict)


def assert_answered(server, method, path, body, headers):
    response, answer = server.send(method, path, body, headers)
    if "X-Request-Id" not in response.headers:
        # gunicorn refused it as broken HTTP, with a page of its own.
        assert response.status in (400, 414, 417, 431, 501)
        return
    assert response.status < 500, server.stdout.read_text().splitlines()[-1]
    assert response.headers["Access-Control-Allow-Origin"] == (None if path == "/metrics" else "*")
    if response.status >= 400 and response.status != 412 and method != "HEAD":
        assert_problem(json.loads(answer), response.status)


@pytest.mark.parametrize("path", FILES)
@pytest.mark.parametrize(
    "headers",
    [
        {"If-Modified-Since": HUGE_YEAR},
        {"If-Modified-Since": "Mon, 01 Jan 2026 00:00:00 +99999999999999999999"},
        {"If-Range": HUGE_YEAR, "Range": "bytes=0-3"},
    ],
    ids=["year", "zone", "range"],
)
def test_an_impossible_date_is_ignored(server, path, headers):
    response, page = server.send("GET", path, None, headers)
    assert (response.status, page) == (200, server.send("GET", path)[1])


def test_a_real_date_or_tag_still_saves_a_download(server):
    sent = server.send("GET", "/")[0].headers
    for headers in (
        {"If-Modified-Since": sent["Last-Modified"]},
        {"If-Modified-Since": HUGE_YEAR, "If-None-Match": sent["ETag"]},
    ):
        assert server.send("GET", "/", None, headers)[0].status == 304


@pytest.mark.fuzz
@pytest.mark.parametrize("path", PAGES)
@given(method=st.sampled_from(["GET", "HEAD", "OPTIONS", "POST"]), headers=HEADERS)
def test_any_headers_on_a_page(server, path, method, headers):
    assert_answered(server, method, path, None, headers)


@pytest.mark.fuzz
@pytest.mark.parametrize("path", SPEC["paths"])
@settings(max_examples=settings().max_examples // 6)
@given(headers=HEADERS)
def test_any_headers_on_a_route(server, path, headers):
    if "post" in SPEC["paths"][path]:
        assert_answered(server, "POST", path, json.dumps(request_content(path)["example"]), headers)
    else:
        assert_answered(server, "GET", path, None, headers)


@pytest.mark.fuzz
@pytest.mark.parametrize("name", ["If-Modified-Since", "If-Range", "If-None-Match", "Range"])
@given(path=st.sampled_from(FILES), data=st.data())
def test_any_condition_on_a_file(server, name, path, data):
    headers = {"Range": "bytes=0-3", name: data.draw(SHAPES[name])}
    assert_answered(server, "GET", path, None, headers)
