"""What only a real gunicorn shows: chunks, lengths and broken HTTP."""

import json
import os
import re
import signal
import socket
import struct
import sys
import time
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest

from baraka.web.connections import make_room_for_connections
from tests.support.api import assert_problem
from tests.support.server import serving, wait_until

ROLL = b'{"seed": "42", "notation": "1d20"}'
LIMITS = {"/v1/roll": (ROLL, 256 * 1024), "/v1/batch": (b'{"items": []}', 4 * 1024 * 1024)}


def raw(server, sent, *, hang_up=False):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        connection.sendall(sent)
        if hang_up:
            connection.shutdown(socket.SHUT_WR)
        response = HTTPResponse(connection)
        response.begin()
        return response, response.read()


def chunks(body):
    return (body[start : start + 10_000] for start in range(0, len(body), 10_000))


@pytest.mark.parametrize("frame", [bytes, chunks], ids=["length", "chunked"])
@pytest.mark.parametrize("path", LIMITS)
def test_a_body_is_read_up_to_its_limit_and_never_cut(server, path, frame):
    body, limit = LIMITS[path]
    assert server.send("POST", path, frame(body.ljust(limit)))[0].status == 200
    response, answer = server.send("POST", path, frame(body.ljust(limit + 1)))
    assert (response.status, json.loads(answer)["code"]) == (413, "too-large")
    assert str(limit) in json.loads(answer)["detail"]


@pytest.mark.parametrize("frame", [bytes, chunks], ids=["length", "chunked"])
@pytest.mark.parametrize(("path", "status"), [("/v1/roll", 413), ("/nothing", 404), ("/docs", 405)])
def test_a_client_that_sends_everything_first_still_gets_its_answer(server, path, status, frame):
    assert server.send("POST", path, frame(b" " * 20_000_000))[0].status == status


def test_a_declared_length_is_refused_before_the_body_is_sent(server):
    response, _ = raw(
        server, b"POST /v1/roll HTTP/1.1\r\nHost: x\r\nContent-Length: 9999999999\r\n\r\n"
    )
    assert response.status == 413


def test_no_content_type_is_json(server):
    assert json.loads(server.send("POST", "/v1/roll", ROLL)[1])["result"]["total"] == 2


@pytest.mark.parametrize(
    "rest",
    [
        b"\r\n",
        b"Content-Length: 99\r\n\r\n" + ROLL,
        b"Transfer-Encoding: chunked\r\n\r\nzz\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n22\r\n" + ROLL + b"\r\n",
    ],
    ids=range(4),
)
def test_a_broken_body_is_a_problem_with_cors(server, rest):
    response, answer = raw(server, b"POST /v1/roll HTTP/1.1\r\nHost: x\r\n" + rest, hang_up=True)
    assert_problem(problem := json.loads(answer), 400)
    assert problem["code"] == "malformed-json"
    assert response.headers["Access-Control-Allow-Origin"] == "*"


def test_broken_http_is_refused_and_leaves_no_address_or_text_in_the_log():
    with serving("--workers", "1") as server:
        for sent, status in (
            (b"POST /v1/roll HTTP/1.1\r\nHost: x\r\nContent-Length: secret\r\n\r\n", 400),
            (b"GET /" + b"secret" * 1500 + b" HTTP/1.1\r\nHost: x\r\n\r\n", 414),
            (b"GET / HTTP/1.1\r\nHost: x\r\nPrefer: " + b"secret" * 1500 + b"\r\n\r\n", 431),
            (b'{"seed": "secret"}\r\n\r\n', 400),
        ):
            assert raw(server, sent, hang_up=True)[0].status == status
        server.process.terminate()
        server.process.wait(60)
        # The first line announces the server's own address.
        logged = server.stdout.read_text() + server.stderr.read_text().partition("\n")[2]
    assert not re.search(r"secret|127\.0\.0\.1", logged)


def test_thousands_of_silent_connections_hold_up_nobody_and_are_closed_after_9_seconds():
    make_room_for_connections()
    with serving() as server, ExitStack() as stack:
        address, start = ("127.0.0.1", server.port), time.monotonic()
        silent = [stack.enter_context(socket.create_connection(address, 60)) for _ in range(2050)]
        assert server.send("GET", "/healthz")[0].status == 200
        # The first is still open, so that answer did not wait for any to be closed.
        with pytest.raises(BlockingIOError):
            os.read(silent[0].fileno(), 1)
        assert {connection.recv(1) for connection in silent} == {b""}
        assert 9 <= time.monotonic() - start < 30


