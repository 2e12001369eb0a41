"""Parses a body with `json.loads`, and puts each of its refusals into clear words."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from math import copysign, isinf
from typing import Any, NoReturn

from baraka.api import limits
from baraka.api.problems import ProblemError
from baraka.core.language import Text, excerpt

_EMPTY = Text("The body is empty. Send a JSON object.", "Le corps est vide. Envoyez un objet JSON.")
_UNDECODABLE = Text(
    "Byte {at} is not valid {charset}. Send UTF-8, or name the charset in Content-Type.",
    "L'octet {at} n'est pas du {charset} valide. Envoyez de l'UTF-8, ou nommez le jeu de "
    "caractères dans Content-Type.",
)
_TOO_DEEP = Text(
    f"The JSON is nested more than {limits.NESTING} levels deep.",
    f"Le JSON est imbriqué sur plus de {limits.NESTING} niveaux.",
)
_TOO_MANY = Text(
    f"The body holds too many objects and lists. {limits.CONTAINERS} would fit.",
    f"Le corps contient trop d'objets et de listes. {limits.CONTAINERS} tiendraient.",
)
_TWICE = Text(
    "The key `{key}` appears twice in one object. Keep one.",
    "La clé `{key}` figure deux fois dans un objet. N'en gardez qu'une.",
)
_NOT_A_NUMBER = Text(
    "JSON has no `{word}`. Send a number.", "JSON n'a pas de `{word}`. Envoyez un nombre."
)
_TOO_LONG = Text(
    "A number has thousands of digits, which no field accepts.",
    "Un nombre a des milliers de chiffres, ce qu'aucun champ n'accepte.",
)
_SYNTAX = Text(
    "Not JSON at line {line}, column {column}: {why}.",
    "JSON invalide ligne {line}, colonne {column} : {why}.",
)
# The causes that Python's parser gives, by their first words.
_WHY = {
    "Unexpected UTF-8 BOM": Text(
        "this is a byte order mark, which strict handling refuses",
        "c'est une marque d'ordre des octets, que le mode strict refuse",
    ),
    "Expecting value": Text("a value is expected", "une valeur est attendue"),
    "Expecting property": Text(
        "a key in double quotes is expected", "une clé entre guillemets droits est attendue"
    ),
    "Expecting ':'": Text("a colon is expected", "un deux-points est attendu"),
    "Expecting ','": Text(
        "a comma or a closing bracket is expected", "une virgule ou une fermeture est attendue"
    ),
    "Illegal trailing": Text("this comma has nothing after it", "rien ne suit cette virgule"),
    "Unterminated": Text("this string is never closed", "cette chaîne n'est jamais fermée"),
    "Invalid control": Text(
        "a control character must be escaped", "un caractère de contrôle doit être échappé"
    ),
    "Invalid \\": Text("this escape does not exist", "cet échappement n'existe pas"),
    "Extra data": Text("more follows the end of the value", "du texte suit la fin de la valeur"),
}
_UNEXPECTED = Text("this character is not expected", "ce caractère n'est pas attendu")

# Shells and HTTP libraries damage good JSON in ways that show in how the body starts.
_MANGLED = {
    # The single quotes of a POSIX command line, escaped quotes, or bare keys and no quote at all.
    re.compile(r"""\s*(?:'\s*[{\[]|\{\s*\\"|\{\s*\w+\s*:[^"]*\Z)"""): Text(
        "This is not JSON: the shell has probably changed its quotes, as cmd.exe and Windows "
        "PowerShell do. Keys and texts need double quotes, with no quote around the whole. Save "
        'the JSON in a file and send that: `curl.exe -d "@request.json"`.',
        "Ce n'est pas du JSON : le shell en a sans doute changé les guillemets, comme le font "
        "cmd.exe et Windows PowerShell. Clés et textes vont entre guillemets droits, sans rien "
        "autour de l'ensemble. Mettez le JSON dans un fichier et envoyez-le : "
        '`curl.exe -d "@request.json"`.',
    ),
    re.compile(r"(?:[\s+]|%0[9ad]|%20){0,99}%[57]b", re.IGNORECASE): Text(
        "This JSON was URL-encoded on its way (`%7b` for `{`). Send it as it is. In Unity, give "
        '`UnityWebRequest.Post` a third argument, `"application/json"`, or use `UploadHandlerRaw`.',
        "Ce JSON a été encodé comme une URL (`%7b` pour `{`). Envoyez-le tel quel. Dans Unity, "
        'donnez à `UnityWebRequest.Post` un troisième argument, `"application/json"`, ou utilisez '
        "`UploadHandlerRaw`.",
    ),
    re.compile(r"\s*\w[\w.%+\[\]-]{0,99}=|--.{1,99}\n(?i:content-disposition)"): Text(
        "This is a form (`name=value`), not JSON. Send one JSON object as the whole body, such as "
        '`{"notation": "2d6"}`. Most HTTP libraries need it turned into JSON text first.',
        "C'est un formulaire (`nom=valeur`), pas du JSON. Envoyez un objet JSON pour tout corps, "
        'comme `{"notation": "2d6"}`. Il faut souvent le convertir d\'abord en texte JSON.',
    ),
}


