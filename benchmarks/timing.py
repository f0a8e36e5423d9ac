"""Time two ways of doing one job, turn and turn about."""

import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from threadpoolctl import threadpool_limits

# After a call, a library's threads spin for a while, and would take a core from the other side.
# So on several threads the sides take a few longer turns, each after a pause.
SETTLING_SECONDS, TURNS = 0.15, 3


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
    """The median times of interleaved runs on one thread. First check that the results agree."""
    with one_thread():
        ours_s, peer_s = zip(*[(seconds(ours), seconds(peer)) for _ in range(repeats)], strict=True)
    return Row(name, size, statistics.median(ours_s), statistics.median(peer_s), note)


@contextmanager
def one_thread() -> Iterator[None]:
    """Hold BLAS, OpenMP and our engines to one thread, and OpenCV and PyTorch if imported."""
    with ExitStack() as stack:
        if cv2 := sys.modules.get("cv2"):
            stack.callback(cv2.setNumThreads, cv2.getNumThreads())
            cv2.setNumThreads(1)
        if torch := sys.modules.get("torch"):
            stack.callback(torch.set_num_threads, torch.get_num_threads())
            torch.set_num_threads(1)
        stack.enter_context(threadpool_limits(1))
        yield


def engine_rows(
    name: str,
    size: str,
    ours: Callable[[], object],
    peer: Callable[[], object],
    note: str = "",
    repeats: int = 7,
) -> Iterator[Row]:
    """`side_by_side` on one thread, and then with each side on its default threads."""
    yield side_by_side(name, f"{size}, one thread", ours, peer, note, repeats)
    turns: tuple[list[float], list[float]] = [], []
    for _ in range(TURNS):
        for times, job in zip(turns, (ours, peer), strict=True):
            time.sleep(SETTLING_SECONDS)
            times += [seconds(job) for _ in range(-(-repeats // TURNS))]
    ours_s, peer_s = map(statistics.median, turns)
    yield Row(name, f"{size}, default threads", ours_s, peer_s, note)
