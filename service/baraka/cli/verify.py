"""`baraka verify`: does this release still give what was logged?"""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext

import click
from rich.progress import Progress

from baraka.cli.common import CannotRun, language_option, progress_bar, say, strict_option
from baraka.cli.junit import Report
from baraka.cli.logs import Log, entries_of, logs_named
from baraka.cli.replay import Local, Remote
from baraka.cli.update import update_logs
from baraka.contract.logs.checking import Verdict, linked
from baraka.contract.logs.reading import Entry
from baraka.contract.routes.chain import Chain
from baraka.core.language import Language


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--all", "every", is_flag=True, help="Show all of a record's differences.")
@click.option("--chained", is_flag=True, help="Also check that no step of a fight is amiss.")
@click.option("--update", is_flag=True, help="Rewrite the records that differ, and later steps.")
@click.option("--url", help="Replay on this server rather than in process.")
@click.option("--junit", metavar="FILE", help="Also write a JUnit report.")
@strict_option
@language_option
def verify(
    files: tuple[str, ...],
    *,
    every: bool,
    chained: bool,
    update: bool,
    url: str | None,
    junit: str | None,
    strict: bool,
    lang: Language,
) -> None:
    """Replay logs of records, and report the first value that differs in each.

    FILE is JSON Lines, a JSON array, an encounter saved by the playground, or a folder of them;
    - is standard input. Exits 0 when every record holds, 1 on a mismatch, and 2 when something
    could not be checked.
    """
    if every:
        # A server tells only a record's first difference.
        _refuse_with("--all", {"--url": url})
    if update:
        _refuse_with("--update", {"--url": url, "--junit": junit, "standard input": "-" in files})
        all_hold = update_logs(logs_named(files), strict=strict, language=lang, chained=chained)
        sys.exit(0 if all_hold else 2)
    replayer = Local(strict, lang) if url is None else Remote(url, strict)
    counts: Counter[str | None] = Counter()
    chain = Chain() if chained else None
    logs = logs_named(files)
    report = Report(junit, [log.file for log in logs]) if junit else None
    with report or nullcontext(), progress_bar() as progress:
        for log, verdict in _verdicts(logs, replayer, chain, progress):
            lines = verdict.explained(every=every)
            counts[verdict.fault] += 1
            if lines:
                say("\n  ".join([verdict.entry.where(log.shown), *lines]), above=progress)
            if report:
                report.add(log.shown, verdict.entry, verdict.fault, lines)
    unchecked = f", {counts['error']} could not be checked" if counts["error"] else ""
    say(
        f"{counts[None] + counts['failure']} checked, {counts['failure']} failed{unchecked} "
        f"({replayer.with_supplied_dice} with supplied dice)."
    )
    if chain:
        say(f"Fights followed: {chain.fights}. Edits: {chain.edits}.")
    sys.exit(2 if counts["error"] else 1 if counts["failure"] else 0)


def _refuse_with(flag: str, others: dict[str, object]) -> None:
    for other, given in others.items():
        if given:
            raise CannotRun(f"{flag} cannot go with {other}.")


def _verdicts(
    logs: list[Log], replayer: Local, chain: Chain | None, progress: Progress
) -> Iterator[tuple[Log, Verdict]]:
    for log in logs:
        try:
            for verdict in replayer.replay(entries_of(log, progress)):
                yield log, linked(verdict, chain) if chain else verdict
        except CannotRun as error:
            # The server is gone: the other files would only wait for it again.
            yield log, Verdict(Entry(0), error=error.message)
            return
        if chain:
            chain.end_log()
