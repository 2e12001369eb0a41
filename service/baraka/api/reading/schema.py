"""The base of every schema: marshmallow's own `load`, with hooks for what Baraka adds to it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import is_dataclass
from functools import partial
from itertools import islice
from typing import Any, Generic, TypeVar

from marshmallow import RAISE, Schema, SchemaOpts, ValidationError, fields
from marshmallow.decorators import post_load, pre_dump, pre_load

from baraka.api import limits
from baraka.api.call import READING, Call, reading_for
from baraka.api.encoding import unpacked
from baraka.api.problems import ProblemError
from baraka.api.reading import faults
from baraka.api.reading.containers import an_object_for
from baraka.api.reading.spelling import Respeller
from baraka.core.game.spellings import Lacking, Printed
from baraka.core.language import Text

M = TypeVar("M")

_OBJECT_WORK = 8
_FAULT_WORK = 250


class ModelOptions(SchemaOpts):
    """What the bridge adds to a schema's `Meta`."""

    def __init__(self, meta: Any) -> None:
        super().__init__(meta)
        self.model: Any = getattr(meta, "model", dict)
        # Only requests are closed in the spec: a client must accept the fields that responses gain.
        self.closed: bool = getattr(meta, "closed", True)
        # The models whose fields stand among this one's own, by field, with the names of theirs.
        self.inlined: Mapping[str, tuple[type, Sequence[str]]] = getattr(meta, "inlined", {})
        self.printed: Mapping[str, Printed] = getattr(meta, "printed", {})
        self.lacking: Lacking | None = getattr(meta, "lacking", None)
        # The fields of all the game's requests. One of them is misplaced here, not misspelt.
        self.elsewhere: Collection[str] = getattr(meta, "elsewhere", ())


class ModelSchema(Schema, Generic[M]):
    """Loads a JSON object into its model. With `partial`, `only` or `exclude`, it gives a dict."""

    OPTIONS_CLASS = ModelOptions
    opts: ModelOptions

    class Meta:
        unknown = RAISE
        register = False

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._respeller = Respeller(self.declared_fields, self.opts.printed, self.opts.lacking)

    def read(self, body: object, call: Call) -> M:
        """Loads a whole request for a call, or raises `invalid-request`."""
        try:
            with reading_for(call):
                request: M = self.load(body)  # type: ignore[arg-type]
        except ValidationError as error:
            raise invalid_request(error.messages, call) from None
        return request

    @pre_load
    def _prepare(self, sent: object, *, unknown: str, **_: Any) -> Mapping[str, Any]:
        if not isinstance(sent, dict):
            raise faults.fault(faults.expected(an_object_for(self), sent))
        call, size = READING.get(), len(sent)
        if unknown == RAISE and not sent.keys() <= self.load_fields.keys():
            # marshmallow would make an error of every unknown key, and only a few are reported.
            known = {name: sent[name] for name in self.load_fields if name in sent}
            sent, size = known | dict.fromkeys(self._unknown_keys(sent)), len(known)
        # marshmallow visits every field, and then reads those that were sent.
        call.work.spend(_OBJECT_WORK + len(self.load_fields) + size)
        return sent if call.strict else self._respeller.respell(sent)

    @post_load
    def _build(self, values: dict[str, Any], *, partial: object, **_: Any) -> Any:
        is_whole = not partial and len(self.fields) == len(self.declared_fields)
        if not is_whole:
            return values
        for name, (model, own) in self.opts.inlined.items():
            values[name] = model(**{field: values.pop(field) for field in own if field in values})
        return self.opts.model(**values)

    @pre_dump
    def _unpack(self, value: object, **_: Any) -> Any:
        return unpacked(value) if is_dataclass(value) else value

    def handle_error(self, error: ValidationError, data: Any, **_: Any) -> None:
        """Puts the unknown keys first, in the order sent, and gives each a suggestion."""
        if isinstance(data, dict) and isinstance(error.messages, dict):
            unknown = {
                key: [faults.message(faults.UNKNOWN_FIELD, partial(self._advise, key))]
                for key in self._unknown_keys(data)
                if error.messages.get(key) == [self.error_messages["unknown"]]
            }
            error.messages = unknown | error.messages | unknown

    def _unknown_keys(self, sent: Mapping[str, Any]) -> list[str]:
        return list(islice((key for key in sent if key not in self.load_fields), limits.ERRORS))

    def _advise(self, key: str, reason: Text) -> Text:
        # `rounds: 3` asks for several, and `round: 3` would be accepted with another meaning.
        is_count = isinstance(self.load_fields.get(key.removesuffix("s")), fields.Integer)
        if is_count or key in self.opts.elsewhere:
            return faults.accepting(self.load_fields, reason)
        return faults.suggesting(key, self.load_fields, reason)


def invalid_request(messages: object, call: Call) -> ProblemError:
    """Makes the problem for the messages of a `ValidationError`, and charges the call for it."""
    found = faults.listed(messages)
    call.work.spend(_FAULT_WORK * len(found))
    return ProblemError.at("invalid-request", found)
