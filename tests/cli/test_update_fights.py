"""`verify --update` on a fight that was played one step at a time."""

import json
from copy import deepcopy

import pytest

from baraka import verify
from tests.api.fight_logs import GAMES, fight_after, played, recorded
from tests.cli.logs import GOOD, lines
from tests.support.api import refusal
from tests.support.command import baraka

each_game = pytest.mark.parametrize("game", GAMES)


@pytest.fixture
def update(tmp_path):
    """Gives what the command did, and the log as it left it."""

    def run(log, *flags):
        (file := tmp_path / "log.jsonl").write_text(lines(*log), encoding="utf-8")
        done = baraka("verify", "--update", file, *flags)
        return done, [json.loads(line) for line in file.read_bytes().splitlines()]

    return run


def with_sheet(log, **changes):
    """A copy of the log, with the first sheet of its first record changed."""
    log = json.loads(json.dumps(log))
    log[0]["request"]["combatants"][0] |= changes
    return log


def sent(log, field):
    fights = [record["request"]["fight"] for record in log if "fight" in record["request"]]
    return [fight["combatants"][0].get(field) for fight in fights]


def cut_short(log):
    return [
        {**record, "response": {"result": {"fight": {"step": step}}}}
        for step, record in enumerate(log)
    ]


@each_game
def test_a_changed_sheet_is_carried_into_every_later_step(update, game):
    done, log = update(with_sheet(played(game, 19), name="Masked"))
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "20 updated.")
    assert sent(log, "name") == ["Masked"] * 19
    assert verify(log, chained=True)["failures"] == []
    assert update(log)[0].stdout == "0 updated.\n"


@each_game
def test_a_field_that_no_record_compared_is_carried_time_after_time(update, game):
    log = played(game, 3)
    for changes in ({"meta": "first"}, {"name": "Masked"}, {"meta": "second"}):
        _, log = update(with_sheet(log, **changes))
        assert verify(log, chained=True)["failures"] == []
    assert (sent(log, "meta"), sent(log, "name")) == (["second"] * 3, ["Masked"] * 3)


def test_the_result_of_a_corrected_rule_is_carried(update):
    right = played("epsilon", 3)
    log = json.loads(json.dumps(right))
    # As if an earlier release had taken a point too many in the first step.
    later = [record["request"]["fight"] for record in log[2:]]
    for fight in (*map(fight_after, log[1:]), *later):
        fight["combatants"][0]["hp"] -= 1
    done, log = update(log)
    assert (done.returncode, log) == (0, right)


@each_game
def test_odds_refusals_and_other_branches_get_the_new_fight_too(update, game):
    log = played(game, 2)
    opened = fight_after(log[0])
    actor = log[0]["response"]["result"]["turn"]["actors"][0]
    target = next(each["id"] for each in opened["order"] if each["id"] != actor)
    attack = {"actor": actor, "type": "attack", "target": target}
    act, request = f"/v1/{game}/fight/act", {"fight": opened, "action": attack | {"actor": "x"}}
    log += [
        GOOD,
        recorded(game, "fight/odds", {"fight": opened, "action": attack}),
        {"path": act, "request": request, "status": 409, "response": refusal(act, request)},
        recorded(game, "fight/next-round", {"fight": opened}),
    ]
    done, log = update(with_sheet(log, name="Masked"))
    assert (done.returncode, sent(log, "name"), log[3]) == (0, ["Masked"] * 5, GOOD)


def test_the_old_fight_is_known_in_any_spelling(update):
    log = with_sheet(played("epsilon", 2), name="Masked")
    log[1]["request"]["fight"]["round"] = "1"
    assert sent(update(log)[1], "name") == ["Masked"] * 2


@each_game
def test_a_step_that_sent_another_fight_keeps_it(update, game):
    log = played(game, 1)
    other = deepcopy(fight_after(log[1]))
    other["combatants"][1]["meta"] = "set by hand"
    log.append(apart := recorded(game, "fight/next-round", {"fight": other}))
    done, log = update(with_sheet(log, name="Masked"))
    assert (done.returncode, sent(log, "name")[0], log[2]) == (0, "Masked", apart)


@each_game
def test_nothing_is_written_if_a_step_is_then_refused(update, game):
    before = with_sheet(played(game, 8), id="stranger")
    done, after = update(before)
    assert (done.returncode, "now refused" in done.stdout, after) == (2, True, before)


@each_game
def test_records_that_do_not_hold_their_fight_need_chained(update, game):
    whole = cut_short(played(game, 3))
    assert update(whole)[0].stdout == "0 updated.\n"
    before = with_sheet(whole, name="Masked")
    done, after = update(before)
    assert (done.returncode, "add --chained" in done.stdout, after) == (2, True, before)
    done, after = update(before, "--chained")
    assert (done.returncode, sent(after, "name")) == (0, ["Masked"] * 3)
    assert [each["response"] for each in after] == [each["response"] for each in whole]


def test_only_the_changed_record_need_hold_its_fight(update):
    log = played("epsilon", 3)
    done, log = update(with_sheet([log[0], *cut_short(log)[1:]], name="Masked"))
    assert (done.returncode, sent(log, "name")) == (0, ["Masked"] * 3)


def test_chained_mends_a_log_whose_first_record_alone_was_updated(update):
    log = with_sheet(played("epsilon", 3), name="Masked")
    log[0] = recorded("epsilon", "fight", log[0]["request"])
    done, log = update(log, "--chained")
    assert (done.returncode, sent(log, "name")) == (0, ["Masked"] * 3)


def test_chained_does_not_hide_a_missing_step(update):
    before = with_sheet(played("epsilon", 4), name="Masked")
    del before[2]
    done, after = update(before, "--chained")
    assert (done.returncode, "a step is missing" in done.stdout, after) == (2, True, before)


def test_chained_follows_a_step_that_was_inserted_and_not_one_that_was_repeated(update):
    log = with_sheet(played("epsilon", 2), name="Masked")
    opened = fight_after(recorded("epsilon", "fight", log[0]["request"]))
    edited = opened["combatants"][0] | {"meta": "inserted"}
    inserted = recorded("epsilon", "fight/edit", {"fight": opened, "combatants": [edited]})
    done, after = update([log[0], inserted, *log[1:]], "--chained")
    assert (done.returncode, sent(after, "meta")) == (0, [None, "inserted", "inserted"])
    done, _ = update([*log[:2], *log[1:]], "--chained")
    assert (done.returncode, "it is repeated" in done.stdout) == (2, True)
