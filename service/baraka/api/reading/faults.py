"""Words marshmallow's errors in both languages, and lists them with their JSON Pointers."""

from collections.abc import Callable, Collection, Iterator
from itertools import islice
from typing import Any

from marshmallow import ValidationError
from marshmallow.exceptions import SCHEMA

from baraka.api import limits
from baraka.api.problems import Fault, step
from baraka.api.reading.likeness import meant
from baraka.core.language import Text, excerpt

UNKNOWN_FIELD = Text("Unknown field.", "Champ inconnu.")

_EXPECTED = Text("Expected {wanted}, not {got}.", "Il faut {wanted}, et non {got}.")
_DID_YOU_MEAN = Text("{what} Did you mean `{close}`?", "{what} Vouliez-vous dire `{close}` ?")
_ONE_OF = Text("{what} Accepted: {known}.", "{what} Sont acceptés : {known}.")
_SHOWN_CODES = 60
_SHOWN_LENGTH = 40


class Message(str):
    """An error message. marshmallow sees English text, and a problem can also give the French."""

    in_full: Callable[[], Text]


def message(reason: Text, advise: Callable[[Text], Text] | None = None) -> Message:
    """`advise` adds a suggestion. That is slow, so it runs only for a fault that is reported."""
    made = Message(reason.en)
    made.in_full = lambda: advise(reason) if advise else reason
    return made


def fault(reason: Text, advise: Callable[[Text], Text] | None = None) -> ValidationError:
    return ValidationError([message(reason, advise)])


def expected(wanted: Text, value: object) -> Text:
    return _EXPECTED.fill(wanted=wanted, got=shown(value))


def shown(value: object) -> Text | str:
    """Describes a JSON value briefly."""
    if isinstance(value, dict):
        return Text("an object", "un objet")
    if value == []:
        return Text("an empty list", "une liste vide")
    if isinstance(value, list):
        return Text(f"a list of {len(value)}", f"une liste de {len(value)}")
    if isinstance(value, str):
        text = excerpt(value, _SHOWN_LENGTH)
        return Text(f'the text "{text}"', f'le texte "{text}"')
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, int | float) and abs(value) >= 10**20:
        return Text("a huge number", "un nombre démesuré")
    return str(value)


def suggesting(sent: str, known: Collection[str], what: Text) -> Text:
    close = meant(sent, known)
    return _DID_YOU_MEAN.fill(what=what, close=close) if close else accepting(known, what)


def accepting(known: Collection[str], what: Text) -> Text:
    return _ONE_OF.fill(what=what, known=enumerated(known))


def enumerated(known: Collection[str]) -> str:
    return ", ".join(islice(known, _SHOWN_CODES)) + ("…" if len(known) > _SHOWN_CODES else "")


def count(messages: object) -> int:
    return sum(1 for _ in _walk(messages, ""))


def listed(messages: object) -> list[Fault]:
    """Gives the first faults. The message of a stock validator is the same in both languages."""
    return [
        (pointer, why.in_full() if isinstance(why, Message) else Text(str(why), str(why)))
        for pointer, why in islice(_walk(messages, ""), limits.ERRORS)
    ]


def _walk(messages: Any, pointer: str) -> Iterator[tuple[str, object]]:
    if isinstance(messages, dict):
        for key, inner in messages.items():
            # marshmallow files an error of the whole object under a key that a caller may send too.
            is_whole = key == SCHEMA and inner != [UNKNOWN_FIELD.en]
            yield from _walk(inner, pointer if is_whole else pointer + step(excerpt(str(key))))
    elif isinstance(messages, list):
        yield from _walk(messages[0], pointer)
    else:
        yield pointer, messages
