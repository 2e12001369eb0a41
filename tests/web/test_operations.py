"""Logs, request ids and metrics."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from http.client import HTTPConnection

import pytest
from prometheus_client.parser import text_string_to_metric_families

from baraka.api.catalog import Catalog
from baraka.web.app import create_app
from tests.support.api import assert_problem
from tests.support.server import serving, wait_until
from tests.systems import tiny_game

SECRET = "a-secret-seed"


def test_one_line_a_request_and_metrics_across_workers():
    def call(number):
        body = json.dumps({"seed": SECRET, "notation": "1d6"})
        return server.send("POST", "/v1/roll/", body, {"X-Request-Id": f"call-{number}"})[0].status

    with serving("--workers", "3") as server, ThreadPoolExecutor(8) as pool:
        assert set(pool.map(call, range(200))) == {200}
        for number in range(5):
            server.send(f"METHOD{'X' * number}", f"/{SECRET}/{number}?seed={SECRET}")
        metrics = server.send("GET", "/metrics")[1].decode()
        log = server.log(207)
    lines = [json.loads(line) for line in log.splitlines()]
    rolls = [line for line in lines if line["route"] == "/v1/roll"]
    assert sorted(line["request_id"] for line in rolls) == sorted(f"call-{n}" for n in range(200))
    assert rolls[0].keys() == {
        "time",
        "level",
        "request_id",
        "method",
        "route",
        "status",
        "duration_ms",
    }
    assert SECRET not in log + metrics
    samples = [s for family in text_string_to_metric_families(metrics) for s in family.samples]
    counts = {
        (s.labels["method"], s.labels["route"]): s.value
        for s in samples
        if s.name == "baraka_requests_total"
    }
    assert counts == {("POST", "/v1/roll"): 200, ("other", "other"): 5, ("GET", "/healthz"): 1}
    assert [
        s.value for s in samples if s.name.endswith("_count") and s.labels["route"] == "/v1/roll"
    ] == [200]


def metric(server, name, **labels):
    families = text_string_to_metric_families(server.send("GET", "/metrics")[1].decode())
    samples = (sample for family in families for sample in family.samples if sample.name == name)
    return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())


def test_metrics_outlive_reloads_and_the_temporary_folder_and_leave_no_file(tmp_path):
    with serving("--workers", "2", TMPDIR=str(tmp_path)) as server:
        for reloads in range(3):
            assert server.send("POST", "/v1/roll", '{"notation": "4"}')[0].status == 200
            assert metric(server, "baraka_requests_total", route="/v1/roll") == reloads + 1
            if reloads == 1:
                # Fails unless it is empty.
                tmp_path.rmdir()
            server.reload()
        buckets = "baraka_request_duration_seconds_bucket"
        assert metric(server, buckets, route="/v1/roll", le="10.0") == 3
        assert 0 < metric(server, "baraka_request_duration_seconds_sum", route="/v1/roll") < 30


def get_often(server, times):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=20)) as connection:
        for _ in range(times):
            connection.request("GET", "/healthz")
            assert connection.getresponse().read() == b'{"status":"ok"}'


def test_a_log_that_nobody_reads_loses_lines_counts_them_and_resumes():
    def has_caught_up():
        server.send("GET", "/v1/systems")
        logged.extend(log.read() or b"")
        return b"/v1/systems" in logged

    reading, writing = os.pipe()
    os.set_blocking(reading, False)
    logged = bytearray()
    with (
        open(reading, "rb") as log,
        open(writing, "wb") as output,
        serving("--workers", "1", output=output) as server,
    ):
        get_often(server, 2_600)
        assert metric(server, "baraka_log_lines_dropped_total") > 0
        wait_until(has_caught_up, "the log to resume")
        dropped = metric(server, "baraka_log_lines_dropped_total")
        answered = metric(server, "baraka_requests_total") + 1
        server.process.terminate()
        assert server.process.wait(60) == 0
        logged.extend(log.read() or b"")
    assert len([json.loads(line) for line in logged.splitlines()]) + dropped == answered


def test_a_closed_log_fails_no_request():
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as output, serving("--workers", "1", output=output) as server:
        get_often(server, 10)
        wait_until(lambda: metric(server, "baraka_log_lines_dropped_total") > 10, "the count")


@pytest.mark.parametrize("given", ["", 'x" "y', "é", "x" * 65])
def test_a_request_id_that_is_not_plain_is_replaced(client, given):
    id_ = client.get("/healthz", headers={"X-Request-Id": given}).headers["X-Request-Id"]
    assert (len(id_), id_.isalnum()) == (32, True)


def test_an_unexpected_exception_is_a_logged_500_that_leaks_nothing(capfd):
    def broken(*_):
        raise KeyError(SECRET)

    game = replace(
        tiny_game.SYSTEM, endpoints=(replace(tiny_game.SYSTEM.endpoints[0], resolve=broken),)
    )
    response = (
        create_app(routes=Catalog([game]))
        .test_client()
        .post("/v1/duel/lunge", json={"seed": SECRET, "skill": 1})
    )
    printed = capfd.readouterr()
    assert_problem(response.json, 500)
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert "KeyError" not in response.text
    assert SECRET not in response.text + printed.out + printed.err
    line = json.loads(printed.out)
    assert (line["level"], line["request_id"]) == ("error", response.headers["X-Request-Id"])
    assert (line["exception"]["type"], line["exception"]["frames"][-1].split()[-1]) == (
        "KeyError",
        "broken",
    )
