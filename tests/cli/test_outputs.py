"""The files that the commands write never take the place of an input, and are never half there."""

import json
import os
import resource
import subprocess

import pytest

from baraka.records.writing import replacing
from tests.cli.logs import BAD, GOOD, lines
from tests.support.api import request_content
from tests.support.command import baraka
from tests.support.server import BARAKA, clean_environment

DUEL = json.dumps(request_content("/v1/epsilon/simulate")["example"] | {"fights": 5})
STALE = lines({**GOOD, "response": BAD["response"]})
# For each output option: its command, an input, and an earlier output.
OPTIONS = {
    "--csv": ("simulate", DUEL, '"side","wins"\r\n"zoe",3\r\n'),
    "--junit": ("verify", lines(GOOD), '<?xml version="1.0"?>\n<testsuites/>\n'),
}
each_option = pytest.mark.parametrize("option", OPTIONS)


def writing(option, output):
    command, given, _ = OPTIONS[option]
    return baraka(command, "-", option, output, stdin=given.encode())


def on_a_full_disk(*arguments, room, environment=None, **streams):
    return subprocess.run(
        [*BARAKA, *map(str, arguments)],
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams},
        env=clean_environment(PYTHONDONTWRITEBYTECODE="1", **environment or {}),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        check=False,
    )


@each_option
@pytest.mark.parametrize("spelling", ["same", "roundabout", "symbolic link", "hard link"])
def test_no_output_replaces_an_input(tmp_path, option, spelling):
    command, given, _ = OPTIONS[option]
    (file := tmp_path / "duel.JSON").write_text(given, encoding="utf-8")
    (tmp_path / "symbolic link").symlink_to(file)
    (tmp_path / "hard link").hardlink_to(file)
    names = {"same": file.name, "roundabout": f"../{tmp_path.name}/./{file.name}"}
    done = baraka(command, file, option, f"{tmp_path}/{names.get(spelling, spelling)}")
    assert (done.returncode, "which is an input" in done.stderr) == (2, True)
    assert file.read_text("utf-8") == given


def test_no_output_replaces_an_input_that_looks_like_an_output(tmp_path):
    (report := tmp_path / "report.xml").write_text(earlier := OPTIONS["--junit"][2])
    assert baraka("verify", report, "--junit", report).returncode == 2
    with report.open() as piped:
        subprocess.run([*BARAKA, "verify", "-", "--junit", report], stdin=piped, check=False)
    assert report.read_text() == earlier


@each_option
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("log.ndjson", lines(GOOD).encode()),
        ("EMPTY.JSONL", b""),
        ("duel.csv", f"\r\n  {DUEL}".encode("utf-16")),
        ("log.xml", lines(GOOD).encode("utf-8-sig")),
        ("merged", f"<<<<<<< HEAD\n{lines(GOOD)}".encode()),
        ("latin", json.dumps([GOOD], ensure_ascii=False).encode("latin-1")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_no_output_replaces_a_log_or_an_encounter(tmp_path, option, name, content):
    (file := tmp_path / name).write_bytes(content)
    done = writing(option, file)
    assert (done.returncode, "would overwrite" in done.stderr) == (2, True)
    assert (file.read_bytes(), done.stdout) == (content, "")


@each_option
def test_an_earlier_output_is_replaced_through_its_link(tmp_path, option):
    file = tmp_path / "output"
    assert writing(option, file).returncode == 0
    (usual := tmp_path / "usual").touch()
    assert file.stat().st_mode == usual.stat().st_mode
    written = file.read_bytes()
    (link := tmp_path / "link").symlink_to(file)
    for earlier in (OPTIONS[option][2].encode(), written):
        file.write_bytes(earlier)
        assert writing(option, link).returncode == 0
        assert (link.is_symlink(), file.read_bytes()) == (True, written)


@each_option
def test_a_write_that_fails_leaves_the_earlier_output_and_nothing_else(tmp_path, option):
    command, given, earlier = OPTIONS[option]
    (file := tmp_path / "output").write_bytes(earlier.encode())
    jobs = ["--jobs", 1] if command == "simulate" else []
    for output in (file, tmp_path / "new"):
        done = on_a_full_disk(command, "-", *jobs, option, output, input=given.encode(), room=100)
        assert done.stderr.decode() == f"Error: Cannot write {output}: File too large.\n"
        assert done.returncode == 2
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (earlier.encode(), [file])


@each_option
def test_a_pipe_is_written_to_and_stays_a_pipe(tmp_path, option):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        assert writing(option, pipe).returncode == 0
        assert {"--csv": b'"side"', "--junit": b"</testsuites>"}[option] in reader.read()
    assert pipe.is_fifo()


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("command", [["record", "-"], ["openapi"]])
def test_output_that_is_cut_short_exits_2(tmp_path, command, unbuffered):
    with (tmp_path / "log").open("ab") as log:
        done = on_a_full_disk(
            *command,
            input=lines(GOOD).encode(),
            stdout=log,
            room=50,
            environment={"PYTHONUNBUFFERED": unbuffered},
        )
    assert (done.returncode, done.stderr) == (2, b"Error: Cannot read or write: File too large.\n")


def test_a_record_after_a_half_line_is_still_read(tmp_path):
    with (log := tmp_path / "log.jsonl").open("ab") as appending:
        for room, status in ((50, 2), (10_000, 0)):
            done = on_a_full_disk("record", "-", input=STALE.encode(), stdout=appending, room=room)
            assert done.returncode == status
    done = baraka("verify", log)
    assert "of this line are not a whole record" in done.stdout
    assert (done.returncode, "1 checked, 0 failed, 1 could not" in done.stdout) == (2, True)


@pytest.mark.parametrize("option", [*OPTIONS, "--update"])
def test_a_replaced_file_keeps_its_owner_and_mode(tmp_path, option):
    earlier = STALE if option == "--update" else OPTIONS[option][2]
    (file := tmp_path / "file").write_text(earlier, encoding="utf-8")
    # Only root can give a file away. Another user can at most change its group.
    owner = (
        (1234, 5678) if os.geteuid() == 0 else (os.geteuid(), [os.getegid(), *os.getgroups()][-1])
    )
    os.chown(file, *owner)
    file.chmod(0o640)
    before = file.read_bytes()
    done = baraka("verify", option, file) if option == "--update" else writing(option, file)
    assert (done.returncode, file.read_bytes() != before) == (0, True)
    after = file.stat()
    assert (after.st_uid, after.st_gid, after.st_mode & 0o777) == (*owner, 0o640)


def test_a_write_that_is_interrupted_leaves_the_file_and_nothing_else(tmp_path):
    (file := tmp_path / "file").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), replacing(file) as new:  # noqa: PT012
        new.write(b"new")
        raise KeyboardInterrupt
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (b"old", [file])
