import pytest

from baraka import assert_holds, load_records, verify
from tests.cli.logs import BAD, EMPTY, GOOD, lines


def test_a_folder_is_loaded_as_the_command_reads_it(tmp_path):
    (tmp_path / "a.jsonl").write_text("\n" + lines(GOOD), encoding="utf-16")
    (record,) = load_records(tmp_path)
    assert (record, record.where) == (GOOD, f"{tmp_path}/a.jsonl:2: épée")
    assert verify([record])["ok"]


@pytest.mark.parametrize(
    ("log", "says"),
    [
        ("", "log: The log holds no record"),
        (lines(GOOD) + "{]", "log:2: Not JSON"),
        ("5", "object"),
    ],
)
def test_a_log_that_would_give_too_few_cases_is_an_error(tmp_path, log, says):
    (tmp_path / "log").write_text(log, encoding="utf-8")
    with pytest.raises(ValueError, match=says):
        load_records(tmp_path / "log")
    with pytest.raises(FileNotFoundError, match="holds no"):
        load_records(tmp_path)


@pytest.mark.parametrize(
    ("record", "says"),
    [
        ({**BAD, "name": "x"}, "^x\n  /response/result/total: expected 3, actual 2$"),
        (EMPTY, "Could not check: This record checks nothing"),
    ],
)
def test_the_assertion_says_what_is_wrong(record, says):
    with pytest.raises(AssertionError, match=says):
        assert_holds(record)


def test_the_assertion_can_be_strict():
    typed = {**GOOD, "request": {"seed": 42, "notation": "d20"}}
    assert_holds(typed)
    with pytest.raises(AssertionError, match="/status: expected 200, actual 422"):
        assert_holds(typed, strict=True)


def test_a_log_in_place_of_its_records_is_told_apart():
    with pytest.raises(TypeError, match="one record"):
        assert_holds([GOOD])