def test_a_crowd_can_connect_while_the_worker_is_busy():
    with serving("--workers", "1") as server, ExitStack() as stack:
        (worker,) = server.workers()
        os.kill(worker, signal.SIGSTOP)
        address = ("127.0.0.1", server.port)
        # Past the listen backlog, a connection would time out.
        crowd = [stack.enter_context(socket.create_connection(address, 10)) for _ in range(500)]
        os.kill(worker, signal.SIGCONT)
        crowd[-1].sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
        assert crowd[-1].recv(12) == b"HTTP/1.1 200"


def test_fifty_stalled_clients_hold_up_nobody():
    request = b"POST /v1/roll HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n" % len(ROLL)
    with serving("--workers", "1") as server, ExitStack() as stack:
        address = ("127.0.0.1", server.port)
        stalled = [stack.enter_context(socket.create_connection(address, 60)) for _ in range(50)]
        for client in stalled:
            client.sendall(request)
        assert server.send("POST", "/v1/roll", ROLL)[0].status == 200
        # All can still finish, so that answer did not wait for one of them to time out.
        for client in stalled:
            client.sendall(ROLL)
        assert {client.recv(12) for client in stalled} == {b"HTTP/1.1 200"}


def test_idle_connections_hold_no_thread_and_are_served_when_they_speak():
    with serving("--workers", "1", BARAKA_THREADS="1") as server, ExitStack() as stack:
        address = ("127.0.0.1", server.port)
        idle = [stack.enter_context(socket.create_connection(address, 60)) for _ in range(100)]
        start = time.monotonic()
        assert server.send("GET", "/healthz")[0].status == 200
        # gunicorn gives each a thread for 5 s, so this would wait for a round of them.
        assert time.monotonic() - start < 4
        idle[0].sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
        assert idle[0].recv(12) == b"HTTP/1.1 200"


def test_a_body_that_stops_coming_is_given_up_on(server):
    _, problem = raw(server, b"POST /v1/roll HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{")
    assert "did not arrive whole" in json.loads(problem)["detail"]


def test_clients_that_are_slow_to_close_hold_up_nobody_and_are_not_waited_for_for_ever():
    def is_refused(client):
        try:
            return not client.send(b" ")
        except ConnectionError:
            return True

    with serving("--workers", "1") as server, ExitStack() as stack:
        start = time.monotonic()
        for _ in range(20):
            slow = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 60))
            slow.sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n")
            assert stack.enter_context(slow.makefile("rb")).read().endswith(b'"ok"}')
        # Waiting 2 s for each would take twice this.
        assert time.monotonic() - start < 19
        wait_until(lambda: is_refused(slow), "the server to close")


def test_a_body_that_no_route_reads_may_come_late_and_the_connection_is_kept(server):
    with socket.create_connection(("127.0.0.1", server.port), 60) as connection:
        for late in (b"{}", b""):
            connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\n\r\n")
            with HTTPResponse(connection) as response:
                response.begin()
                assert response.read() == b'{"status":"ok"}'
            time.sleep(0.2)
            connection.sendall(late)


@pytest.mark.skipif(sys.platform != "linux", reason="Reads Linux's `struct tcp_info`.")
def test_headers_and_body_leave_together(server):
    with socket.create_connection(("127.0.0.1", server.port), 60) as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
        with HTTPResponse(connection) as response:
            response.begin()
            response.read()
        counters = connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 160)
    (data_segments_received,) = struct.unpack_from("I", counters, 152)
    assert data_segments_received == 1


def test_requests_sent_together_are_answered_in_order(server):
    def request(total):
        head = b"POST /v1/roll HTTP/1.1\r\nHost: x\r\nContent-Length: 16\r\n\r\n"
        return head + b'{"notation":"%d"}' % total

    with socket.create_connection(("127.0.0.1", server.port), 60) as connection:
        connection.sendall(b"".join(map(request, range(1, 6))))
        connection.shutdown(socket.SHUT_WR)
        with connection.makefile("rb") as answers:
            assert re.findall(rb'"total":(\d)', answers.read()) == [b"1", b"2", b"3", b"4", b"5"]
