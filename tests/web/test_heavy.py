"""Heavy requests on a real server: they queue, and the others do not."""

import gzip
import json
import os
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from http.client import HTTPResponse
from itertools import islice

import pytest

from baraka.web.queue import PLACES
from tests.support.api import assert_problem
from tests.support.server import BARAKA, children, is_running, serving, wait_until
from tests.web.heavy import (
    ATTACK,
    HUGE_ODDS,
    LARGE_ODDS,
    SIMULATION,
    SMALL,
    batch,
    frozen_once_busy,
    held_up,
    simulation,
    warm_process,
)

HEAVY = {
    "simulation": simulation(60),
    "odds": LARGE_ODDS,
    "batch of attacks": batch(ATTACK, 1000),
    "batch of small simulations": batch(simulation(5), 12),
    "batch of one simulation": batch(simulation(60), 1),
    "large body": ("/v1/batch", '{"items": []}'.ljust(4_000_000)),
    "many values": ("/v1/verify", json.dumps({"records": [[]] * 50_000})),
}


@pytest.fixture
def lone():
    with serving("--workers", "1") as running:
        yield running


@pytest.fixture
def pool():
    with ThreadPoolExecutor(20) as threads:
        yield threads


def posted(server, path, body):
    """A connection on which the request has been sent."""
    client = socket.create_connection(("127.0.0.1", server.port), 60)
    head = f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}\r\n\r\n"
    client.sendall((head + body).encode())
    return client


@pytest.mark.parametrize("name", HEAVY)
def test_of_sixteen_heavy_requests_some_wait_some_are_told_to_retry_and_light_ones_pass(
    lone, pool, client, name
):
    path, body = HEAVY[name]
    with held_up(lone, pool):
        calls = [pool.submit(lone.send, "POST", path, body) for _ in range(15)]
        refused = list(islice(as_completed(calls, 60), 16 - PLACES))
        for response, problem in (call.result() for call in refused):
            assert_problem(json.loads(problem), 503)
            assert response.headers["Retry-After"] == "5"
            assert response.headers["Access-Control-Allow-Origin"] == "*"
        assert lone.send("GET", "/healthz")[0].status == 200
        assert [lone.send("POST", *small)[0].status for small in SMALL] == [200] * len(SMALL)
        waiting = [call for call in calls if not call.done()]
        assert len(waiting) == PLACES - 1
    # The test client answers in place, with no queue.
    expected = client.post(path, data=body).data
    assert {call.result()[1] for call in waiting} == {expected}


def test_many_light_requests_at_once_are_all_answered(lone):
    with ThreadPoolExecutor(60) as crowd:
        answers = crowd.map(lambda request: lone.send("POST", *request), SMALL * 10)
        assert {response.status for response, _ in answers} == {200}


def test_a_heavy_request_keeps_its_language_and_its_strictness(server):
    path, body = batch(("/v1/roll", '{"notation": 4}'), 1)
    padded, french = body.ljust(300_000), {"Accept-Language": "fr"}
    assert "4 donne 4." in server.send("POST", path, padded, french)[1].decode()
    strict = {"Prefer": "handling=strict", "Content-Type": "application/json"}
    assert json.loads(server.send("POST", path, padded, strict)[1])["items"][0]["status"] == 422


def test_a_heavy_request_that_is_killed_fails_alone(lone, pool):
    workers = lone.workers()
    with held_up(lone, pool) as (process, answer):
        following = pool.submit(lone.send, "POST", *LARGE_ODDS)
        os.kill(process, signal.SIGKILL)
        assert_problem(json.loads(answer.result()[1]), 503)
    assert (following.result()[0].status, lone.workers()) == (200, workers)


def test_term_finishes_a_heavy_request(lone, pool):
    with held_up(lone, pool) as (_, answer):
        os.killpg(lone.process.pid, signal.SIGTERM)
    assert (answer.result()[0].status, lone.process.wait(60)) == (200, 0)


def test_clients_that_never_read_a_large_answer_are_given_up_on(lone):
    path, _ = HUGE_ODDS
    with posted(lone, *HUGE_ODDS), posted(lone, *HUGE_ODDS):
        wait_until(lambda: lone.stdout.read_text().count(path) == 2, "both answers to start")
        assert lone.send("POST", *ATTACK)[0].status == 200
        # Both hold the memory that this needs, and it would not wait for them for 20 s.
        assert lone.send("POST", *LARGE_ODDS)[0].status == 200
    assert "Traceback" not in lone.stderr.read_text()


def test_a_request_does_not_wait_for_ever_and_gives_its_place_back(lone, pool):
    with held_up(lone, pool):
        calls = [pool.submit(lone.send, "POST", *LARGE_ODDS) for _ in range(PLACES - 1)]
        assert {call.result()[0].status for call in calls} == {503}
        calls = [pool.submit(lone.send, "POST", *simulation(60)) for _ in range(PLACES - 1)]
        time.sleep(1)
    assert {call.result()[0].status for call in calls} == {200}


