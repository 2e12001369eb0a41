import json
import os
import pty
import signal
import socket
import subprocess
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from xml.etree import ElementTree

import pytest

from baraka.cli.replay import seconds_to_wait
from tests.cli.logs import BAD, EMPTY, GOOD, lines
from tests.support.api import ROOT
from tests.support.command import baraka, peak_megabytes
from tests.support.server import BARAKA
from tests.systems.epsilon.fights import squads


@pytest.fixture(params=["in process", "on a server"])
def verify(request, server, tmp_path):
    def run(log, *flags):
        file = tmp_path / "log.jsonl"
        file.write_bytes(log if isinstance(log, bytes) else log.encode())
        where = ["--url", f"{server.url}/"] if request.param == "on a server" else []
        done = baraka("verify", file, *where, *flags)
        return done.returncode, done.stdout.replace(str(file), "log")

    return run


@pytest.mark.parametrize(
    ("log", "line"),
    [
        (lines(GOOD, BAD).rstrip(), 2),
        (f"\n{lines(GOOD)} \n{lines(BAD)}\n".replace("\n", "\r\n").encode("utf-8-sig"), 4),
        (lines(GOOD, BAD).replace("\n", "\r\n").encode("utf-16"), 2),
        (lines(GOOD).encode("utf-8-sig") + lines(BAD).encode("utf-8-sig"), 2),
        (json.dumps([GOOD, BAD]), 1),
        (("\n" + json.dumps([GOOD, BAD], indent=2)).encode("utf-16"), 16),
        (json.dumps(GOOD, indent=1) + "\n" + json.dumps(BAD, indent=1), 14),
    ],
    ids=["no last newline", "CRLF", "UTF-16", "joined", "array", "pretty array", "pretty records"],
)
def test_a_log_is_read_as_it_was_saved_and_a_failure_says_where(verify, log, line):
    assert verify(log) == (
        1,
        f"log:{line}: a <b>& [2J \n"
        "  /response/result/total: expected 3, actual 2\n"
        "2 checked, 1 failed (0 with supplied dice).\n",
    )


@pytest.mark.parametrize(
    ("log", "says"),
    [
        ("", "log\n  Could not check: The log holds no record."),
        ("[ ]", "holds no record"),
        (lines(GOOD) + '{"path"\n' + lines(GOOD), "log:2\n  Could not check: Not JSON at column 8"),
        (lines(GOOD).encode("latin-1"), "log:1\n  Could not check: Not UTF-8"),
        (f"[{lines(GOOD)}{lines(GOOD)}]", "Not JSON at line 2, column 1: a comma"),
        (f"[{lines(GOOD)},", "Not JSON at line 2"),
        ("[" * 10_000 + "]" * 10_000, "32 levels"),
        (
            lines(GOOD, BAD, EMPTY, GOOD),
            "log:3: épée\n  Could not check: This record checks nothing",
        ),
        (lines(GOOD, {**GOOD, "respons": 1}), "Could not check: /respons: Unknown field"),
        (lines(GOOD, 5), "log:2\n  Could not check: Expected an object"),
        (lines(GOOD).encode("utf-16") + b"{", "cut inside a character"),
    ],
    ids=range(11),
)
def test_what_could_not_be_checked_exits_2(verify, log, says):
    status, printed = verify(log)
    assert (status, says in printed) == (2, True), printed


def test_a_log_is_split_to_fit_the_limits(verify):
    heavy = {
        "path": "/v1/epsilon/simulate",
        "request": {"seed": "x", "combatants": squads(4), "fights": 400},
        "response": {"result": {"fights": 400}},
    }
    wide = {**GOOD, "response": {**GOOD["response"], "summary": "x" * 900_000}}
    status, printed = verify(lines(*[GOOD] * 2100, *[wide] * 5, *[heavy] * 3, BAD))
    assert (status, printed.splitlines()[0][:9]) == (1, "log:2109:")
    assert printed.endswith("2109 checked, 1 failed (0 with supplied dice).\n")


def test_another_revision_is_said_first(verify):
    old = {**GOOD, "response": {"result": {"total": 3}, "stream": "baraka/0"}}
    assert (
        verify(lines(old))[1].splitlines()[1]
        == "  Recorded under stream baraka/0; this release has baraka/1."
    )


def test_strict(verify):
    typed = lines({**GOOD, "request": {"seed": 42, "notation": "d20"}})
    assert (verify(typed)[0], verify(typed, "--strict")[0]) == (0, 1)


