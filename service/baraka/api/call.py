"""What a caller asks for besides the body."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from baraka.core.language import LANGUAGES, Language
from baraka.core.work import Work


@dataclass(frozen=True)
class Call:
    language: Language = "en"
    strict: bool = False
    work: Work = field(default_factory=Work)


# The call whose request is being loaded, since marshmallow passes no context to nested fields.
# A schema that is used on its own is lenient, and has no work limit.
_UNLIMITED = Call(work=Work(None))
READING: ContextVar[Call] = ContextVar("reading", default=_UNLIMITED)


@contextmanager
def reading_for(call: Call) -> Iterator[None]:
    """Makes the schemas follow this call's strictness, and charge its work budget."""
    token = READING.set(call)
    try:
        yield
    finally:
        READING.reset(token)


def asked_in(language: str) -> Language:
    """For Python callers: English unless it names a language of ours, as over HTTP."""
    return language_of(str(language)) or "en"


def language_of(tag: str) -> Language | None:
    """`fr`, `FR` and `fr-CA` are French."""
    primary = tag.strip().lower().replace("_", "-").partition("-")[0]
    return next((language for language in LANGUAGES if language == primary), None)
