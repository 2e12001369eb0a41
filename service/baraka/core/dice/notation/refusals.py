"""The error messages for a text that is not valid dice notation."""

import re

from baraka.core.dice.notation import terms
from baraka.core.language import Text, excerpt
from baraka.core.model import MAX_COUNT


class BadNotation(ValueError):
    def __init__(self, reason: Text) -> None:
        super().__init__(reason.en)
        self.reason = reason


NOT_CANONICAL = Text(
    "Strict handling takes only the canonical form: write `{text}`.",
    "En mode strict, seule la forme canonique est lue : écrivez `{text}`.",
)
MISSING = Text(
    "A term is missing. Each + or - stands between two terms, as in 1d6-1.",
    "Il manque un terme. Chaque + ou - se place entre deux termes, comme dans 1d6-1.",
)
TOO_LONG = Text(
    f"A notation has at most {terms.MAX_LENGTH} characters.",
    f"Une notation compte au plus {terms.MAX_LENGTH} caractères.",
)
TOO_MANY_TERMS = Text(
    f"A notation has at most {terms.MAX_DICE_TERMS} terms with dice.",
    f"Une notation compte au plus {terms.MAX_DICE_TERMS} termes avec des dés.",
)
NESTED = Text(
    "The brackets go too deep. A sum that is multiplied or divided cannot hold another.",
    "Trop de parenthèses imbriquées. Une somme multipliée ou divisée n'en contient pas d'autre.",
)
ROUNDING = Text(
    "Each division is rounded up by itself, before its sign, so this rounding would change the "
    "value. Round one division, as in ceil((1d6+1d4)/2).",
    "Chaque division est arrondie seule au supérieur, avant son signe : cet arrondi changerait la "
    "valeur. Arrondissez une seule division, comme ceil((1d6+1d4)/2).",
)

_UNREADABLE = Text(
    "`{term}` is not a term. Join whole numbers and dice with + or -, as in 2d6+3, 1d10/2+1 or "
    "(3d10+6)*2.",
    "`{term}` n'est pas un terme. Reliez entiers et dés par + ou -, comme 2d6+3, 1d10/2+1 ou "
    "(3d10+6)*2.",
)
_UNPAIRED = Text(
    "The brackets do not pair up: close each one that is opened, as in (3d10+6)*2.",
    "Les parenthèses ne vont pas par paires : fermez chacune, comme dans (3d10+6)*2.",
)
_ROUNDS_DOWN = Text(
    "A division always rounds up. To round a half down, take 1 off first: (1d10-1)/2.",
    "Une division s'arrondit au supérieur. Pour une moitié arrondie à l'inférieur : (1d10-1)/2.",
)
_NOT_ROLLED = Text(
    "{what} are not supported: no game here uses them.{hint}",
    "{what} ne sont pas pris en charge : aucun jeu ne s'en sert ici.{hint}",
)
_OUT_OF_RANGE = Text(
    "In `{term}`, {what} must be from {low} to {high}.",
    "Dans `{term}`, {what} doit aller de {low} à {high}.",
)


def _not_rolled(en: str, fr: str, hint: Text | str = "") -> Text:
    return _NOT_ROLLED.fill(what=Text(en, fr), hint=hint)


_SIGN = re.compile("[+-]")
_DIE = "[dw][0-9%]+"
# These patterns match the notations of other games and tools. They are tried in order.
_FOREIGN = {
    r"(?<![a-z])d(?:f|udge|ate)(?![a-z])": _not_rolled("Fudge dice", "Les dés Fudge"),
    rf"{_DIE}\s*k(?:[hl]|eep|[0-9]|$)": _not_rolled("Kept dice (`k`)", "Les dés gardés (`k`)"),
    rf"{_DIE}(?:d[0-9]|\s*(?:d[hl]|drop|-\s*[hl](?![a-z])))": _not_rolled(
        "Dropped dice (`d`)", "Les dés écartés (`d`)"
    ),
    rf"{_DIE}(?:\s*(?:!|explo)|(?:xo?|e)(?![a-z]))": _not_rolled(
        "Exploding dice (`!`, `x`)",
        "Les dés explosifs (`!`, `x`)",
        Text(" To multiply, write *.", " Pour multiplier, écrivez *."),
    ),
    rf"{_DIE}\s*(?:r[or]?(?![a-z])|reroll)": _not_rolled(
        "Rerolled dice (`r`)", "Les dés relancés (`r`)"
    ),
    r"floor|⌊|round(?:ed|ing)?\s*down|arr.*inf": _ROUNDS_DOWN,
}

_RANGES = {
    "number": (0, MAX_COUNT, Text("the number", "le nombre")),
    "count": (0, terms.MAX_DICE, Text("the number of dice", "le nombre de dés")),
    "sides": (2, terms.MAX_SIDES, Text("the number of sides", "le nombre de faces")),
    "multiplier": (1, terms.MAX_MULTIPLIER, Text("the multiplier", "le multiplicateur")),
    "divisor": (1, terms.MAX_DIVISOR, Text("the divisor", "le diviseur")),
}


def within(kind: str, digits: str, text: str, place: int) -> int:
    low, high, what = _RANGES[kind]
    if not low <= int(digits) <= high:
        term = _term_at(text, place)
        raise BadNotation(_OUT_OF_RANGE.fill(term=term, what=what, low=low, high=high))
    return int(digits)


def unreadable(text: str, place: int) -> BadNotation:
    """Gives the likeliest reason why parsing stopped at `place`."""
    for form, reason in _FOREIGN.items():
        if re.search(form, text):
            return BadNotation(reason)
    if text.count("(") != text.count(")"):
        return BadNotation(_UNPAIRED)
    term = _term_at(text, place)
    return BadNotation(_UNREADABLE.fill(term=term) if term.strip("() ") else MISSING)


def _term_at(text: str, place: int) -> str:
    """Gives the term around `place`, widened until its brackets pair up."""
    starts = [0, *(sign.end() for sign in _SIGN.finditer(text, 0, place))]
    ends = [*(sign.start() for sign in _SIGN.finditer(text, place)), len(text)]
    start, end = starts.pop(), ends.pop(0)
    while starts and _left_open(text[start:end]) < 0:
        start = starts.pop()
    while ends and _left_open(text[start:end]) > 0:
        end = ends.pop(0)
    return excerpt(text[start:end].strip())


def _left_open(text: str) -> int:
    return sum(map(text.count, "([")) - sum(map(text.count, ")]"))
