"""Writes a JUnit report. Its cases wait in a temporary file, so that memory stays flat."""

import shutil
import tempfile
from collections import Counter
from collections.abc import Iterable
from typing import Self
from xml.etree.ElementTree import Element, SubElement, tostring

from baraka.cli.outputs import Output
from baraka.core.language import one_line
from baraka.records.reading import Entry


class Report:
    def __init__(self, name: str, logs: Iterable[str]) -> None:
        self._output = output = Output("--junit", name, logs)
        with output.naming_failures():
            if output.start()[:1] not in ("", "<"):
                raise output.refusal("is not a report")
            output.path.parent.mkdir(parents=True, exist_ok=True)
            output.require_writable()
            # The cases wait here, because the counts come first in the file and are known last.
            self._cases = tempfile.TemporaryFile()  # noqa: SIM115
        self._counts: Counter[str | None] = Counter()
        self._is_whole = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, stopped: object, *_: object) -> None:
        """A run that is cut short still leaves a report, and one that fails."""
        with self._output.naming_failures(), self._cases:
            if not self._is_whole:
                return
            if stopped:
                self.add("baraka verify", Entry(0), "error", ["Stopped before the last record."])
            self._write()

    def add(self, file: str, entry: Entry, fault: str | None, lines: list[str]) -> None:
        """`fault` is `failure`, `error`, or None for a record that holds."""
        self._counts[fault] += 1
        # Each case needs a name of its own, because GitLab keeps only one of each name.
        place = f"line {entry.line}" + (f", record {entry.nth}" if entry.nth > 1 else "")
        file, title = one_line(file), one_line(f"{place}: {entry.name}" if entry.name else place)
        case = Element("testcase", classname=file, name=title, file=file, line=str(entry.line))
        if fault:
            SubElement(case, fault, message=lines[0]).text = "\n".join(lines)
        with self._output.naming_failures():
            try:
                self._cases.write(tostring(case, encoding="unicode").encode() + b"\n")
            except OSError:
                self._is_whole = False
                raise

    def _write(self) -> None:
        counts = self._counts
        totals = (
            f'tests="{counts.total()}" failures="{counts["failure"]}" errors="{counts["error"]}"'
        )
        self._cases.seek(0)
        with self._output.writing() as file:
            file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n')
            file.write(f"<testsuites {totals}>\n".encode())
            file.write(f'<testsuite name="baraka verify" {totals}>\n'.encode())
            shutil.copyfileobj(self._cases, file)
            file.write(b"</testsuite>\n</testsuites>\n")
