"""Time two ways of doing one job, turn and turn about."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """`note` says which peer this is, and how the two results compare."""

    name: str
    size: str
    ours_s: float
    peer_s: float
    note: str = ""

    @property
    def ratio(self) -> float:
        return self.peer_s / self.ours_s


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def side_by_side(
    name: str,
    size: str,
    ours: Callable[[], object],
    peer: Callable[[], object],
    note: str = "",
    repeats: int = 7,
) -> Row:
    """The median times of interleaved runs. First check that both compute the same thing."""
    ours_s, peer_s = zip(*[(seconds(ours), seconds(peer)) for _ in range(repeats)], strict=True)
    return Row(name, size, statistics.median(ours_s), statistics.median(peer_s), note)
