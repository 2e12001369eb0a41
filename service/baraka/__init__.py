"""Tabletop RPG combat: every die explained, every result replayable, every chance exact.

These names are the public Python interface (docs/python.md). The modules below are internal.
"""

from baraka.api.catalog import VERSION as __version__
from baraka.api.library import Refused, resolve, verify
from baraka.records.testing import Record, assert_holds, load_records
from baraka.simulating.library import simulate

__all__ = [
    "Record",
    "Refused",
    "__version__",
    "assert_holds",
    "load_records",
    "resolve",
    "simulate",
    "verify",
]
