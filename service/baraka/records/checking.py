"""Checks the records of a log, and describes those that do not hold."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from baraka.api.call import Call
from baraka.api.catalog import catalog
from baraka.api.problems import ProblemError
from baraka.api.verify.chain import Chain
from baraka.api.verify.compare import Difference
from baraka.api.verify.replay import Replay, replay, require_a_check
from baraka.core.language import Language, excerpt, one_line
from baraka.core.refusal import Refusal
from baraka.records.reading import Entry
from baraka.records.writing import printable_json

_SHOWN_LENGTH = 300


@dataclass(frozen=True)
class CheckResult:
    """A record holds when it has neither a difference nor an error."""

    entry: Entry
    differences: Sequence[Difference] = ()
    revision: str | None = None
    error: str | None = None
    # This is set only when the record was replayed in this process.
    replay: Replay | None = None

    @property
    def fault(self) -> str | None:
        """The kind of fault, as JUnit names it. It is None when the record holds."""
        return "error" if self.error else "failure" if self.differences else None

    def report_lines(self, *, every: bool = True) -> list[str]:
        """Describes every difference, or only the first, in lines that are safe to print."""
        lines = [self.error and f"Could not check: {self.error}", self.revision]
        for found in self.differences if every else self.differences[:1]:
            expected, actual = _shown(found.expected), _shown(found.actual)
            lines.append(f"{found.pointer}: expected {expected}, actual {actual}")
            lines.append(found.detail.en if found.detail else None)
        return [one_line(line) for line in lines if line]


def check(entry: Entry, *, strict: bool = False, language: Language = "en") -> CheckResult:
    """Replays a record with a work budget of its own, as it had when it was made."""
    if entry.error:
        return unchecked(entry, entry.error)
    call = Call(language, strict)
    try:
        (record,) = catalog().verify.request.read({"records": [entry.record]}, call).records
        require_a_check(record, "/records/0")
        replayed = replay(record, 0, catalog().batchable, call)
    except Refusal as refusal:
        return unchecked(entry, ProblemError.of(refusal).detail.en)
    except ProblemError as problem:
        return unchecked(entry, problem.detail.en)
    differences = list(replayed.differences())
    revision = replayed.other_revision() if differences else None
    return CheckResult(entry, differences, revision.en if revision else None, replay=replayed)


def with_link_checked(result: CheckResult, chain: Chain) -> CheckResult:
    """Puts a broken link before the record's other differences.

    A server does not send the fight back, so a record that it checked is replayed here too.
    """
    replayed = result.replay or (None if result.error else check(result.entry).replay)
    broken = chain.follow(replayed) if replayed else None
    return replace(result, differences=[broken, *result.differences]) if broken else result


def unchecked(entry: Entry, why: str) -> CheckResult:
    """Drops the pointer that `/v1/verify` puts before its error for a list of one record."""
    return CheckResult(entry, error=why.removeprefix("/records/0").removeprefix(": "))


def _shown(value: object) -> str:
    return excerpt(printable_json(value), _SHOWN_LENGTH)
