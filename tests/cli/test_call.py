import json

import pytest

from baraka.api import limits
from tests.support.api import request_content
from tests.support.command import baraka

ATTACK = "/v1/epsilon/attack"
DEMO = request_content(ATTACK)["example"]


def test_it_prints_what_the_server_would(client, tmp_path):
    (file := tmp_path / "attack.json").write_text(json.dumps(DEMO), encoding="utf-16")
    done = baraka("call", ATTACK, file, "--lang", "fr")
    assert (done.returncode, json.loads(done.stdout)) == (
        0,
        client.post(f"{ATTACK}?lang=fr", json=DEMO).json,
    )


@pytest.mark.parametrize(
    ("request_", "status"), [({**DEMO, "seed": None}, 0), ({"attacker": "\ud800"}, 1)]
)
def test_a_record_is_one_line_that_verify_accepts(request_, status):
    done = baraka("call", ATTACK, "--record", "--name", "first blood", stdin=request_)
    (line,) = done.stdout.splitlines()
    assert (done.returncode, json.loads(line)["name"]) == (status, "first blood")
    assert ("Recorded a refusal, 422 invalid-request" in done.stderr) == bool(status)
    assert baraka("verify", "-", stdin=line.encode()).returncode == 0


@pytest.mark.parametrize("flags", [[], ["--record"]])
def test_a_name_cannot_drive_the_terminal(flags):
    name = "Zoé\x1b\x7f\x9b\u202e\u2028"
    request = {**DEMO, "attacker": {**DEMO["attacker"], "name": name}}
    printed = baraka("call", ATTACK, *flags, stdin=request).stdout
    assert set(name) & set(printed) == set("Zoé")
    answer = json.loads(printed)
    assert answer.get("response", answer)["result"]["attacker"]["name"] == name


def test_the_largest_answers_are_recorded_and_verified():
    attacker = {**DEMO["attacker"], "weapon": {"damage": "15d1000", "burst": True}}
    request = {**DEMO, "attacker": attacker}
    line = baraka("call", "/v1/epsilon/burst/odds", "--record", stdin=request).stdout.encode()
    assert len(line) > limits.BULK_BODY_BYTES
    assert baraka("verify", "-", stdin=line).returncode == 0


@pytest.mark.parametrize(
    ("path", "body"),
    [
        (ATTACK, b"{"),
        ("/v1/roll", b'{"notation": "D6"}'),
        ("/v1/nothing", b"{}"),
        ("/v1/systems", b"{}"),
        ("/v1/batch", b'{"items": []}'),
    ],
)
def test_what_cannot_be_replayed_is_not_recorded(path, body):
    done = baraka("call", path, "--record", "--strict", stdin=body)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)


def test_json_in_place_of_a_file_is_told_where_to_go():
    done = baraka("call", "/v1/roll", '{"notation": "2d6"}')
    assert (done.returncode, "pipe it in" in done.stderr) == (2, True)
