"""Logs to which a record was appended after a write had failed."""

import io
import json

import pytest

from baraka import resolve
from baraka.records.reading import read_log
from tests.cli.logs import GOOD, lines

WHOLE = {**GOOD, "name": 'é {"path" 🎲', "response": resolve(GOOD["path"], GOOD["request"])}
NEXT = dict(reversed(GOOD.items()))


def read(log):
    """Gives each record, and None for each error."""
    return [entry.record for entry in read_log(io.BytesIO(log))]


def test_the_next_record_is_read_wherever_a_line_was_cut():
    line = lines(WHOLE).encode()
    for cut in range(1, len(line) - 1):
        assert read(line[:cut] + lines(NEXT, GOOD).encode()) == [None, NEXT, GOOD], cut
        assert read(line + line[:cut] * 2 + lines(NEXT).encode()) == [WHOLE, None, NEXT], cut


def test_the_next_record_is_read_wherever_an_indented_one_was_cut():
    text = json.dumps(WHOLE, indent=2).encode()
    for cut in range(1, len(text)):
        assert read(text + b"\n" + text[:cut] + text) == [WHOLE, None, WHOLE], cut


def test_a_line_that_lacks_only_its_end_loses_nothing():
    log = lines(WHOLE).rstrip() + lines(NEXT)
    entries = list(read_log(io.BytesIO(log.encode())))
    assert [entry.record for entry in entries] == [WHOLE, NEXT]
    assert [json.loads(log[e.start : e.start + len(e.text)]) for e in entries] == [WHOLE, NEXT]


def test_the_half_is_named_by_its_characters():
    half, _ = read_log(io.BytesIO(b'{"name":"a' + lines(GOOD).encode()))
    assert half.error.startswith("Characters 1 to 10 of this line are not a whole record")


@pytest.mark.parametrize(
    "line",
    [lines({"path": "/v1/batch", "request": {"items": [GOOD, GOOD]}})[:-2], '{"name"' * 100_000],
    ids=["a batch", "false starts"],
)
def test_no_record_is_made_out_of_the_inside_of_a_broken_one(line):
    assert read(line.encode()) == [None]
