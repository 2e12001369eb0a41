import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baraka.api.catalog import catalog
from tests.support.api import STRICT, assert_problem, objects, request_content

MANY = settings(max_examples=settings().max_examples * 10)
PATHS = st.sampled_from(list(catalog().routes))
PIECES = [
    *(c.encode() for c in '{}[]",:\\ \n-.e01'),
    b'"seed"',
    b"null",
    b"NaN",
    b"\\ud800",
    b"1e999",
    b"\xff\xfe",
    b"\xef\xbb\xbf",
    b"\xe9",
    b"\x00",
    b"9" * 5000,
    b"[" * 40,
]
ANY_JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(st.characters())
    | st.sampled_from([2**64, -(2**63) - 1, 1000, 10**6]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(st.characters()), inner, max_size=3)
    ),
    max_leaves=5,
)


def assert_answered(response):
    if response.status_code != 200:
        assert response.status_code in (400, 409, 413, 415, 422), response.data
        assert_problem(response.json, response.status_code)
        assert len(response.data) < 10_000


@pytest.mark.parametrize(
    ("body", "says"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b"{'notation': '1d6'}", "line 1, column 2: a key in double quotes"),
        (b'{\n"notation": "1d6"', "line 2"),
        (b'{"notation": "1d6"} x', "more follows"),
        (b'{"notation": "1d6", "notation": "1d8"}', "`notation` appears twice"),
        (b'{"notation": NaN}', "NaN"),
        (b'{"notation": -Infinity}', "-Infinity"),
        (b'{"seed": "\xe9"}', "Byte 10 is not valid UTF-8"),
        (b"\xff\xfe{", "UTF-16"),
        (b'{"seed": ' + b"9" * 5000 + b"}", "thousands of digits"),
        (b"[" * 33 + b"]" * 33, "32 levels"),
        (b'{"a":' * 500 + b"0" + b"}" * 500, "32 levels"),
        (b'["\\\\",' + b"[" * 100_000 + b"]" * 100_001, "32 levels"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_malformed_json_says_where_or_why(client, body, says):
    response = client.post("/v1/roll", data=body, content_type="application/json")
    assert (response.status_code, response.json["code"]) == (400, "malformed-json")
    assert says in response.json["detail"]


@pytest.mark.parametrize(
    ("body", "english", "french"),
    [
        ("'{notation:2d6}'", "cmd.exe", "guillemets"),
        ("'{seed:", "cmd.exe", "guillemets"),
        ("""'{"notation": "2d6"}'""", "no quote around the whole", "sans rien autour"),
        ("{ notation: 2d6 }", "PowerShell", "guillemets"),
        (r"{\"notation\":\"2d6\"}", "PowerShell", "guillemets"),
        ('--x\r\nContent-Disposition: form-data; name="seed"', "a form", "un formulaire"),
        ("notation=2d6", "a form", "un formulaire"),
        ("attacker%5Breaction%5D=3&seed=a", "a form", "un formulaire"),
        ('json={"notation": "2d6"}', "a form", "un formulaire"),
        ("%7b%22notation%22%3a%222d6%22%7d", "UnityWebRequest", "encodé comme une URL"),
        ("%0A++%7B%22notation%22%3A4%7D=", "URL-encoded", "encodé comme une URL"),
        ('{notation: "2d6"}', "column 2: a key in double quotes", "colonne 2"),
        ('{"notation": a=b}', "column 14", "colonne 14"),
        ("2d6", "more follows", "du texte suit"),
    ],
)
def test_json_mangled_on_its_way_is_told_from_a_slip(client, body, english, french):
    for language, says in (("en", english), ("fr", french)):
        problem = client.post(f"/v1/roll?lang={language}", data=body).json
        assert problem["code"] == "malformed-json"
        assert says in problem["detail"]


def test_a_body_of_nothing_but_brackets_is_refused_before_it_is_parsed(client):
    response = client.post("/v1/batch", data=b"[" + b"[]," * 500_000 + b"not even JSON")
    assert response.json["code"] == "too-much-work"


def test_32_levels_are_read_and_brackets_in_text_are_not_levels(client):
    assert client.post("/v1/roll", data=b"[" * 32 + b"]" * 32).status_code == 422
    seed = '\\"' + "[{" * 50
    assert client.post("/v1/roll", json={"notation": "4", "seed": seed}).json["seed"] == seed


@pytest.mark.parametrize(
    "number",
    [
        "-" + "9" * 4000,
        str(2**64),
        "1e999",
        "1e-999",
        "1e-99999999999999999999",
        "3.00000000000000000001",
        "9007199254740993.0",
    ],
    ids=lambda number: number[:24],
)
def test_a_number_that_cannot_be_held_is_refused_at_its_field(client, number):
    for path, field, rest in (
        ("/v1/roll", "seed", ',"notation":"4"'),
        ("/v1/epsilon/defense-rolls", "count", ""),
    ):
        response = client.post(path, data=f'{{"{field}":{number}{rest}}}')
        assert [error["pointer"] for error in response.json["errors"]] == [f"/{field}"]


@pytest.mark.parametrize("number", ["3.000000000000000000000", "0.3e1", "30e-1"])
def test_a_whole_number_may_be_written_at_length(client, number):
    assert client.post("/v1/roll", data=f'{{"notation":{number}}}').json["result"]["total"] == 3


@pytest.mark.parametrize(
    ("headers", "lenient"),
    [
        ({}, 200),
        ({"Content-Type": "text/plain"}, 200),
        ({"Content-Type": "application/json; charset=latin1"}, 200),
        ({"Content-Type": "application/xml"}, 415),
        ({"Content-Type": "multipart/form-data; boundary=x"}, 415),
        ({"Content-Type": "application/json; charset=utf-7"}, 415),
        ({"Content-Type": "application/json", "Content-Encoding": "gzip"}, 415),
    ],
)
def test_media_types(client, headers, lenient):
    body = b'{"notation": "4"}'
    assert client.post("/v1/roll", data=body, headers=headers).status_code == lenient
    assert (
        client.post("/v1/roll", data=body, headers=headers | STRICT).json["code"]
        == "unsupported-media-type"
    )


@pytest.mark.parametrize(
    ("encoding", "declared"),
    [
        *((name, name) for name in ("latin1", "ISO_8859-1", "windows-1252", "utf-16", "utf-16be")),
        ("utf-8-sig", "latin1"),
        ("utf-16", "utf-16le"),
        ("utf-16", "utf-8"),
    ],
)
def test_a_declared_charset_is_read_unless_a_byte_order_mark_differs(client, encoding, declared):
    body = '{"notation": "4", "seed": "épée"}'.encode(encoding)
    sent = client.post("/v1/roll", data=body, content_type=f"application/json; charset={declared}")
    assert sent.json["seed"] == "épée"


@pytest.mark.parametrize("half", [rb"\ud83c", b"\xed\xa0\xbc"])
def test_half_of_a_character_is_refused_wherever_it_is(client, half):
    problem = client.post("/v1/roll", data=b'{"notation": "4", "seed": "%b"}' % half).json
    assert problem["detail"].startswith("/seed: The text holds half of a character")
    for body in (b'{"%b": 1}', b'{"%b": 1, "%b": 2}', b'{"notation": "%b"}'):
        assert_answered(client.post("/v1/roll", data=body.replace(b"%b", half)))


def test_a_byte_order_mark_is_read_unless_strict(client):
    body = b"\xfe\xff" + '{"notation": "4"}'.encode("utf-16-be")
    sent = {"data": body, "content_type": "application/json"}
    assert client.post("/v1/roll", **sent).status_code == 200
    assert client.post("/v1/roll", **sent, headers=STRICT).status_code == 400


@pytest.mark.fuzz
@MANY
@given(
    PATHS,
    st.binary() | st.lists(st.sampled_from(PIECES)).map(b"".join),
    st.sampled_from(["", "; charset=latin1", "; charset=utf-16", "; charset=cp1252"]),
)
def test_any_bytes_give_a_result_or_a_problem(client, path, body, charset):
    assert_answered(client.post(path, data=body, content_type=f"application/json{charset}"))


@pytest.mark.fuzz
@MANY
@given(PATHS, st.data(), st.sampled_from([{}, STRICT, {"Accept-Language": "fr"}]))
def test_any_value_anywhere_gives_a_result_or_a_problem(client, path, data, headers):
    request = json.loads(json.dumps(request_content(path)["example"]))
    parts = list(objects(request))
    part = parts[data.draw(st.integers(0, len(parts) - 1))]
    part[data.draw(st.sampled_from(list(part)) | st.text(st.characters()))] = data.draw(ANY_JSON)
    assert_answered(
        client.post(
            path, data=json.dumps(request), content_type="application/json", headers=headers
        )
    )


@pytest.mark.fuzz
@MANY
@given(
    st.sampled_from(
        ["Accept", "Accept-Language", "Prefer", "Content-Type", "Origin", "X-Request-Id"]
    ),
    st.text(st.characters(min_codepoint=32, max_codepoint=255))
    | st.text('q=;,."*/ 019-frapplicationjson'),
)
def test_any_header_gives_a_result_or_a_problem(client, name, value):
    for body in (b'{"notation": "4"}', b"{}"):
        assert_answered(
            client.post("/v1/roll", data=body, headers={name: value}, query_string={"lang": value})
        )
