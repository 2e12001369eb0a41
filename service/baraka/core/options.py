"""The base class of every game's options."""

from typing import Self, TypeVar

from baraka.core.model import model


@model
class GameOptions:
    """The base of a game's options."""

    def applied(self) -> Self:
        """Gives these options with every default worked out."""
        return self


O = TypeVar("O", bound=GameOptions)  # noqa: E741
