"""`baraka verify` checks that this release still gives what was logged."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext

import click
from rich.progress import Progress

from baraka.api.verify.chain import Chain
from baraka.cli.common import CannotRun, language_option, progress_bar, say, strict_option
from baraka.cli.inputs import Log, find_logs, read_entries
from baraka.cli.junit import Report
from baraka.cli.replay import LocalReplayer, RemoteReplayer
from baraka.cli.update import update_logs
from baraka.core.language import Language
from baraka.records.checking import CheckResult, with_link_checked
from baraka.records.reading import Entry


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
        # A server reports only a record's first difference.
        _refuse_together("--all", {"--url": url})
    if update:
        _refuse_together(
            "--update", {"--url": url, "--junit": junit, "standard input": "-" in files}
        )
        all_hold = update_logs(find_logs(files), strict=strict, language=lang, chained=chained)
        sys.exit(0 if all_hold else 2)
    replayer = LocalReplayer(strict, lang) if url is None else RemoteReplayer(url, strict)
    counts: Counter[str | None] = Counter()
    chain = Chain() if chained else None
    logs = find_logs(files)
    report = Report(junit, [log.file for log in logs]) if junit else None
    with report or nullcontext(), progress_bar() as progress:
        for log, result in _check_logs(logs, replayer, chain, progress):
            lines = result.report_lines(every=every)
            counts[result.fault] += 1
            if lines:
                say("\n  ".join([result.entry.where(log.shown), *lines]), above=progress)
            if report:
                report.add(log.shown, result.entry, result.fault, lines)
    unchecked = f", {counts['error']} could not be checked" if counts["error"] else ""
    say(
        f"{counts[None] + counts['failure']} checked, {counts['failure']} failed{unchecked} "
        f"({replayer.with_supplied_dice} with supplied dice)."
    )
    if chain:
        say(f"Fights followed: {chain.fights}. Edits: {chain.edits}.")
    sys.exit(2 if counts["error"] else 1 if counts["failure"] else 0)


def _refuse_together(flag: str, others: dict[str, object]) -> None:
    for other, given in others.items():
        if given:
            raise CannotRun(f"{flag} cannot go with {other}.")


def _check_logs(
    logs: list[Log], replayer: LocalReplayer, chain: Chain | None, progress: Progress
) -> Iterator[tuple[Log, CheckResult]]:
    for log in logs:
        try:
            for result in replayer.replay(read_entries(log, progress)):
                yield log, with_link_checked(result, chain) if chain else result
        except CannotRun as error:
            # The server is gone, so the other files would only wait for it again.
            yield log, CheckResult(Entry(0), error=error.message)
            return
        if chain:
            chain.end_log()