def read_json(body: bytes, charset: str | None = None, *, strict: bool = False) -> Any:
    """Gives the value of a request's body, or raises `malformed-json`.

    Strict handling takes plain UTF-8 only. Otherwise, a byte order mark outranks the `charset`.
    """
    if not body.strip():
        _refuse(_EMPTY)
    containers = body.count(b"[") + body.count(b"{")
    with _explaining_errors():
        if strict or (charset and json.detect_encoding(body) == "utf-8"):
            return _parse(body.decode(charset or "utf-8"), containers)
        return _parse(body, containers)


def read_json_file(content: bytes) -> Any:
    """As `read_json`, for the user's own file, which may hold any number of objects and lists."""
    if not content.strip():
        _refuse(_EMPTY)
    with _explaining_errors():
        value = json.loads(content, **_HOOKS)
    _check_depth(value)
    return value


def parse_json(text: str) -> Any:
    """Gives the value of a text, such as a line of a log, or raises `malformed-json`."""
    with _explaining_errors(is_body=False):
        return _parse(text, text.count("[") + text.count("{"))


def parse_json_at(text: str, start: int) -> tuple[Any, int]:
    """Gives the value that starts at this index of a longer text, and the index of its end."""
    with _explaining_errors(is_body=False):
        value, end = json.JSONDecoder(**_HOOKS).raw_decode(text, start)
    _check_depth(value)
    return value, end


def _parse(source: str | bytes, containers: int) -> Any:
    # The brackets are counted first, because parsing them is what takes the memory.
    if containers > limits.CONTAINERS:
        raise ProblemError("too-much-work", _TOO_MANY)
    value = json.loads(source, **_HOOKS)
    if containers > limits.NESTING:
        _check_depth(value)
    return value


def _check_depth(value: object) -> None:
    """Python parses far deeper values than the code that compares or writes them can follow."""
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(limits.NESTING):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if type(inner) is dict or type(inner) is list
        ]
        if not level:
            return
    _refuse(_TOO_DEEP)


@contextmanager
def _explaining_errors(*, is_body: bool = True) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:
        _refuse(_UNDECODABLE.fill(at=error.start, charset=error.encoding.upper()))
    except json.JSONDecodeError as error:
        for start, cause in _MANGLED.items():
            if is_body and start.match(error.doc):
                _refuse(cause)
        why = next((_WHY[start] for start in _WHY if error.msg.startswith(start)), _UNEXPECTED)
        _refuse(_SYNTAX.fill(line=error.lineno, column=error.colno, why=why))
    except ValueError:
        _refuse(_TOO_LONG)
    except RecursionError:
        _refuse(_TOO_DEEP)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) != len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        _refuse(_TWICE.fill(key=excerpt(key)))
    return members


class AlmostWhole(float):
    """A number that is not whole, though the nearest float is: 3.00000000000000001."""

    def is_integer(self) -> bool:
        return False


def _float(digits: str) -> float:
    number = float(digits)
    if isinf(number):
        # JSON has no infinity to write back.
        return copysign(sys.float_info.max, number)
    if (len(digits) > 15 or not number) and number.is_integer():
        # Only the digits count here: a huge exponent is beyond Decimal.
        exact = Decimal(digits.lower().partition("e")[0] if not number else digits)
        if exact != int(number):
            return AlmostWhole(number)
    return number


def _constant(word: str) -> NoReturn:
    _refuse(_NOT_A_NUMBER.fill(word=word))


def _refuse(detail: Text) -> NoReturn:
    raise ProblemError("malformed-json", detail) from None


_HOOKS: dict[str, Any] = {
    "object_pairs_hook": _object,
    "parse_float": _float,
    "parse_constant": _constant,
}
