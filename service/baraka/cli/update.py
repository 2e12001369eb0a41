"""`baraka verify --update` rewrites the records that change, and no other byte of their log."""

import os
from pathlib import Path

from rich.progress import Progress

from baraka.cli.common import progress_bar, say
from baraka.cli.inputs import Log, read_entries
from baraka.core.language import Language, one_line
from baraka.records.carrying import Updater
from baraka.records.reading import Entry, encoding_of
from baraka.records.recording import NotRecorded
from baraka.records.writing import replacing

# A change is a record and its new text.
_Change = tuple[Entry, str]


def update_logs(logs: list[Log], *, strict: bool, language: Language, chained: bool) -> bool:
    """Returns whether every log now holds."""
    updated, left = 0, 0
    with progress_bar() as progress:
        for log in logs:
            updater = Updater(strict=strict, language=language, chained=chained)
            try:
                updated += _update(log, updater, progress)
            except (NotRecorded, OSError) as error:
                left += 1
                why = f"{error.strerror}." if isinstance(error, OSError) else error
                say(one_line(f"{log.shown} is left as it was: {why}"), above=progress)
    not_updated = f", {left} of {len(logs)} logs left as they were" if left else ""
    say(f"{updated} updated{not_updated}.")
    return not left


def _update(log: Log, updater: Updater, progress: Progress) -> int:
    path = Path(log.file)
    if not path.is_file():
        raise NotRecorded(log.error or "There is no such file.")
    before = path.read_bytes()
    changes = _changes(log, updater, progress)
    if changes:
        if not os.access(path, os.W_OK):
            raise NotRecorded("It is read-only.")
        if path.read_bytes() != before:
            raise NotRecorded("Another program changed it meanwhile.")
        with replacing(path) as file:
            file.write(_apply_changes(before, changes))
    return len(changes)


def _changes(log: Log, updater: Updater, progress: Progress) -> list[_Change]:
    """Prints each change. It goes on after an obstacle, so that one run shows them all."""
    changes, possible = [], True
    for entry in read_entries(log, progress):
        update = updater.update(entry)
        possible &= not (update.result.error or update.obstacle)
        if update.text:
            changes.append((entry, update.text))
        if lines := update.report_lines():
            say("\n  ".join([entry.where(log.shown), *lines]), above=progress)
    if not possible:
        raise NotRecorded("Not all of it could be checked and updated.")
    return changes


def _apply_changes(content: bytes, changes: list[_Change]) -> bytes:
    encoding = encoding_of(content)
    text, parts, at = content.decode(encoding), [], 0
    for entry, new in changes:
        assert entry.start is not None
        parts += [text[at : entry.start], new]
        at = entry.start + len(entry.text)
    return "".join([*parts, text[at:]]).encode(encoding)
