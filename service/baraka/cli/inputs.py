"""Finds and reads the logs on a command line. One that cannot be read stops no other."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rich.progress import Progress

from baraka.cli.common import CannotRun, open_input
from baraka.records.reading import Entry, logs_in, read_log

_PROGRESS_EVERY = 100


@dataclass(frozen=True)
class Log:
    file: str
    error: str | None = None

    @property
    def shown(self) -> str:
        return "<stdin>" if self.file == "-" else self.file


def find_logs(names: Iterable[str]) -> list[Log]:
    """A log that is named twice, or lies in a named folder too, is read once."""
    logs = []
    for name in names:
        try:
            logs += [Log(file) for file in logs_in(name)]
        except OSError as error:
            logs.append(Log(name, f"Cannot read {error.filename}: {error.strerror}."))
    return list({os.path.abspath(log.file): log for log in logs}.values())


def read_entries(log: Log, progress: Progress) -> Iterator[Entry]:
    """A log that cannot be read gives an entry that holds the error."""
    if log.error:
        yield Entry(0, error=log.error)
        return
    try:
        with open_input(log.file) as source:
            size = os.path.getsize(log.file) if log.file != "-" and source.seekable() else None
            task = progress.add_task("Reading", total=size)
            for count, entry in enumerate(read_log(source), start=1):
                if count % _PROGRESS_EVERY == 0:
                    done = source.tell() if size else 0
                    progress.update(task, completed=done, description=f"{count:,} records")
                yield entry
            progress.remove_task(task)
    except (CannotRun, OSError) as error:
        yield Entry(0, error=str(error))
