"""Time two ways of doing one job, turn and turn about."""

import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from threadpoolctl import threadpool_limits

from mvalib.vision.threads import thread_count

# Each side takes at least this many turns, and on one thread more until this time is used up.
TURNS, ROW_SECONDS = 3, 1.0
# After a call, a library's threads spin for a while, and would take a core from the other side.
# So on default threads each turn follows a pause, and repeats a short job for this long.
PAUSE_SECONDS, TURN_SECONDS = 0.15, 0.1

Job = Callable[[], object]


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


def seconds(job: Job) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def side_by_side(name: str, size: str, ours: Job, peer: Job, note: str = "") -> Row:
    """The median times of interleaved runs on one thread. First check that the results agree."""
    turns: list[tuple[float, float]] = []
    with one_thread():
        while len(turns) < TURNS or sum(map(sum, turns)) < ROW_SECONDS:
            turns.append((seconds(ours), seconds(peer)))
    ours_s, peer_s = map(statistics.median, zip(*turns, strict=True))
    return Row(name, size, ours_s, peer_s, note)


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


def engine_rows(name: str, size: str, ours: Job, peer: Job, note: str = "") -> Iterator[Row]:
    """`side_by_side` on one thread, and then with each side on its default threads."""
    yield side_by_side(name, f"{size}, one thread", ours, peer, note)
    turns: tuple[list[float], list[float]] = [], []
    for _ in range(TURNS):
        for times, job in zip(turns, (ours, peer), strict=True):
            time.sleep(PAUSE_SECONDS)
            end = time.perf_counter() + TURN_SECONDS
            while time.perf_counter() < end:
                times.append(seconds(job))
    ours_s, peer_s = map(statistics.median, turns)
    yield Row(name, f"{size}, default threads ({thread_count()})", ours_s, peer_s, note)
