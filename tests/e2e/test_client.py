"""The JavaScript client as served: in Node against a mock, and in a page of another origin."""

import json
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from baraka.web.queue import WAIT_SECONDS
from tests.e2e.playground.mock import Answer, answering
from tests.support.server import serving
from tests.web.heavy import LARGE_ODDS, held_up

ATTACK = {
    "attacker": {"reaction": 3, "skill": 2, "characteristic": 3, "weapon": {"damage": "1d6+2"}},
    "defender": {"reaction": 2, "armor": 1, "hp": 20},
}
PAGE = Answer(body="<!doctype html><title>A plugin</title>", headers={"Content-Type": "text/html"})

# Gives what a call returns, or what it throws, as JSON.
OUTCOME = """(call, BarakaError) => call.then(
    (body) => ({ body }),
    (error) => ({ ...error, name: error.name, ours: error instanceof BarakaError }),
)"""


@pytest.fixture(scope="module")
def node(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("client")
    (folder / "client.mjs").write_bytes(server.send("GET", "/client.js")[1])

    def run(url, call='baraka.post("/v1/roll", { notation: "1d6" })', **options):
        script = f"""
            import {{ Baraka, BarakaError, newSeed }} from "./client.mjs";
            const baraka = new Baraka({json.dumps(url)}, {json.dumps(options)});
            console.log(JSON.stringify(await ({OUTCOME})((async () => {call})(), BarakaError)));
        """
        command = ["node", "--input-type=module", "--eval", script]
        ran = subprocess.run(command, cwd=folder, capture_output=True, timeout=60, check=False)
        assert ran.returncode == 0, ran.stderr.decode()
        return json.loads(ran.stdout)

    return run


def problem(status, code, **headers):
    return Answer(status, json.dumps({"status": status, "code": code, "detail": "No."}), headers)


@pytest.mark.parametrize(
    "first",
    [Answer(status) for status in (429, 502, 503, 504)]
    + [Answer(fault=fault) for fault in ("drop", "silent", "stall")],
    ids=lambda answer: answer.fault or answer.status,
)
def test_a_retry_sends_the_same_seed(node, first):
    with answering(first, Answer()) as mock:
        assert node(mock.url, timeout=1500) == {"body": {"result": "fine"}}
    one, two = mock.received
    assert one.body == two.body
    assert re.fullmatch("s[0-9a-f]{32}", one.body["seed"])


def test_by_default_it_outwaits_the_servers_queue(node):
    path, body = LARGE_ODDS
    call = f"baraka.post({json.dumps(path)}, {body}).then(Object.keys)"
    with serving("--workers", "1") as server, ThreadPoolExecutor(2) as threads:
        with held_up(server, threads):
            answer = threads.submit(node, server.url, call, retries=0)
            time.sleep(WAIT_SECONDS - 3)
        assert "result" in answer.result()["body"]


@pytest.mark.parametrize("status", [400, 404, 409, 413, 422, 500])
def test_other_problems_are_not_retried(node, status):
    with answering(problem(status, "some-code")) as mock:
        error = node(mock.url)
    [only] = mock.received
    assert (error["ours"], error["status"], error["code"]) == (True, status, "some-code")
    assert (error["request"], error["errors"], error["needed"]) == (only.body, [], None)


@pytest.mark.parametrize(("fault", "code"), [("drop", "network"), ("silent", "timeout")])
def test_giving_up_says_why_and_what_was_sent(node, fault, code):
    with answering(Answer(fault=fault)) as mock:
        error = node(mock.url, timeout=1000, retries=1)
    assert (error["ours"], error["status"], error["code"]) == (True, 0, code)
    assert [sent.body for sent in mock.received] == [error["request"]] * 2


def test_there_are_two_retries_by_default(node):
    with answering(problem(503, "busy")) as mock:
        assert node(mock.url)["code"] == "busy"
    assert len(mock.received) == 3


def test_retry_after_is_waited_for(node):
    with answering(Answer(429, headers={"Retry-After": "1"}), Answer()) as mock:
        assert "body" in node(mock.url)
    assert mock.received[1].at - mock.received[0].at > 0.95


@pytest.mark.parametrize("wait", ["3600", "Fri, 01 Jan 2100 00:00:00 GMT"])
def test_a_long_retry_after_fails_at_once(node, wait):
    with answering(Answer(429, headers={"Retry-After": wait})) as mock:
        assert node(mock.url)["status"] == 429
    assert len(mock.received) == 1


@pytest.mark.parametrize("status", [200, 403])
def test_a_page_in_place_of_json_is_an_error(node, status):
    with answering(Answer(status, PAGE.body)) as mock:
        error = node(mock.url)
    assert (error["status"], error["code"]) == (status, "unexpected-response")


@pytest.mark.parametrize(
    "answer", [Answer(fault="silent"), problem(429, "x", **{"Retry-After": "9"})]
)
def test_the_callers_signal_ends_a_try_or_a_pause(node, answer):
    call = 'baraka.post("/v1/roll", {}, { signal: AbortSignal.timeout(1000) })'
    with answering(answer) as mock:
        assert node(mock.url, call) == {"name": "TimeoutError", "ours": False}
    assert len(mock.received) == 1


def test_seeds_are_added_only_where_they_are_missing(node):
    call = """{
        const item = (request) => ({ path: "/v1/roll", request });
        const batch = { items: [item({}), item({ seed: null }), item({ seed: 0 })] };
        const plain = {};
        await baraka.post("/v1/batch/?lang=fr", batch);
        await baraka.post("/v1/verify", { records: [item({})] });
        await baraka.post("/v1/roll", { seed: 0 });
        await baraka.post("/v1/roll", plain);
        return [plain, ...batch.items.map(({ request }) => request)];
    }"""
    with answering(Answer()) as mock:
        assert node(mock.url, call)["body"] == [{}, {}, {"seed": None}, {"seed": 0}]
    batch, verify, zero, plain = (sent.body for sent in mock.received)
    first, second, third = (item["request"]["seed"] for item in batch["items"])
    assert (list(batch), third, zero) == (["items"], 0, {"seed": 0})
    assert len({first, second, plain["seed"]} - {None}) == 3
    assert verify == {"records": [{"path": "/v1/roll", "request": {}}]}


def test_options_become_headers_under_a_path_prefix(node):
    with answering(Answer()) as mock:
        node(f"{mock.url}/dice/", 'baraka.get("/v1/systems")', language="fr", strict=True)
    [sent] = mock.received
    assert sent.path == "/dice/v1/systems"
    assert (sent.headers["accept-language"], sent.headers["prefer"]) == ("fr", "handling=strict")


def test_a_fetch_of_ones_own_is_used(node):
    call = """new Baraka("/here", { fetch: async (url) => Response.json({ url }) }).get("/x")"""
    assert node("", call) == {"body": {"url": "/here/x"}}


def test_a_page_of_another_origin_reads_results_and_errors(browser, server):
    script = f"""async ([url, path, body]) => {{
        const {{ Baraka, BarakaError }} = await import(`${{url}}/client.js`);
        const baraka = new Baraka(url, {{ language: "fr", strict: true }});
        return ({OUTCOME})(baraka.post(path, body), BarakaError);
    }}"""
    with answering(PAGE) as other, browser.new_context() as context:
        page = context.new_page()
        # As on a plain-http origin.
        page.add_init_script("delete Crypto.prototype.randomUUID; delete Crypto.prototype.subtle;")
        page.goto(other.url)

        def post(body, path="/v1/epsilon/attack"):
            return page.evaluate(script, [server.url, path, body])

        faces = {"attack": [5, 5], "defense": [1, 2], "damage": [4]}
        dice = [{"name": name, "faces": rolled} for name, rolled in faces.items()]
        hit = post(ATTACK | {"dice": dice})["body"]
        assert hit["result"]["defender"]["hp"] == 20 - (4 + 2)
        assert "dégâts" in hit["summary"]

        needed = post(ATTACK | {"dice_only": True})
        assert (needed["status"], needed["code"]) == (409, "dice-needed")
        roll = {"name": "attack", "count": 2, "sides": 6, "lowest": 1}
        assert needed["needed"] == roll | {"roller": None, "label": "Attaque"}

        invalid = post(ATTACK | {"defender": {"reaction": "2"}})
        assert (invalid["status"], invalid["code"]) == (422, "invalid-request")
        assert [error["pointer"] for error in invalid["errors"]] == ["/defender/reaction"]
        assert post(ATTACK, "/v1/chess/attack")["code"] == "not-found"
