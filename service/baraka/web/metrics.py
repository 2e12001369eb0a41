"""Prometheus metrics, summed over every worker.

They live in memory that the workers inherit. prometheus-client would keep a pair of files for each
worker that ever ran, and fail when they are cleaned away.
"""

import mmap
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate, product
from threading import Lock

from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from baraka.api.problems import CODES

OTHER = "other"
METHODS = ("GET", "HEAD", "POST", "OPTIONS", OTHER)
# Each live worker has a row, and a reload doubles the workers. Unused rows take no memory.
ROWS = 1024

_STATUSES = (*sorted({200, 204, 206, 304, 412, *(status for status, _ in CODES.values())}), OTHER)
_BUCKETS = (0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10, float("inf"))
_DROPPED = 0
_FLOAT_BYTES = 8


class Metrics(Collector):
    """A table with a row for each worker and a column for each number that can be counted."""

    def __init__(self, routes: Iterable[str]) -> None:
        routes = list(dict.fromkeys([*routes, OTHER]))
        labels = product(METHODS, routes, _STATUSES)
        self._requests = {key: column for column, key in enumerate(labels, _DROPPED + 1)}
        # Each route has a column for each bucket, then one for the sum of its durations.
        start, span = len(self._requests) + 1, len(_BUCKETS) + 1
        self._durations = {route: start + n * span for n, route in enumerate(routes)}
        self._width = start + len(routes) * span
        self._table = memoryview(mmap.mmap(-1, ROWS * self._width * _FLOAT_BYTES)).cast("d")
        self._in_use = mmap.mmap(-1, ROWS)
        self._lock = Lock()
        self.count_in(0)

    def count_in(self, row: int) -> None:
        """Makes this worker count in that row, on top of what an earlier worker left there."""
        self._in_use[row] = 1
        self._own_row = self._row(row)

    def observe(self, method: str, route: str, status: int, seconds: float) -> None:
        count = self._requests.get((method, route, status)) or self._requests[method, route, OTHER]
        own_row, durations = self._own_row, self._durations[route]
        with self._lock:
            own_row[count] += 1
            own_row[durations + bisect_left(_BUCKETS, seconds)] += 1
            own_row[durations + len(_BUCKETS)] += seconds

    def drop_lines(self, lines: int) -> None:
        with self._lock:
            self._own_row[_DROPPED] += lines

    def render(self) -> bytes:
        return generate_latest(self)

    def collect(self) -> Iterator[Metric]:
        rows = [self._row(row) for row, used in enumerate(self._in_use[:]) if used]
        totals = list(map(sum, zip(*rows, strict=True)))
        requests = CounterMetricFamily(
            "baraka_requests", "Requests answered.", labels=["method", "route", "status"]
        )
        for (method, route, status), column in self._requests.items():
            if totals[column]:
                requests.add_metric([method, route, str(status)], totals[column])
        yield requests

        durations = HistogramMetricFamily(
            "baraka_request_duration_seconds",
            "Time from a request's headers to its answer.",
            labels=["route"],
        )
        for route, start in self._durations.items():
            *counts, seconds = totals[start : start + len(_BUCKETS) + 1]
            if any(counts):
                buckets = zip(map(floatToGoString, _BUCKETS), accumulate(counts), strict=True)
                durations.add_metric([route], list(buckets), seconds)
        yield durations

        yield CounterMetricFamily(
            "baraka_log_lines_dropped", "Lines that the log could not take.", totals[_DROPPED]
        )

    def _row(self, row: int) -> "memoryview[float]":
        return self._table[row * self._width : (row + 1) * self._width]
