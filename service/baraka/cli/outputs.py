"""The files that a command writes, which never take the place of an input or a log."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from baraka.cli.common import CannotRun
from baraka.records.reading import LOG_SUFFIXES
from baraka.records.writing import replacing

# Any line counts, because the first line of a log may be damaged.
_LINE_OF_JSON = re.compile(r"^[ \t\ufeff]*[{\[]", re.MULTILINE)
_SAMPLE_BYTES = 64 * 1024


class Output:
    """The file that an option such as `--csv` names. It is checked before the work starts."""

    def __init__(self, option: str, name: str, inputs: Iterable[str]) -> None:
        self._option, self.path = option, Path(name)
        with self.naming_failures():
            if name == "-" or self.path.is_dir():
                raise CannotRun(f"Cannot write {name}. Name a file.")
            if not self.path.is_file():
                return
            if any(_is_same_file(self.path, each) for each in inputs):
                raise self.refusal("is an input")
            if self.path.suffix.lower() in LOG_SUFFIXES or _LINE_OF_JSON.search(self.start()):
                raise self.refusal("may be a log or an encounter")

    def start(self) -> str:
        """The first part of the file that would be replaced. It is empty if there is none."""
        if not self.path.is_file():
            return ""
        with self.path.open("rb") as file:
            sample = file.read(_SAMPLE_BYTES)
        return sample.decode(json.detect_encoding(sample), "replace")

    def refusal(self, why: str) -> CannotRun:
        return CannotRun(f"{self._option} would overwrite {self.path}, which {why}.")

    def require_writable(self) -> None:
        real = Path(os.path.realpath(self.path))
        if self.path.exists() and not os.access(self.path, os.W_OK):
            raise CannotRun(f"Cannot write {self.path}: It is read-only.")
        if not self._is_stream() and not (real.parent.is_dir() and os.access(real.parent, os.W_OK)):
            raise CannotRun(f"Cannot write {self.path}: Its folder is missing or read-only.")

    @contextmanager
    def writing(self) -> Iterator[BinaryIO]:
        """A file is replaced whole or not at all. A pipe or a device is simply written to."""
        with (
            self.naming_failures(),
            self.path.open("wb") if self._is_stream() else replacing(self.path) as file,
        ):
            yield file

    @contextmanager
    def naming_failures(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise CannotRun(f"Cannot write {self.path}: {error.strerror}.") from None

    def _is_stream(self) -> bool:
        return self.path.exists() and not os.path.isfile(os.path.realpath(self.path))


def _is_same_file(output: Path, name: str) -> bool:
    """Compares the files themselves, so that no link or other spelling of a path gets past."""
    try:
        return os.path.samestat(output.stat(), os.fstat(0) if name == "-" else os.stat(name))
    except OSError:
        # An input that cannot be found is reported when it is read.
        return False
