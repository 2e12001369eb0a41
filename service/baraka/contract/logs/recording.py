"""Making and updating records. Each is replayed from its text before it is kept."""

from functools import reduce
from typing import Any

from baraka.contract.logs.checking import Verdict, check
from baraka.contract.logs.reading import read_line
from baraka.contract.logs.writing import COMPACT, laid_out_like, printable_json

# These say nothing of the request's content, or leave no content to record.
_NOT_AN_ANSWER = ("malformed-json", "too-large", "not-found", "method-not-allowed")


class NotRecorded(Exception):
    """Says why."""


def require_an_answer(response: Any) -> None:
    if response.get("code") in _NOT_AN_ANSWER:
        raise NotRecorded(response["detail"])


def new_record(asked: dict[str, Any], status: int, response: Any) -> str:
    """One line, from `{name, path, request}` and the answer."""
    return _holding(printable_json(_answered(asked, status, response), separators=COMPACT))


def updated_record(verdict: Verdict, *, strict: bool, whole_fight: object = None) -> str:
    """The text that replaces a record. `whole_fight` is kept with all its keys, even new ones."""
    entry, now = verdict.entry, verdict.replay
    assert now is not None
    if entry.start is None:
        raise NotRecorded("A saved encounter is not rewritten. Export its log, and update that.")
    if now.reply.status == now.record.status:
        record = entry.record | {"response": _cut_to(now.record.response, now.response)}
        if whole_fight:
            record["response"]["result"]["fight"] = whole_fight
    elif now.record.status < 400 <= now.reply.status:
        raise NotRecorded("The request is now refused. Mend it, or record the refusal anew.")
    else:
        # The keys of one status mean nothing under another.
        record = _answered(entry.record, now.reply.status, now.response)
    return _holding(laid_out_like(entry.text, record), strict=strict)


def _answered(asked: dict[str, Any], status: int, response: Any) -> dict[str, Any]:
    require_an_answer(response)
    record = {key: value for key, value in asked.items() if key not in ("status", "response")}
    return record | ({} if status == 200 else {"status": status}) | {"response": response}


def _holding(text: str, *, strict: bool = False) -> str:
    verdict = check(read_line(text), strict=strict)
    if verdict.fault:
        why = "Its answer depends on --strict, or on digits that a record cannot keep."
        raise NotRecorded(verdict.error or why)
    return text


def _cut_to(recorded: Any, actual: Any) -> Any:
    """The new values, under the recorded keys alone."""
    if isinstance(recorded, dict) and isinstance(actual, dict):
        return {key: _cut_to(old, actual[key]) for key, old in recorded.items() if key in actual}
    if isinstance(recorded, list) and isinstance(actual, list):
        if len(recorded) != len(actual):
            # Items no longer pair up, so each gets the keys that any had.
            recorded = [reduce(_merged, recorded, None)] * len(actual)
        return list(map(_cut_to, recorded, actual))
    return actual


def _merged(one: Any, other: Any) -> Any:
    """A value that has the keys of both."""
    if isinstance(one, dict) and isinstance(other, dict):
        return {key: _merged(one.get(key), other.get(key)) for key in one | other}
    if isinstance(one, list) and isinstance(other, list):
        return [reduce(_merged, one + other, None)]
    return one if isinstance(one, dict | list) else other
