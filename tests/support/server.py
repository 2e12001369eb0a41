"""A real `baraka serve` on a free loopback port."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

BARAKA = [sys.executable, "-m", "baraka"]


@dataclass
class Server:
    process: subprocess.Popen
    port: int
    stdout: Path
    stderr: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def send(self, method, path, body=None, headers=None):
        """One request on a connection of its own: the response, and its bytes."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response, response.read()
        finally:
            connection.close()

    def workers(self):
        return children(self.process.pid)

    def pool_processes(self):
        return [pid for worker in self.workers() for pid in children(worker, "spawn_main")]

    def log(self, lines):
        """The log, once it has that many lines. A thread writes them after the answer."""
        wait_until(lambda: self.stdout.read_text().count("\n") >= lines, "the log")
        return self.stdout.read_text()

    def reload(self):
        old = set(self.workers())
        self.process.send_signal(signal.SIGHUP)
        wait_until(lambda: (new := set(self.workers())) and not new & old, "new workers")


def children(parent, in_command="."):
    command = ["pgrep", "-P", str(parent), "-f", in_command]
    listed = subprocess.run(command, capture_output=True, check=False)
    return [int(pid) for pid in listed.stdout.split()]


def _status(pid):
    """The fields of Linux's `stat` file after the name, or none if the process is gone."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except (FileNotFoundError, ProcessLookupError):
        return []


def is_running(pid):
    return _status(pid)[:1] not in ([], ["Z"])


def cpu_seconds(pid):
    return sum(map(int, _status(pid)[11:13])) / os.sysconf("SC_CLK_TCK")


def wait_until(condition, what):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Waited a minute for {what}."
        time.sleep(0.02)
    return result


def megabytes(pid):
    """Of a process and all below it, with shared pages counted once, as in a container. Linux."""
    try:
        own = re.search(r"^Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.M)
        listed = [file.read_text() for file in Path(f"/proc/{pid}/task").glob("*/children")]
    except (FileNotFoundError, ProcessLookupError):
        return 0
    return (int(own[1]) / 1024 if own else 0) + sum(map(megabytes, " ".join(listed).split()))


@contextmanager
def watching_memory(server):
    """Gives a list that fills with samples of `megabytes`."""
    samples, over = [megabytes(server.process.pid)], threading.Event()

    def watch():
        while not over.wait(0.01):
            samples.append(megabytes(server.process.pid))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield samples
    finally:
        over.set()
        watcher.join()


def clean_environment(**extra):
    return {k: v for k, v in os.environ.items() if not k.startswith("BARAKA_")} | extra


@contextmanager
def serving(*flags, command=BARAKA, cwd=None, output=None, **environment):
    """Runs in a process group of its own, which is ended on the way out."""
    with tempfile.TemporaryDirectory() as folder:
        stdout, stderr = Path(folder, "stdout"), Path(folder, "stderr")
        with stdout.open("wb") as out, stderr.open("wb") as err:
            process = subprocess.Popen(
                [*command, "serve", *flags],
                stdout=output or out,
                stderr=err,
                cwd=cwd,
                env=clean_environment(**{"BARAKA_PORT": "0", "TMPDIR": folder, **environment}),
                start_new_session=True,
            )
        try:
            server = Server(process, _announced_port(process, stderr), stdout, stderr)
            server.send("GET", "/healthz")
            yield server
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def _announced_port(process, stderr):
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        if found := re.search(r"http://\S+:(\d+)/docs", stderr.read_text()):
            return int(found[1])
        time.sleep(0.02)
    raise AssertionError(f"The server did not start:\n{stderr.read_text()}")
