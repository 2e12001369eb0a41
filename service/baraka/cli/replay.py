"""Replays the records of a log, in this process or on a server."""

import json
import time
from collections.abc import Iterable, Iterator
from email.utils import parsedate_to_datetime
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

from baraka.api import limits
from baraka.api.verify.compare import Difference
from baraka.cli.common import CannotRun
from baraka.core.language import Language, Text, excerpt
from baraka.records.checking import CheckResult, check, unchecked
from baraka.records.reading import Entry

_TIMEOUT_SECONDS = 60
_TRIES = 6
_MAX_WAIT_SECONDS = 30
_ENVELOPE = b'{"records":[%b]}'
# This is far below a server's limit, because a chunk is held in memory as parsed JSON.
_CHUNK_BYTES = 1024 * 1024


class LocalReplayer:
    def __init__(self, strict: bool, language: Language = "en") -> None:
        self.strict, self._language = strict, language
        self.with_supplied_dice = 0

    def replay(self, entries: Iterable[Entry]) -> Iterator[CheckResult]:
        for entry in entries:
            result = check(entry, strict=self.strict, language=self._language)
            self.with_supplied_dice += bool(result.replay and result.replay.has_supplied_dice)
            yield result


class RemoteReplayer(LocalReplayer):
    """Sends records in chunks, and halves a chunk that is refused."""

    def __init__(self, url: str, strict: bool) -> None:
        super().__init__(strict)
        try:
            parts = urlsplit(url)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            raise CannotRun(f'--url must be like http://127.0.0.1:8000, not "{excerpt(url)}".')
        self._url = url.rstrip("/") + "/v1/verify"
        self._chunk_size = limits.BULK_ITEMS

    def replay(self, entries: Iterable[Entry]) -> Iterator[CheckResult]:
        chunk: list[Entry] = []
        size = 0
        for entry in entries:
            size += len(entry.text)
            if entry.error or len(chunk) >= self._chunk_size or size > _CHUNK_BYTES:
                yield from self._send(chunk)
                chunk, size = [], len(entry.text)
            if entry.error:
                yield CheckResult(entry, error=entry.error)
            else:
                chunk.append(entry)
        yield from self._send(chunk)

    def _send(self, chunk: list[Entry]) -> Iterator[CheckResult]:
        if not chunk:
            return
        status, answer = self._post(_ENVELOPE % ",".join(e.text for e in chunk).encode())
        if status == 200 and not _is_verify_response(answer, len(chunk)):
            raise CannotRun(f"{self._url} did not answer as Baraka does.")
        if status == 200:
            self.with_supplied_dice += answer["with_supplied_dice"]
            failures = {failure["index"]: failure for failure in answer["failures"]}
            yield from (
                _result_from_server(entry, failures.get(index)) for index, entry in enumerate(chunk)
            )
            return
        if len(chunk) == 1:
            yield unchecked(chunk[0], str(answer.get("detail") or f"The server answered {status}."))
            return
        half = len(chunk) // 2
        if status == 413 or answer.get("code") == "too-much-work":
            self._chunk_size = min(self._chunk_size, half)
        yield from self._send(chunk[:half])
        yield from self._send(chunk[half:])

    def _post(self, body: bytes) -> tuple[int, dict[str, Any]]:
        headers = {"Content-Type": "application/json"}
        if self.strict:
            headers["Prefer"] = "handling=strict"
        for tries_left in reversed(range(_TRIES)):
            status, retry_after, answer = self._exchange(Request(self._url, body, headers))
            is_busy = status == 429 or (status == 503 and retry_after)
            if not (is_busy and tries_left):
                break
            time.sleep(seconds_to_wait(retry_after))
        if status not in (200, 413) and not (status in (400, 409, 422) and "code" in answer):
            raise CannotRun(f"{self._url} answered with status {status}.")
        return status, answer

    def _exchange(self, request: Request) -> tuple[int, str, dict[str, Any]]:
        try:
            try:
                response = urlopen(request, timeout=_TIMEOUT_SECONDS)
            except HTTPError as error:
                response = error
            with response:
                return (
                    response.status,
                    response.headers.get("Retry-After", ""),
                    _object(response.read()),
                )
        except (OSError, HTTPException, ValueError) as error:
            reason = getattr(error, "reason", error)
            why = getattr(reason, "strerror", None) or reason
            raise CannotRun(f"No answer from {self._url}: {why}.") from None


def seconds_to_wait(retry_after: str) -> float:
    """`Retry-After` holds a number of seconds or a date. Anything else counts as one second."""
    if retry_after.strip().isdecimal():
        return min(float(retry_after), _MAX_WAIT_SECONDS)
    try:
        seconds = parsedate_to_datetime(retry_after).timestamp() - time.time()
    except (ValueError, OverflowError):
        return 1
    return min(max(seconds, 1), _MAX_WAIT_SECONDS)


def _result_from_server(entry: Entry, failure: dict[str, Any] | None) -> CheckResult:
    if failure is None:
        return CheckResult(entry)
    pointer, detail, revision = (
        str(failure.get(k) or "") for k in ("pointer", "detail", "revision")
    )
    found = Difference(
        pointer, failure.get("expected"), failure.get("actual"), Text(detail, detail)
    )
    return CheckResult(entry, [found], revision)


def _object(body: bytes) -> dict[str, Any]:
    try:
        answer = json.loads(body)
    except (ValueError, RecursionError):
        return {}
    return answer if isinstance(answer, dict) else {}


def _is_verify_response(answer: dict[str, Any], records: int) -> bool:
    """A 200 from something that is not Baraka must not pass for a check."""
    failures = answer.get("failures")
    return (
        answer.get("checked") == records
        and isinstance(answer.get("with_supplied_dice"), int)
        and isinstance(failures, list)
        and answer.get("failed") == len(failures)
        and all(isinstance(f, dict) and f.get("index") in range(records) for f in failures)
    )
