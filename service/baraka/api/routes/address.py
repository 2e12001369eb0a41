"""Reads the path and the query of a request, from HTTP, a batch or a record."""

from collections.abc import Container
from dataclasses import dataclass, replace
from urllib.parse import parse_qs, unquote

from baraka.api.call import Call, language_of
from baraka.api.problems import ProblemError
from baraka.core.language import Language, Text

_IN_THE_URL = Text(
    "`{field}` is not read from the URL. Send it in the JSON body.",
    "`{field}` n'est pas lu dans l'URL. Envoyez-le dans le corps JSON.",
)


@dataclass(frozen=True)
class Address:
    path: str
    query: str = ""

    @classmethod
    def of(cls, text: str) -> "Address":
        path, _, query = text.partition("?")
        return cls(route_path(unquote(path)), query)

    def applied_to(self, call: Call) -> Call:
        """Gives the call with the language of `?lang=`, which overrides the caller's own."""
        language = language_in(self.query) if self.query else None
        return replace(call, language=language) if language else call


def route_path(path: str) -> str:
    """Drops a trailing slash, since a redirect would turn a POST into a GET in many clients."""
    return path.removesuffix("/") or "/"


def language_in(query: str) -> Language | None:
    return next(filter(None, map(language_of, parse_qs(query).get("lang", ()))), None)


def refuse_fields_in(query: str, fields: Container[str]) -> None:
    """Refuses a body's field in the query, so `?seed=x` is not ignored. Other keys are allowed."""
    for field in filter(fields.__contains__, parse_qs(query)):
        raise ProblemError.at("invalid-request", [(f"/{field}", _IN_THE_URL.fill(field=field))])
