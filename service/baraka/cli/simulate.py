"""`baraka simulate` runs a simulation on every core, with no work limit."""

import re
from typing import Any

import click

from baraka.api.library import Refused
from baraka.api.problems import ProblemError
from baraka.api.reading.body import parse_json
from baraka.cli import tables
from baraka.cli.common import CannotRun, progress_bar, read_body, say
from baraka.cli.outputs import Output
from baraka.core.language import excerpt
from baraka.records.writing import printable_json
from baraka.simulating import library
from baraka.simulating.encounters import UnknownGame

# A saved encounter carries its whole log. The limit only stops a stream that never ends.
_FILE_BYTES = 1024**3
_JSON_PREFIXES = ("[", "{", '"')
_PUNCTUATION = re.compile(r'"(?:[^"\\]|\\.)*"|[][(){},]')
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")


@click.command()
@click.argument("file")
@click.option("--system", help="The game. By default, the one whose combatants these are.")
@click.option("--fights", metavar="N", help="Replaces the file's `fights`.")
@click.option("--seed", help="Replaces the file's `seed`.")
@click.option(
    "--tactics", metavar="JSON", help="Replaces the file's `tactics`. A bare word is its `target`."
)
@click.option(
    "--vary",
    metavar="POINTER=A,B",
    multiple=True,
    help="Compare these values, as in /combatants/0/armor=0,1,2. Repeat it for every combination.",
)
@click.option("--jobs", type=click.IntRange(1, 1024), help="Processes.  [default: all cores]")
@click.option("--json", "as_json", is_flag=True, help="Print the route's response, not a table.")
@click.option("--csv", metavar="FILE", help="Also write the table of wins, for a spreadsheet.")
def simulate(
    file: str,
    *,
    tactics: str | None,
    vary: tuple[str, ...],
    as_json: bool,
    csv: str | None,
    **settings: Any,
) -> None:
    """Play an encounter many times, and show who wins how often.

    FILE (- for standard input) is the body of a /simulate request, or an encounter saved by the
    playground. The result depends on the seed, and not on the number of cores.
    """
    settings |= {"tactics": None if tactics is None else _tactics(tactics), "vary": _vary(vary)}
    body = read_body(file, _FILE_BYTES)
    output = None if csv is None else _csv_output(csv, file)
    variants = _run_simulation(body, settings)["variants"]
    if as_json:
        say(printable_json({"variants": variants} if vary else variants[0]["response"], indent=2))
    else:
        say(tables.render_tables(variants), as_utf8=False)
    if output:
        with output.writing() as table:
            # Without the byte order mark, Excel misreads accents.
            table.write(tables.csv_text(variants).encode("utf-8-sig"))


def _run_simulation(body: bytes, settings: dict[str, Any]) -> dict[str, Any]:
    try:
        with progress_bar() as progress:
            bar = progress.add_task("Fighting", total=None)

            def advance(done: int, total: int) -> None:
                progress.update(bar, completed=done, total=total)

            return library.simulate(body, progress=advance, **settings)
    except Refused as refused:
        errors = refused.problem.get("errors", ())
        faults = [f"{each['pointer']}: {each['detail']}" for each in errors if each["pointer"]]
        raise CannotRun(" ".join(faults) or refused.problem["detail"]) from None
    except UnknownGame as unknown:
        systems = " or ".join(unknown.systems)
        raise CannotRun(f"Cannot tell which game this is. Add --system {systems}.") from None
    except (ValueError, ChildProcessError) as error:
        raise CannotRun(str(error)) from None


def _tactics(text: str) -> Any:
    value = _value(text, "--tactics")
    return {"target": value} if isinstance(value, str) else value


def _vary(flags: tuple[str, ...]) -> dict[str, list[Any]]:
    vary: dict[str, list[Any]] = {}
    for flag in flags:
        pointer, _, text = flag.partition("=")
        if not text.strip():
            example = "/combatants/0/armor=0,1,2"
            raise CannotRun(f'--vary must be like {example}, not "{excerpt(flag)}".')
        if pointer in vary:
            raise CannotRun(f"--vary names {excerpt(pointer)} twice. List its values once.")
        values = _split_values(text)
        if not all(map(str.strip, values)):
            raise CannotRun(f"--vary {excerpt(flag)} has a comma too many.")
        vary[pointer] = [_value(each, "--vary") for each in values]
    return vary


def _split_values(text: str) -> list[str]:
    """Splits the text at each comma that is outside brackets and quotes."""
    parts, start, depth = [], 0, 0
    for found in _PUNCTUATION.finditer(text):
        if found[0] in "([{":
            depth += 1
        elif found[0] in ")]}":
            depth -= 1
        elif found[0] == "," and depth <= 0:
            parts.append(text[start : found.start()])
            start = found.end()
    return [*parts, text[start:]]


def _value(text: str, flag: str) -> Any:
    """Reads JSON, or else a bare word such as `random` or `1d6+2`."""
    try:
        return parse_json(text)
    except ProblemError as problem:
        if text.lstrip().startswith(_JSON_PREFIXES):
            raise CannotRun(f"{flag} {excerpt(text)}: {problem.detail.en}") from None
        return text.strip()


def _csv_output(name: str, encounter: str) -> Output:
    """Checks the name now, so that a mistake is not found after minutes of fighting."""
    output = Output("--csv", name, [encounter])
    if output.path.suffix.lower() in _WORKBOOKS:
        better = output.path.with_suffix(".csv")
        raise CannotRun(f"--csv writes CSV, not a workbook. Name it {better}.")
    output.require_writable()
    return output
