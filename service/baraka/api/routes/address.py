"""What the address of a request says, whichever way the request came in."""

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
        """`?lang=` outranks the caller's own language."""
        language = language_in(self.query) if self.query else None
        return replace(call, language=language) if language else call


def route_path(path: str) -> str:
    """A trailing slash is dropped: a redirect would turn a POST into a GET in many clients."""
    return path.removesuffix("/") or "/"


def language_in(query: str) -> Language | None:
    return next(filter(None, map(language_of, parse_qs(query).get("lang", ()))), None)


def refuse_fields_in(query: str, fields: Container[str]) -> None:
    """`?seed=x` must not give random dice in silence. Other keys may only be defeating a cache."""
    for field in filter(fields.__contains__, parse_qs(query)):
        raise ProblemError.at("invalid-request", [(f"/{field}", _IN_THE_URL.fill(field=field))])
