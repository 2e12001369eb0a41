"""Settings of the interpreter that keep a long-lived process small and quick."""

import ctypes
import gc
from contextlib import suppress

_M_MMAP_THRESHOLD = -3


def tune_memory() -> None:
    """Call it once the app is made, in the master and in each process of a pool."""
    # The collector would otherwise walk the app, and so copy the pages that the workers share.
    gc.freeze()
    # Requests make many objects and few cycles, so looking often only slows the large ones.
    gc.set_threshold(20_000)
    # glibc would otherwise keep, for each thread, the largest body or answer that it has held:
    # 150 MB more in each worker. Python has no setting for this, and other systems need none.
    with suppress(AttributeError):
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 512 * 1024)
