"""`baraka call` resolves one request with no server."""

import sys

import click
import orjson

from baraka.api.call import Call
from baraka.api.library import post
from baraka.api.reading.body import read_json
from baraka.cli.common import CannotRun, language_option, read_body, say, strict_option
from baraka.cli.record import print_record
from baraka.core.language import Language
from baraka.records.recording import NotRecorded, require_recordable
from baraka.records.writing import printable_json


@click.command()
@click.argument("path")
@click.argument("file", default="-")
@click.option("--record", is_flag=True, help="Print a one-line record, for `baraka verify`.")
@click.option("--name", help="The record's name.")
@language_option
@strict_option
def call(
    path: str, file: str, *, record: bool, name: str | None, lang: Language, strict: bool
) -> None:
    """Resolve one request with no server.

    PATH is a route, such as /v1/roll. The body is read from FILE, or from standard
    input. Exits 0 with the response, or 1 with the problem.
    """
    body = read_body(file)
    reply = post(path, body, Call(lang, strict))
    response = orjson.loads(reply.body)
    if record:
        named = {} if name is None else {"name": name}
        try:
            require_recordable(response)
            print_record(named | {"path": path, "request": read_json(body)}, reply.status, response)
        except NotRecorded as why:
            raise CannotRun(f"Not recorded. {why}") from None
    else:
        say(printable_json(response, indent=2))
    sys.exit(0 if reply.status == 200 else 1)
