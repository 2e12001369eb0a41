"""Writes JSON for people to read, and files that are never left half written."""

import json
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from baraka.core.language import one_line

COMPACT = (",", ":")

_BEYOND_ASCII = re.compile("[^\x00-\x7e]")


def printable_json(value: object, **layout: Any) -> str:
    """Keeps accents, but escapes any character that would drive a terminal or reverse a line."""
    return _BEYOND_ASCII.sub(_escaped, json.dumps(value, ensure_ascii=False, **layout))


def _escaped(found: re.Match[str]) -> str:
    return found[0] if one_line(found[0]) == found[0] else f"\\u{ord(found[0]):04x}"


def format_like(old: str, record: object) -> str:
    """Writes the record with the old text's spacing, so that a diff shows only changed values."""
    first, *others = old.split("\n")
    if not others:
        return printable_json(record, separators=None if '"path": ' in old else COMPACT)
    margin, inner = (
        line[: len(line) - len(line.lstrip(" \t"))] for line in (others[-1], others[0])
    )
    newline = "\r\n" if first.endswith("\r") else "\n"
    return printable_json(record, indent=inner.removeprefix(margin)).replace("\n", newline + margin)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Gives a new file, which takes the place of `path` only once it is whole.

    A symbolic link stays a link, and the file keeps its owner and its permissions.
    """
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".baraka-{secrets.token_hex(8)}")
    try:
        with draft.open("xb") as file:
            if path.exists():
                _copy_ownership(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _copy_ownership(original: Path, draft: Path) -> None:
    old, new = original.stat(), draft.stat()
    if old.st_gid != new.st_gid:
        # A user may own a file whose group they are not in, and so cannot give to the new one.
        with suppress(PermissionError):
            os.chown(draft, -1, old.st_gid)
    if old.st_uid != new.st_uid:
        try:
            os.chown(draft, old.st_uid, -1)
        except PermissionError as error:
            raise PermissionError(error.errno, "It belongs to another user") from None
    # This copies access control lists too. Writing to the draft then renews its date.
    shutil.copystat(original, draft)