def test_junit(verify, tmp_path):
    verify(lines(GOOD, BAD, EMPTY), "--junit", tmp_path / "new/report.xml")
    (suite,) = ElementTree.parse(tmp_path / "new/report.xml").getroot()
    assert [suite.get(count) for count in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert [[child.tag for child in case] for case in suite] == [[], ["failure"], ["error"]]
    assert suite[1].get("name") == "line 2: a <b>& [2J "


def test_every_junit_case_has_a_name_of_its_own(tmp_path):
    (log := tmp_path / "log.json").write_text(json.dumps([GOOD, GOOD, GOOD, 5]), encoding="utf-8")
    baraka("verify", log, log, tmp_path, "--junit", tmp_path / "report.xml")
    (suite,) = ElementTree.parse(tmp_path / "report.xml").getroot()
    assert [case.get("name") for case in suite] == [
        "line 1: épée",
        "line 1, record 2: épée",
        "line 1, record 3: épée",
        "line 1, record 4",
    ]


@pytest.mark.parametrize("as_array", [False, True])
@pytest.mark.parametrize(
    ("encoding", "damage"),
    [("utf-8", b"\xff"), ("utf-16-le", b"\x00\xd8"), ("utf-16-be", b"\xdc\x00")],
)
def test_damage_is_reported_at_its_line(verify, encoding, damage, as_array):
    text = lines(*[GOOD] * 200, {**GOOD, "name": "§"}, BAD)
    if as_array:
        text = "[" + ",\n".join(text.splitlines()) + "]"
    before, after = (part.encode(encoding) for part in f"\ufeff{text}".split("§"))
    status, printed = verify(before + damage + after)
    assert (status, printed.startswith("log:201\n  Could not check: Not UTF-8")) == (2, True)
    assert ("log:202: " in printed) != as_array


def test_a_folder_is_its_logs_at_any_depth_in_order(tmp_path):
    for name in ("b.jsonl", "a/c.JSON", "notes.md", ".git/d.json", "empty/e.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(lines(BAD), encoding="utf-8")
    printed = baraka("verify", tmp_path).stdout.replace(f"{tmp_path}/", "").splitlines()
    assert [line.split(":")[0] for line in printed[:-1:2]] == ["a/c.JSON", "b.jsonl"]
    done = baraka("verify", tmp_path / "empty")
    assert (done.returncode, "holds no .jsonl" in done.stdout) == (2, True)


def test_all_shows_every_difference():
    log = lines({**GOOD, "response": {"result": {"total": 3, "notation": "1d4\x9b"}}}).encode()
    total = "  /response/result/total: expected 3, actual 2"
    notation = '  /response/result/notation: expected "1d4\\u009b", actual "1d20"'
    assert baraka("verify", "-", stdin=log).stdout.splitlines()[1:-1] == [total]
    assert baraka("verify", "-", "--all", stdin=log).stdout.splitlines()[1:-1] == [total, notation]


@pytest.mark.parametrize("version", [1, 2])
def test_the_log_of_a_saved_encounter_is_read(verify, version):
    saved = json.loads((ROOT / "tests/e2e/playground/epsilon-v1.json").read_bytes())
    count = len(saved["log"])
    saved |= {"version": version, "log": [*saved["log"], {**BAD, "name": None}]}
    status, printed = verify(json.dumps(saved, indent=2))
    assert (status, printed.splitlines()[0]) == (1, f"log:1: record {count + 1}")
    assert f"{count + 1} checked, 1 failed" in printed
    assert verify(json.dumps({**saved, "version": 3}))[0] == 2


@pytest.mark.parametrize(("record", "status"), [(GOOD, 0), (BAD, 1), (EMPTY, 2)])
def test_a_reader_that_leaves_changes_neither_the_status_nor_the_report(tmp_path, record, status):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*BARAKA, "verify", "-", "--junit", tmp_path / "report.xml"],
        input=lines(*[record] * 500).encode(),
        stdout=writer,
        stderr=subprocess.PIPE,
        check=False,
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (status, b"")
    assert ElementTree.parse(tmp_path / "report.xml").getroot().get("tests") == "500"


@pytest.mark.parametrize("cause", [signal.SIGINT, signal.SIGTERM])
def test_a_run_that_is_stopped_is_no_mismatch_and_leaves_a_failing_report(tmp_path, cause):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*BARAKA, "verify", "-", "--junit", tmp_path / "r.xml"], **pipes) as run:
        run.stdin.write(lines(*[BAD] * 300).encode())
        run.stdin.flush()
        run.stdout.readline()
        run.send_signal(cause)
        assert (run.wait(60), run.stderr.read()) == (
            128 + cause,
            b"Stopped by %b.\n" % cause.name.encode(),
        )
    assert ElementTree.parse(tmp_path / "r.xml").getroot().get("errors") == "1"


