"""The options, input and output that the commands share."""

import io
import os
import sys
from typing import BinaryIO, TextIO

import click
from rich.console import Console
from rich.progress import Progress

from baraka.api import limits
from baraka.api.problems import too_large
from baraka.core.language import LANGUAGES, one_line

language_option = click.option(
    "--lang", type=click.Choice(LANGUAGES), default="en", help="The language of the summary."
)
strict_option = click.option(
    "--strict", is_flag=True, help="Accept the schema only, as `Prefer: handling=strict` does."
)


class CannotRun(click.ClickException):
    """Stops the command with one line on standard error, and exit status 2."""

    exit_code = 2

    def __init__(self, message: str) -> None:
        super().__init__(one_line(message))

    def show(self, file: object = None) -> None:
        say(f"Error: {self.message}", err=True)


def say(
    text: str, *, err: bool = False, as_utf8: bool = True, above: Progress | None = None
) -> None:
    """Prints a line. If `head` has closed the pipe, the command still runs to its true status."""
    stream = sys.stderr if err else sys.stdout
    try:
        if above and not above.disable and stream and stream.isatty():
            above.console.out(text, highlight=False)
        else:
            click.echo(text.encode() if as_utf8 and not err else text, stream, err=err)
    except OSError as error:
        # When standard error itself fails, there is nowhere left to say so.
        if not (err or isinstance(error, BrokenPipeError)):
            raise
        discard(stream)


def discard(stream: TextIO | None) -> None:
    """Drops the rest of a stream that failed. Python would retry it on exit, and exit 120."""
    if stream:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def buffer_standard_output() -> None:
    """Under PYTHONUNBUFFERED, a write that a full disk cuts short would raise no error."""
    out = sys.stdout
    if isinstance(out, io.TextIOWrapper) and isinstance(out.buffer, io.RawIOBase):
        buffered = io.BufferedWriter(out.buffer)
        sys.stdout = io.TextIOWrapper(buffered, out.encoding, out.errors, line_buffering=True)


def open_input(name: str) -> BinaryIO:
    """Opens a file, or standard input for `-`."""
    if name == "-" and sys.stdin is None:
        raise CannotRun("Standard input is closed.")
    try:
        return click.open_file(name, "rb")  # type: ignore[return-value]
    except OSError as error:
        if name.lstrip("' ").startswith("{"):
            raise CannotRun("Expected a file's name. Save this JSON, or pipe it in.") from None
        raise CannotRun(f"Cannot read {name}: {error.strerror}.") from None


def read_body(name: str, limit: int = limits.BULK_BODY_BYTES) -> bytes:
    with open_input(name) as source:
        body = source.read(limit + 1)
    if len(body) > limit:
        raise CannotRun(too_large(limit).detail.en)
    return body


def progress_bar(*, shown: bool = True) -> Progress:
    """The bar is drawn on standard error, and only if that is a terminal."""
    console = Console(stderr=True)
    shown = shown and console.file.isatty()
    return Progress(console=console, transient=True, redirect_stdout=False, disable=not shown)