def test_a_heavy_answer_has_the_headers_of_a_light_one(server, client):
    headers = {"Accept-Encoding": "gzip", "Origin": "https://vtt.example", "X-Request-Id": "same"}
    expected = client.post(LARGE_ODDS[0], data=LARGE_ODDS[1], headers=headers)
    response, answer = server.send("POST", *LARGE_ODDS, headers)
    assert gzip.decompress(answer) == gzip.decompress(expected.data)
    assert set(expected.headers) <= set(response.getheaders())


def test_a_heavy_request_is_dropped_when_its_client_leaves(lone):
    process = warm_process(lone)
    with frozen_once_busy(process, lambda: posted(lone, *SIMULATION)) as client:
        client.close()
        wait_until(lambda: not is_running(process), "the simulation to be ended")
    assert lone.send("POST", *LARGE_ODDS)[0].status == 200
    assert "Traceback" not in lone.stderr.read_text()


def test_clients_that_leave_the_queue_give_their_places_back(lone, pool):
    path, _ = request = simulation(60)
    with held_up(lone, pool) as (process, answer):
        with ExitStack() as stack:
            for _ in range(PLACES - 1):
                stack.enter_context(posted(lone, *request))
        wait_until(lambda: lone.stdout.read_text().count(path) >= PLACES - 2, "them to leave")
    assert answer.result()[0].status == 200
    lines = map(json.loads, lone.log(PLACES + 2).splitlines())
    statuses = sorted(line["status"] for line in lines if line["route"] == path)
    assert (statuses, lone.pool_processes()) == ([200] + [400] * (PLACES - 1), [process])


def test_a_client_that_only_stops_sending_is_told_why_it_got_no_result(lone):
    with posted(lone, *SIMULATION) as client, HTTPResponse(client) as response:
        client.shutdown(socket.SHUT_WR)
        response.begin()
        assert "closed its side" in json.loads(response.read())["detail"]


def test_no_process_outlives_a_killed_worker(lone, pool):
    (worker,) = lone.workers()
    with held_up(lone, pool) as (_, answer):
        orphans = children(worker)
        os.kill(worker, signal.SIGKILL)
    wait_until(lambda: not any(map(is_running, orphans)), "its processes to end")
    assert isinstance(answer.exception(), ConnectionError)
    assert lone.send("POST", *LARGE_ODDS)[0].status == 200


def test_a_pool_process_that_is_killed_while_idle_costs_nothing(lone):
    os.kill(warm_process(lone), signal.SIGKILL)
    time.sleep(1)
    assert lone.send("POST", *LARGE_ODDS)[0].status == 200


def test_a_pool_process_is_replaced_after_the_servers_folders_are_cleaned_away(tmp_path, pool):
    with serving("--workers", "1", cwd=tmp_path, TMPDIR=str(tmp_path)) as server:
        with held_up(server, pool) as (process, answer):
            tmp_path.rmdir()
            os.kill(process, signal.SIGKILL)
            assert answer.result()[0].status == 503
        for request in (ATTACK, LARGE_ODDS):
            assert server.send("POST", *request)[0].status == 200


def test_hup_finishes_a_heavy_request(lone, pool):
    with held_up(lone, pool) as (process, answer):
        os.killpg(lone.process.pid, signal.SIGHUP)
        wait_until(lambda: len(lone.workers()) == 2, "a new worker")
        assert lone.send("POST", *LARGE_ODDS)[0].status == 200
    assert answer.result()[0].status == 200
    wait_until(lambda: not is_running(process), "the old pool to end")
    assert len(lone.stderr.read_text().splitlines()) == 1


def test_ctrl_c_does_not_wait_for_a_heavy_request(lone, pool):
    with held_up(lone, pool) as (process, _):
        os.killpg(lone.process.pid, signal.SIGINT)
        # It would be 20 seconds before the master gave up on a worker.
        assert (lone.process.wait(15), is_running(process)) == (0, False)
    assert len(lone.stderr.read_text().splitlines()) == 1


FAULTY = """
from baraka.cli import main
from baraka.core.simulation.verdict import Tally

def broken(*_):
    raise KeyError("a-secret-seed")

if __name__ == "__main__":
    main()
else:
    # Only the pool's processes come here.
    Tally.__init__ = broken
"""


def test_a_fault_in_the_pool_is_a_logged_500_without_its_message(tmp_path):
    (script := tmp_path / "faulty.py").write_text(FAULTY)
    with serving("--workers", "1", command=[BARAKA[0], script]) as server:
        assert_problem(json.loads(server.send("POST", *SIMULATION)[1]), 500)
        log = server.log(2)
        assert "secret" not in log + server.stderr.read_text()
    fault = json.loads(log.splitlines()[-1])["exception"]
    assert (fault["type"], fault["frames"][-1].split()[-1]) == ("KeyError", "broken")
