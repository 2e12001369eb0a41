"""What a rule asks for its rolls."""

from collections.abc import Callable

from baraka.core.dice import stream
from baraka.core.work import Work

Faces = tuple[int, ...]

_ROLL_WORK = 2


class Tray:
    """Where dice come from. This one reads the seed and remembers nothing."""

    # Whether a roll may be asked of a player, who must then be named.
    asks = False

    def __init__(self, seed: str, work: Work) -> None:
        self.seed = seed
        self.work = work

    def roll(self, name: str, count: int, sides: int, lowest: int, roller: str | None) -> Faces:
        self.work.spend(_ROLL_WORK + count)
        return stream.faces(self.seed, name, count, sides, lowest)

    def note(self, name: str, sides: int, faces: Faces, source: str) -> None:
        """Hears of a roll that a rule took from elsewhere."""

    def rename_supplied(self, full_name: Callable[[str, str], str]) -> None:
        """Files each supplied roll under `full_name(name, pointer)`, which may refuse it."""


class Dice:
    """Named rolls. A rule uses short names; its caller decides what comes before them."""

    __slots__ = ("_roller", "_tray", "prefix", "work")

    def __init__(self, tray: Tray, prefix: str = "", roller: str | None = None) -> None:
        self._tray = tray
        self._roller = roller
        self.prefix = prefix
        self.work = tray.work

    def roll(self, name: str, count: int, sides: int) -> Faces:
        return self._tray.roll(self.prefix + name, count, sides, 1, self._roller)

    def die(self, name: str, sides: int, lowest: int = 1) -> int:
        return self._tray.roll(self.prefix + name, 1, sides, lowest, self._roller)[0]

    def note(self, name: str, sides: int, faces: Faces, source: str) -> None:
        """Logs dice that were rolled earlier, in the place where the rule uses them."""
        self._tray.note(self.prefix + name, sides, faces, source)

    def rename_supplied(self, full_name: Callable[[str, str], str]) -> None:
        self._tray.rename_supplied(full_name)

    def under(self, prefix: str) -> "Dice":
        return Dice(self._tray, f"{self.prefix}{prefix}/", self._roller)

    def by(self, roller: str | None) -> "Dice":
        """The same dice, in the hand of the combatant with that id."""
        return Dice(self._tray, self.prefix, roller) if self._tray.asks else self
