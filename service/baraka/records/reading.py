"""Reading a log of records, as people really save one."""

import codecs
import errno
import io
import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from baraka.api.encoding import encode_as_read
from baraka.api.problems import ProblemError
from baraka.api.reading.body import parse_json, parse_json_at
from baraka.api.saved import is_saved_encounter, log_of
from baraka.core.language import excerpt, one_line

# Room for the largest response that the work limit allows.
_LINE_LENGTH = 32 * 1024 * 1024
_NAME_LENGTH = 300
LOG_SUFFIXES = (".jsonl", ".ndjson", ".json")
# A byte order mark is one more blank, since it stays in the middle when two files are joined.
_BLANK = " \t\r\n\ufeff"
_GAP = re.compile(f"[{_BLANK}]*")
_GAP_IN_AN_ARRAY = re.compile(f"[{_BLANK},]*")
# Bytes that cannot be decoded are read as lone surrogates, so that only their line is lost.
_DAMAGE = re.compile("[\ud800-\udfff]")
_NOT_TEXT = "Not UTF-8, nor UTF-16. Mend this line, or save the log as UTF-8."
_HALF_A_RECORD = (
    "Characters {first} to {last} of this line are not a whole record, as when a write has failed. "
    "Delete them."
)
_RECORD_START = re.compile(r'\{\s*"(?:name|path|request|status|response)"')
# Each false start costs a pass over the text. A failed write leaves only a few.
_FALSE_STARTS = 100


@dataclass(frozen=True)
class Entry:
    """A record and the line that it starts on, or why it could not be read.

    Line 0 is the log as a whole.
    """

    line: int
    record: Any = None
    text: str = ""
    # Where `text` is in the log, in characters. None inside a saved encounter.
    start: int | None = None
    error: str | None = None
    # Among the records that start on this line, from 1.
    nth: int = 1

    @property
    def name(self) -> str | None:
        name = self.record.get("name") if isinstance(self.record, dict) else None
        return name if isinstance(name, str) else None

    def where(self, file: str) -> str:
        """`fights.jsonl:12: the guard falls`, safe to print."""
        place = f"{file}:{self.line}" if self.line else file
        if self.name:
            place += f": {excerpt(self.name, _NAME_LENGTH)}"
        elif self.nth > 1:
            place += f": record {self.nth}"
        return one_line(place)


def logs_in(name: str) -> list[str]:
    """That file, or the logs at any depth of that folder, less hidden ones."""
    if name == "-" or not os.path.isdir(name):
        return [name]
    logs: list[Path] = []
    for folder, inner, files in os.walk(name, onerror=_raise):
        inner[:] = [each for each in inner if not each.startswith(".")]
        visible = [Path(folder, file) for file in files if not file.startswith(".")]
        logs += [file for file in visible if file.suffix.lower() in LOG_SUFFIXES]
    if not logs:
        raise FileNotFoundError(errno.ENOENT, "The folder holds no .jsonl or .json log", name)
    return [str(log) for log in sorted(logs)]


def _raise(error: OSError) -> None:
    """A folder that cannot be listed must not pass for an empty one."""
    raise error


def encoding_of(start: bytes) -> str:
    """Gives the codec that reads a log, and writes it back as it was."""
    # Python's "utf-16" reads both byte orders, but always writes the machine's own.
    return "utf-16-be" if start.startswith(codecs.BOM_UTF16_BE) else json.detect_encoding(start)


def read_log(source: BinaryIO) -> Iterator[Entry]:
    """Streams JSON Lines. An array, or records printed over several lines, is read whole."""
    line, nth = 0, 0
    for value in _values(source):
        for entry in _records_in(value):
            line, nth = entry.line, nth + 1 if entry.line == line else 1
            yield entry if nth == 1 else replace(entry, nth=nth)
    if not nth:
        yield Entry(0, error="The log holds no record.")


def _records_in(entry: Entry) -> list[Entry]:
    if not is_saved_encounter(entry.record):
        return [entry]
    try:
        log = log_of(entry.record)
    except ValueError as error:
        return [Entry(entry.line, error=str(error))]
    return [Entry(entry.line, record, encode_as_read(record).decode()) for record in log]


