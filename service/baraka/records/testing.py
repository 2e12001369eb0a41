"""Turns records into the cases of a test suite."""

import os
from collections.abc import Mapping
from typing import Any

from baraka.api.encoding import encode_as_read
from baraka.records.checking import check
from baraka.records.reading import logs_in, read_line, read_log


class Record(dict[str, Any]):
    """A record from a log. `where` is its file, line and name."""

    where: str


def load_records(path: str | os.PathLike[str]) -> list[Record]:
    """Reads the records of a log, or of a folder's logs, as `baraka verify` does.

    A damaged or empty log is a `ValueError`, so that no suite passes for lack of cases.
    """
    records = []
    for file in logs_in(os.fspath(path)):
        with open(file, "rb") as source:
            for entry in read_log(source):
                if not isinstance(entry.record, dict):
                    raise ValueError(f"{entry.where(file)}: {entry.error or 'Expected an object.'}")
                record = Record(entry.record)
                record.where = entry.where(file)
                records.append(record)
    return records


def assert_holds(record: Mapping[str, Any], *, strict: bool = False) -> None:
    """Replays a record. The `AssertionError` gives each pointer that differs, and both values."""
    __tracebackhide__ = True
    if not isinstance(record, Mapping):
        raise TypeError("`assert_holds` takes one record, such as an item of `load_records`.")
    result = check(read_line(encode_as_read(record).decode()), strict=strict)
    if result.fault:
        where = record.where if isinstance(record, Record) else record.get("name") or "A record"
        raise AssertionError("\n  ".join([str(where), *result.report_lines()]))
