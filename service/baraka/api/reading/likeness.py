"""Tells when two words are the same, and which known word a misspelt one was meant to be."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from unicodedata import normalize

_LONGEST_WORD = 100
# This is one wrong letter in six. Shorter words are too often that close: `size` and `side`.
_CLOSE_ENOUGH = 0.82
_IGNORED = re.compile("[\\s_\\-\u2010-\u2015\u0300-\u036f]")


def folded(word: str) -> str:
    """Drops case, accents, spaces and dashes. A word too long to be ours is left as it is."""
    word = word.strip()
    return word if len(word) > _LONGEST_WORD else _IGNORED.sub("", normalize("NFD", word.lower()))


def meant(sent: str, known: Iterable[str]) -> str | None:
    """Gives the known word that `sent` most likely misspells, if any is close."""
    typed = folded(sent)
    words = {folded(word): word for word in known}
    # A slip adds or drops one letter at most: `attack` is not a misspelt `attacker`.
    candidates = [word for word in words if abs(len(word) - len(typed)) <= 1]
    close = candidates and get_close_matches(typed, candidates, n=1, cutoff=_CLOSE_ENOUGH)
    return words[close[0]] if close else None
