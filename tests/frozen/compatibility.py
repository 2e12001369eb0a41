"""Finds what would break a program that follows the docs of an earlier release.

It compares two OpenAPI documents by what goes over the wire, so components may be renamed, split
or merged. Every route and error code is held. A field, a code or an operation's name is held if
the docs showed it.
"""

import re

LOWER_BOUNDS = ("minimum", "minLength", "minItems")
UPPER_BOUNDS = ("maximum", "maxLength", "maxItems")


def breaks(old, new, shown, wider_patterns=()):
    """Gives each break as its place and its cause: `/v1/roll request.seed: removed`.

    No program can tell that one regular expression is wider than another, so `wider_patterns`
    lists the earlier ones for which a test of their own shows it.
    """
    comparison = _Comparison(old, new, shown, wider_patterns)
    found = [f"error {code}: removed" for code in sorted(_error_codes(old) - _error_codes(new))]
    for path, methods in old["paths"].items():
        for method, operation in methods.items():
            found += comparison.of_route(path, operation, new["paths"].get(path, {}).get(method))
    return found


class _Comparison:
    def __init__(self, old, new, shown, wider_patterns):
        self.old, self.new, self.shown, self.wider_patterns = old, new, shown, wider_patterns

    def of_route(self, path, old, new):
        if new is None:
            yield f"{path}: removed"
            return
        if old["operationId"] in self.shown and old["operationId"] != new["operationId"]:
            yield f"{path}: operationId changed"
        for name in sorted(_parameters(self.old, old) - _parameters(self.new, new)):
            yield f"{path} {name}: removed"
        for side, then in _bodies(self.old, old).items():
            if now := _bodies(self.new, new).get(side):
                yield from self._of_value(f"{path} {side}", then, now, is_sent=side == "request")
            else:
                yield f"{path} {side}: removed"

    def _of_value(self, place, old, new, is_sent):
        old, new = _resolved(self.old, old), _resolved(self.new, new)
        # A request may take more types than it did, and a response may give fewer.
        if not (_types(old) <= _types(new) if is_sent else _types(new) <= _types(old)):
            yield f"{place}: type changed"
            return
        for code in old.get("enum", ()):
            if code in self.shown and code not in new.get("enum", [code]):
                yield f"{place}: {code} removed"
        if is_sent:
            yield from (f"{place}: {key} tightened" for key in self._tightened(old, new))
            yield from (f"{place}.{key}: now required" for key in _required(new) - _required(old))
        if "items" in old:
            yield from self._of_value(f"{place}[]", old["items"], new["items"], is_sent)
        for key, field in old.get("properties", {}).items():
            if key in self.shown and key not in new.get("properties", {}):
                yield f"{place}.{key}: removed"
            elif key in self.shown:
                if not is_sent and key in _required(old) - _required(new):
                    yield f"{place}.{key}: now optional"
                yield from self._of_value(f"{place}.{key}", field, new["properties"][key], is_sent)

    def _tightened(self, old, new):
        yield from (k for k in LOWER_BOUNDS if k in new and (k not in old or new[k] > old[k]))
        yield from (k for k in UPPER_BOUNDS if k in new and (k not in old or new[k] < old[k]))
        if "enum" in new and "enum" not in old:
            yield "enum"
        pattern = old.get("pattern")
        if new.get("pattern") not in (None, pattern) and pattern not in self.wider_patterns:
            yield "pattern"


def _resolved(spec, part):
    """Follows a reference. A value that may be null is read as one that has that type too."""
    if "anyOf" in part:
        (value,) = (_resolved(spec, it) for it in part["anyOf"] if it != {"type": "null"})
        return value | {"type": [*_types(value), "null"]}
    if "$ref" in part:
        *_, kind, name = part["$ref"].split("/")
        return spec["components"][kind][name] | {k: v for k, v in part.items() if k != "$ref"}
    return part


def _bodies(spec, operation):
    found = {
        "request": operation.get("requestBody"),
        "response": operation["responses"].get("200"),
        "problem": operation["responses"].get("500"),
    }
    return {
        side: _resolved(spec, body)["content"]["application/json"]["schema"]
        for side, body in found.items()
        if body
    }


def _parameters(spec, operation):
    return {"{in} {name}".format(**_resolved(spec, it)) for it in operation.get("parameters", ())}


def _error_codes(spec):
    lists = (
        it["description"].partition("Codes:")[2] for it in spec["components"]["responses"].values()
    )
    return set(re.findall(r"`([a-z-]+)`", " ".join(lists)))


def _types(schema):
    types = schema.get("type", ["object", "array", "string", "number", "boolean", "null"])
    types = {types} if isinstance(types, str) else set(types)
    return types | {"integer"} if "number" in types else types


def _required(schema):
    return set(schema.get("required", ()))
