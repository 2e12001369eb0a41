import json
import os
import pty
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPResponse

import pytest
from click.testing import CliRunner

from baraka.cli.serve import serve
from baraka.web.settings import Settings
from tests.support.command import baraka
from tests.support.server import BARAKA, children, is_running, serving, wait_until


def test_defaults_are_loopback_and_a_flag_wins_over_its_variable(monkeypatch):
    served = []
    monkeypatch.setattr("baraka.web.server.serve", served.append)
    CliRunner().invoke(serve, env={"PORT": "1"})
    environment = {
        "BARAKA_PORT": "bad",
        "BARAKA_THREADS": " 8 ",
        "BARAKA_HOST": "",
        "BARAKA_ACCESS_LOG": "off",
        "BARAKA_CORS_ORIGINS": "https://A.example/, http://localhost:30000",
    }
    CliRunner().invoke(serve, ["--port", "9"], env=environment)
    origins = ("https://a.example", "http://localhost:30000")
    assert served == [
        Settings(host="127.0.0.1", port=8000),
        Settings(port=9, threads=8, access_log=False, cors_origins=origins),
    ]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BARAKA_PORT", "tcp://x\ny"),
        ("BARAKA_PORT", "70000"),
        ("BARAKA_WORKERS", "0"),
        ("BARAKA_HOST", "a b"),
        ("BARAKA_ACCESS_LOG", "maybe"),
        ("BARAKA_CORS_ORIGINS", "vtt.example"),
        ("--workers", "2.5"),
    ],
)
def test_a_bad_setting_is_named_with_its_value(name, value):
    done = (
        baraka("serve", name, value) if name.startswith("-") else baraka("serve", **{name: value})
    )
    line = done.stderr.splitlines()[-1]
    assert (done.returncode, name in line, repr(value).strip("'") in line) == (2, True, True)


def test_without_fcntl_it_says_to_use_wsl():
    windows = "import sys; sys.modules['fcntl'] = None; from baraka.cli import main; main()"
    command = [BARAKA[0], "-c", windows, "serve"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, "WSL" in line) == (2, True)


def test_a_busy_port_is_one_line(server):
    (line,) = baraka("serve", "--port", server.port).stderr.splitlines()
    assert f"127.0.0.1:{server.port}: address already in use" in line


@pytest.mark.parametrize("attempt", range(5))
def test_ctrl_c_stops_it_cleanly_and_it_leaves_nothing_behind(tmp_path, attempt):
    with serving(PORT="1", HOME=str(tmp_path), TMPDIR=str(tmp_path)) as server:
        os.killpg(server.process.pid, signal.SIGINT)
        assert server.process.wait(30) == 0
        (line,) = server.stderr.read_text().splitlines()
    assert f"{server.url}/docs" in line
    assert list(tmp_path.iterdir()) == []


def test_term_does_not_wait_for_a_connection_that_never_spoke():
    with (
        serving("--workers", "1", BARAKA_THREADS="1", BARAKA_GRACEFUL_TIMEOUT="600") as server,
        socket.create_connection(("127.0.0.1", server.port), 30),
    ):
        server.send("GET", "/healthz")
        server.process.terminate()
        assert server.process.wait(30) == 0


def test_term_finishes_the_request_in_hand():
    with (
        serving("--workers", "1") as server,
        socket.create_connection(("127.0.0.1", server.port), 30) as slow,
    ):
        slow.sendall(b"POST /v1/roll HTTP/1.1\r\nHost: x\r\nContent-Length: 16\r\n\r\n{")
        # Accepted in order, so the slow one is now in hand.
        server.send("GET", "/healthz")
        server.process.terminate()
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(1)
        slow.sendall(b'"notation":"4"}')
        response = HTTPResponse(slow)
        response.begin()
        assert json.loads(response.read())["result"]["total"] == 4
        slow.close()
        assert server.process.wait(30) == 0


@contextmanager
def in_a_terminal(*before):
    """Gives a server whose controlling terminal is a new one, and the file that closes it."""
    ours, its = pty.openpty()
    # The leader of a session takes the first terminal that it opens.
    take_it = (
        "import os, sys; os.open(sys.argv[1], os.O_RDWR); os.execvp(sys.argv[2], sys.argv[2:])"
    )
    command = [BARAKA[0], "-c", take_it, os.ttyname(its), *before, *BARAKA]
    with (
        open(ours, "rb") as terminal,
        open(its, "rb"),
        serving("--workers", "1", command=command) as server,
    ):
        yield server, terminal


@pytest.mark.parametrize("shell_sends_hup_first", [False, True])
def test_it_stops_with_its_terminal_and_frees_its_port(shell_sends_hup_first):
    with in_a_terminal() as (server, terminal):
        processes = [*server.workers(), *children(*server.workers())]
        if shell_sends_hup_first:
            os.killpg(server.process.pid, signal.SIGHUP)
        terminal.close()
        assert server.process.wait(30) == 0
        wait_until(lambda: not any(map(is_running, processes)), "every process to end")
        socket.create_server(("127.0.0.1", server.port)).close()


def test_hup_still_reloads_it_in_a_terminal_that_is_open():
    with in_a_terminal() as (server, _):
        server.reload()
        assert server.send("GET", "/healthz")[0].status == 200


def test_under_nohup_it_outlives_its_terminal():
    with in_a_terminal("nohup") as (server, terminal):
        terminal.close()
        time.sleep(2)
        assert server.send("GET", "/healthz")[0].status == 200
