"""Formats a simulation's figures for a terminal or a spreadsheet."""

import csv
import io
import sys
from collections import defaultdict
from collections.abc import Iterator
from math import ceil
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text as Plain

from baraka.core.language import one_line, percent
from baraka.core.odds.chances import chance
from baraka.records.writing import COMPACT, printable_json

# A variant has `values`, `response` and `differences`, as `baraka.simulate` gives it.
Variant = dict[str, Any]

_DRAWS = "(draws)"
_COLUMNS = (
    *("side", "fights", "wins", "rate", "low", "high"),
    *("difference", "difference_low", "difference_high", "mean_rounds", "warnings"),
)
_FORMULA_PREFIXES = ("=", "+", "-", "@")
# A figure that is cut to fit would mislead, so a wide table is left for the terminal to wrap.
_NO_WIDTH_LIMIT = 100_000


def render_tables(variants: list[Variant]) -> str:
    """The text uses only characters that the terminal's encoding has."""
    response = variants[0]["response"]
    result = response["result"]
    if pointers := ", ".join(variants[0]["values"]):
        heading = f"{result['fights']} fights for each variant of {pointers}"
        parts: list[Table | Plain] = [_wins(variants)]
    else:
        heading = f"{result['fights']} fights of {result['mean_rounds']:.1f} rounds on average"
        parts = [_wins(variants), _combatants(result), Plain(_lengths(result))]
    console = Console(width=_NO_WIDTH_LIMIT)
    with console.capture() as drawing:
        console.print(
            _plain(f"{heading}, seed {response['seed']}"),
            *parts,
            *map(_plain, _warnings(variants)),
            sep="\n",
        )
    return "\n".join(map(str.rstrip, drawing.get().rstrip().split("\n")))


def csv_text(variants: list[Variant]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_cell, [*variants[0]["values"], *_COLUMNS]))
    for variant in variants:
        result = variant["response"]["result"]
        shared = result | {"warnings": " ".join(each["code"] for each in result["warnings"])}
        for row in _rows(variant):
            cells = [(shared | row).get(column, "") for column in _COLUMNS]
            writer.writerow(map(_cell, [*variant["values"].values(), *cells]))
    return text.getvalue()


def _cell(value: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if type(value) in (int, float):
        return value
    text = one_line(_text(value))
    return f"'{text}" if text.lstrip().startswith(_FORMULA_PREFIXES) else text


def _rows(variant: Variant) -> Iterator[dict[str, Any]]:
    result = variant["response"]["result"]
    draws = {
        "side": _DRAWS,
        "wins": result["draws"],
        "rate": chance(result["draws"], result["fights"]).value,
    }
    for index, row in enumerate([*result["sides"], draws]):
        if variant["differences"]:
            found = variant["differences"][index]
            yield row | {
                "difference": found["difference"],
                "difference_low": found["low"],
                "difference_high": found["high"],
            }
        else:
            yield row


def _wins(variants: list[Variant]) -> Table:
    names, figures = ["Side"], ["Wins", "Rate", "95% interval"]
    if variants[0]["values"]:
        names, figures = ["Variant", *names], [*figures, "Difference", "95% interval"]
    table = _table(names, figures)
    for variant in variants:
        values = [_name(variant)] if variant["values"] else []
        for row in _rows(variant):
            cells = [*values, row["side"], str(row["wins"]), _percent(row["rate"])]
            cells.append(
                f"{_percent(row['low'])} to {_percent(row['high'])}" if "low" in row else ""
            )
            if "difference" in row:
                low, high = _points(row["difference_low"]), _points(row["difference_high"])
                cells += [_points(row["difference"]), f"{low} to {high}"]
            table.add_row(*map(_plain, cells))
            values = [""] * len(values)
    return table


def _combatants(result: dict[str, Any]) -> Table:
    has_deaths = "death_rate" in result["combatants"][0]
    deaths = ["Dead"] if has_deaths else []
    table = _table(["Combatant"], ["Standing", "Rate", *deaths, "Damage dealt", "Damage taken"])
    for each in result["combatants"]:
        deaths = [_percent(each["death_rate"])] if has_deaths else []
        damage = [f"{each[mean]:.1f}" for mean in ("mean_damage_dealt", "mean_damage_taken")]
        standing = [str(each["standing"]), _percent(each["rate"])]
        table.add_row(_plain(each["id"]), *standing, *deaths, *damage)
    return table


def _lengths(result: dict[str, Any]) -> str:
    rounds = [each["rounds"] for each in result["lengths"] for _ in range(each["fights"])]
    half, most = (rounds[ceil(len(rounds) * tenths / 10) - 1] for tenths in (5, 9))
    spread = f"Half end within {half}, and 9 in 10 within {most}."
    return f"Rounds: from {rounds[0]} to {rounds[-1]}. {spread}"


def _warnings(variants: list[Variant]) -> Iterator[str]:
    """Gives each warning once. It names its variants, unless it applies to all of them."""
    variants_by_warning = defaultdict(list)
    for variant in variants:
        for warning in variant["response"]["result"]["warnings"]:
            variants_by_warning[warning["detail"]].append(_name(variant))
    for detail, names in variants_by_warning.items():
        which = f" for {'; '.join(names)}" if len(names) < len(variants) else ""
        yield f"Warning{which}: {detail}"


def _name(variant: Variant) -> str:
    return ", ".join(map(_text, variant["values"].values()))


def _table(names: list[str], figures: list[str]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, collapse_padding=True)
    for heading in names:
        table.add_column(heading)
    for heading in figures:
        table.add_column(heading, justify="right")
    return table


def _plain(text: str) -> Plain:
    """Keeps rich from reading markup, and escapes what the terminal lacks before it is measured."""
    encoding = getattr(sys.stdout, "encoding", "utf-8")
    return Plain(one_line(text).encode(encoding, "backslashreplace").decode(encoding))


def _text(value: object) -> str:
    return value if isinstance(value, str) else printable_json(value, separators=COMPACT)


def _percent(share: float) -> str:
    return percent(share).en


def _points(share: float) -> str:
    return f"{share * 100:+.1f}"