def test_standard_input_and_files_that_cannot_be_used(tmp_path):
    assert baraka("verify", "-", stdin=lines(GOOD).encode()).returncode == 0
    done = baraka("verify", tmp_path / "absent", tmp_path, "-", stdin=lines(GOOD).encode())
    assert (done.returncode, done.stdout.count("Cannot read")) == (2, 2)
    (log := tmp_path / "log").write_text(lines(GOOD), encoding="utf-8")
    assert baraka("verify", "--junit", log, "-", stdin=lines(GOOD).encode()).returncode == 2
    assert baraka("verify", log, "--junit", "/dev/full").returncode == 2
    assert baraka("verify", log, "--url", "localhost:8000").returncode == 2
    assert log.read_text(encoding="utf-8") == lines(GOOD)


@contextmanager
def answering(*answers, retry_after="0"):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            status, body = queue.pop(0)
            self.send_response(status)
            if retry_after:
                self.send_header("Retry-After", retry_after)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    queue = list(answers)
    with HTTPServer(("127.0.0.1", 0), Handler) as mock:
        threading.Thread(target=mock.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{mock.server_port}"
        mock.shutdown()


HOLDS = (200, {"ok": True, "checked": 1, "failed": 0, "with_supplied_dice": 0, "failures": []})


@pytest.mark.parametrize(
    ("answers", "status"),
    [
        ([(429, {}), HOLDS], 0),
        ([(429, {})] * 6, 2),
        ([(200, {"ok": True})], 2),
        ([(200, "<html>")], 2),
        ([(502, {})], 2),
        ([(503, {})] * 6, 2),
    ],
)
def test_only_a_real_answer_is_a_check(answers, status):
    with answering(*answers) as url:
        assert baraka("verify", "-", "--url", url, stdin=lines(GOOD).encode()).returncode == status


@pytest.mark.parametrize(("retry_after", "status"), [("0", 0), (None, 2)])
def test_a_503_with_retry_after_is_tried_again(retry_after, status):
    with answering((503, {}), (503, {}), HOLDS, retry_after=retry_after) as url:
        assert baraka("verify", "-", "--url", url, stdin=lines(GOOD).encode()).returncode == status


@pytest.mark.parametrize(
    ("retry_after", "seconds"),
    [
        ("7", 7),
        ("9" * 5000, 30),
        ("Thu, 01 Jan 1970 00:01:52 GMT", 12),
        ("Thu, 01 Jan 1970 00:00:00 GMT", 1),
        ("soon", 1),
        ("", 1),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_wait_is_the_one_asked_for_up_to_30_seconds(monkeypatch, retry_after, seconds):
    monkeypatch.setattr("time.time", lambda: 100)
    assert seconds_to_wait(retry_after) == seconds


def test_a_server_that_does_not_answer():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        done = baraka("verify", "-", "--url", url, stdin=lines(GOOD).encode())
    assert (done.returncode, f"No answer from {url}" in done.stdout) == (2, True)


def test_memory_is_flat_at_100_000_records(tmp_path):
    def peak(count):
        (log := tmp_path / "log").write_text(lines(GOOD) * count, encoding="utf-8")
        return peak_megabytes("verify", log, "--junit", tmp_path / "report.xml")

    assert peak(100_000) < peak(1_000) + 3


def test_a_terminal_shows_progress(tmp_path):
    (log := tmp_path / "log").write_text(lines(GOOD) * 10_000, encoding="utf-8")
    screen, terminal = pty.openpty()
    process = subprocess.Popen(
        [*BARAKA, "verify", log],
        stdout=terminal,
        stderr=terminal,
        env={**os.environ, "TERM": "xterm"},
    )
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while more := os.read(screen, 4096):
            shown += more
    assert (process.wait(), b"00 records" in shown, b"10000 checked" in shown) == (0, True, True)
