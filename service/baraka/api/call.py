"""What a caller chooses besides the body: the language, strict handling and the work budget."""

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


# `READING` holds the call being loaded, since marshmallow passes no context to nested fields. A
# schema that is used on its own is lenient, and has no work limit.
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
    """Gives the language that a Python caller named, or English if it is unknown."""
    return language_of(str(language)) or "en"


def language_of(tag: str) -> Language | None:
    """Gives the language of a tag, or None. `fr`, `FR` and `fr-CA` are all French."""
    primary = tag.strip().lower().replace("_", "-").partition("-")[0]
    return next((language for language in LANGUAGES if language == primary), None)