def _values(source: BinaryIO) -> Iterator[Entry]:
    buffered = io.BufferedReader(source)  # type: ignore[type-var]
    encoding = encoding_of(buffered.peek(4))
    errors = "surrogateescape" if encoding.startswith("utf-8") else "surrogatepass"
    try:
        yield from _lines(io.TextIOWrapper(buffered, encoding, errors, newline=""))
    except UnicodeDecodeError:
        yield Entry(0, error=f"The log is cut inside a character, or is not valid {encoding}.")


def _lines(text: TextIO) -> Iterator[Entry]:
    number, at, first, before = 0, 0, True, ""
    while line := text.readline(_LINE_LENGTH):
        number += 1
        content = line.strip(_BLANK)
        if not content:
            before += line if first else ""
        elif first and (content.startswith("[") or content == "{"):
            yield from _document(before + line + text.read())
        elif _is_whole(line, text):
            yield from _records_on_a_line(content, number, at + line.index(content[0]))
        else:
            yield Entry(number, error=f"The line is over the limit of {_LINE_LENGTH} characters.")
        first = first and not content
        at += len(line)


def _is_whole(line: str, text: TextIO) -> bool:
    """Skips the rest of a line that is too long."""
    whole = True
    while len(line) == _LINE_LENGTH and not line.endswith("\n"):
        whole, line = False, text.readline(_LINE_LENGTH)
    return whole


def read_line(content: str, number: int = 1, start: int = 0) -> Entry:
    if not content.isascii() and _DAMAGE.search(content):
        return Entry(number, error=_NOT_TEXT)
    try:
        return Entry(number, parse_json(content), content, start)
    except ProblemError as problem:
        return Entry(number, error=problem.detail.en.replace("line 1, ", "", 1))


def _records_on_a_line(content: str, number: int, start: int) -> Iterator[Entry]:
    """A failed write leaves a line unfinished, and the next record is appended to that line."""
    entry = read_line(content, number, start)
    spans = [span for _, *span in _whole_records(content, 0)] if entry.error else []
    if spans in ([], [[0, len(content)]]):
        yield entry
        return
    done = 0
    for first, end in [*spans, [len(content)] * 2]:
        if content[done:first].strip(_BLANK):
            yield Entry(number, error=_HALF_A_RECORD.format(first=done + 1, last=first))
        if first < end:
            yield read_line(content[first:end], number, start + first)
        done = end


def _whole_records(text: str, start: int) -> Iterator[tuple[Any, int, int]]:
    """Finds the records in a text that is not valid JSON, each with its start and end."""
    false_starts = 0
    while false_starts < _FALSE_STARTS and (found := _RECORD_START.search(text, start)):
        try:
            value, start = parse_json_at(text, found.start())
        except ProblemError:
            false_starts, start = false_starts + 1, found.end()
            continue
        # An object inside another, such as an item of a batch, has a comma or a bracket after it.
        following = _after(_GAP, text, start)
        if {"path", "request"} <= value.keys() and text[following : following + 1] in ("", "{"):
            yield value, found.start(), start


def _document(text: str) -> Iterator[Entry]:
    """Reads JSON values that follow one another. Each is a record, or an array of records."""
    if damage := _DAMAGE.search(text):
        yield Entry(text.count("\n", 0, damage.start()) + 1, error=_NOT_TEXT)
        return
    line, counted, end = 1, 0, 0
    spans = _records_with_spans(text)
    while True:
        try:
            for record, start, end in spans:
                line, counted = line + text.count("\n", counted, start), start
                yield Entry(line, record, text[start:end], start)
            return
        except ProblemError as problem:
            yield Entry(0, error=problem.detail.en)
            # Whole records may have been appended after the broken one.
            spans = _whole_records(text, end)


def _records_with_spans(text: str) -> Iterator[tuple[Any, int, int]]:
    """Gives each record with its start and end, which line numbers and `--update` need."""
    end = 0
    while (start := _after(_GAP, text, end)) < len(text):
        value, end = parse_json_at(text, start)
        if not isinstance(value, list):
            yield value, start, end
            continue
        # The array is known to be valid, so each item is parsed again only to find its end.
        item_end = start + 1
        for record in value:
            item_start = _after(_GAP_IN_AN_ARRAY, text, item_end)
            _, item_end = parse_json_at(text, item_start)
            yield record, item_start, item_end


def _after(gap: re.Pattern[str], text: str, start: int) -> int:
    found = gap.match(text, start)
    return found.end() if found else start
