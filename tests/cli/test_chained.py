import pytest

from baraka.api import limits
from tests.api.fight_logs import played
from tests.cli.logs import lines
from tests.support.command import baraka


@pytest.mark.parametrize("on_a_server", [False, True])
def test_a_fight_is_followed_past_what_one_request_holds(server, on_a_server):
    log = played("epsilon", limits.BULK_ITEMS + 50)
    del log[limits.BULK_ITEMS + 20]
    where = ["--url", server.url] if on_a_server else []
    done = baraka("verify", "-", "--chained", *where, stdin=lines(*log).encode())
    printed = done.stdout.splitlines()
    assert (done.returncode, printed[0]) == (1, f"<stdin>:{limits.BULK_ITEMS + 21}")
    assert printed[-2].startswith(f"{len(log)} checked, 1 failed")


def test_a_fight_ends_with_its_log(tmp_path):
    log = played("epsilon", 3)
    (tmp_path / "a.jsonl").write_text(lines(*log[:2]), encoding="utf-8")
    (tmp_path / "b.jsonl").write_text(lines(*log[2:]), encoding="utf-8")
    done = baraka("verify", tmp_path, "--chained")
    assert (done.returncode, "This fight has no start" in done.stdout) == (1, True)
    assert baraka("verify", "-", "--chained", stdin=lines(*log).encode()).returncode == 0
