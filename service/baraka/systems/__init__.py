"""The games. Adding one takes a folder and a line here: see docs/adding-a-game.md."""

from importlib import import_module
from typing import Any

from baraka.core.game.system import System

_FOLDERS = (
    "epsilon",
    "eclipse_phase",
)

SYSTEMS: tuple[System[Any], ...] = tuple(
    import_module(f"{__name__}.{folder}").SYSTEM for folder in _FOLDERS
)
