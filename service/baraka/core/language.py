"""Wording in the two languages that Baraka speaks."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal

Language = Literal["en", "fr"]
LANGUAGES: tuple[Language, ...] = ("en", "fr")

# This matches controls, line breaks, lone surrogates and marks that change text direction.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Text:
    """The same words in English and in French."""

    en: Annotated[str, "In English."]
    fr: Annotated[str, "In French."]

    def say(self, language: Language) -> str:
        return self.fr if language == "fr" else self.en

    def fill(self, **values: object) -> "Text":
        """Fills the `{placeholders}`. A value that is itself a `Text` follows the language."""
        return Text(self.write("en", **values), self.write("fr", **values))

    def write(self, language: Language, **values: object) -> str:
        for key, value in values.items():
            if isinstance(value, Text):
                values[key] = value.say(language)
        return self.say(language).format_map(values)


def one_line(text: str) -> str:
    """Replaces the characters that would make a user's text unsafe to quote on one line."""
    return text if text.isprintable() else _UNPRINTABLE.sub(" ", text)


def excerpt(text: str, length: int = 64) -> str:
    """Gives the start of a user's text, for an error message."""
    return one_line(text if len(text) <= length else text[:length] + "…")


def counted(amount: int, one: Text, many: Text) -> Text:
    """Writes a number and its noun. French keeps the singular for 0."""
    return Text(
        f"{amount} {one.en if amount == 1 else many.en}",
        f"{amount} {one.fr if amount <= 1 else many.fr}",
    )


def percent(share: float) -> Text:
    """Writes a share as a percentage. Only exactly 0 or 1 is shown as 0% or 100%."""
    shown = min(max(share * 100, 0.1), 99.9) if 0 < share < 1 else share * 100
    return Text(f"{shown:.1f}%", f"{shown:.1f}\u00a0%".replace(".", ","))
