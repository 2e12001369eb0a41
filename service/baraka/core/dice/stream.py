"""The dice stream `baraka/1`. Its output is frozen for ever: see docs/dice.md."""

from hashlib import sha256
from unicodedata import normalize

STREAM = "baraka/1"

_as_number = int.from_bytes


def faces(seed: str, name: str, count: int, sides: int, lowest: int = 1) -> tuple[int, ...]:
    """Gives the first `count` dice of the roll `name`."""
    # A line feed combines with nothing, so this normalises the seed and the name separately.
    head = normalize("NFC", f"{STREAM}\n{seed}\n{name}\n{sides}\n")
    if count == 1:  # Most rolls are of one die, and a simulation makes millions.
        return (lowest + _as_number(sha256(f"{head}0".encode()).digest()) % sides,)
    rolled: tuple[int, ...] = ()
    for position in range(count):
        rolled += (lowest + _as_number(sha256(f"{head}{position}".encode()).digest()) % sides,)
    return rolled
