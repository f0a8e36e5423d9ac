import itertools
import multiprocessing
import sys
import threading
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import ThreadpoolController, threadpool_limits

from mvalib.vision import threads
from mvalib.vision.memory import short_buffers
from mvalib.vision.threads import map_in_threads, thread_count

BLAS = ThreadpoolController().select(user_api="blas")
pytestmark = pytest.mark.skipif(not BLAS.info(), reason="threadpoolctl cannot limit this BLAS")


@pytest.fixture(autouse=True, scope="module")
def two_threads():
    with threadpool_limits(2):
        yield


def on_both_threads(function):
    """The function's results on this thread and on a helper, which must run at the same time."""
    meeting = threading.Barrier(2, timeout=30)
    return map_in_threads(lambda _: (meeting.wait(), function())[1], range(2))


@given(st.lists(st.none() | st.integers()))
def test_results_keep_the_order_of_the_items(items):
    assert map_in_threads(str, (item for item in items)) == list(map(str, items))


def test_a_limit_of_one_starts_no_thread():
    before = threading.active_count()
    with BLAS.limit(limits=1):
        assert map_in_threads(lambda _: threading.active_count(), range(3)) == [before] * 3


def test_blas_and_inner_calls_get_one_thread_meanwhile():
    def inner():
        used = set(map_in_threads(lambda _: threading.get_ident(), range(9)))
        return len(used), thread_count(), min(each["num_threads"] for each in BLAS.info())

    assert on_both_threads(inner) == [(1, 1, 1)] * 2
    assert thread_count() == 2


def test_helpers_share_the_errstate():
    with np.errstate(divide="ignore"):
        assert on_both_threads(lambda: np.geterr()["divide"]) == ["ignore"] * 2


def test_the_earliest_error_is_raised():
    later_has_failed = threading.Event()

    def fail(item):
        later_has_failed.set() if item else later_has_failed.wait(30)
        raise ValueError(item)

    with pytest.raises(ValueError, match="0"):
        map_in_threads(fail, range(5))


def test_an_interrupt_ends_endless_work_and_leaves_nothing_behind():
    caller, before = threading.current_thread(), threading.enumerate()

    def work(_):
        if threading.current_thread() is caller:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        map_in_threads(work, iter(int, 1))
    assert set(threading.enumerate()) <= set(before) and thread_count() == 2


def test_an_interrupt_at_any_call_leaves_numpy_and_blas_as_they_were():
    """A signal is handled as a function starts, so raise one at each start in turn."""

    def interrupt(frame, *_):
        module = frame.f_globals["__name__"]
        if module.startswith(("mvalib", "numpy", "threadpoolctl")) and next(calls) == chosen:
            raise KeyboardInterrupt

    buffer, tracer = np.getbufsize(), sys.gettrace()
    for chosen in itertools.count():
        calls = itertools.count()
        with suppress(KeyboardInterrupt):
            sys.settrace(interrupt)
            map_in_threads(short_buffers(abs), [1, 2])
        sys.settrace(tracer)
        assert thread_count() == 2 and np.getbufsize() == buffer
        if next(calls) <= chosen:
            break
    assert chosen > 10


def test_a_helper_that_starts_after_an_interrupt_does_nothing(monkeypatch):
    late, done = [], []

    def interrupted_start(thread):
        late.append(thread)
        raise KeyboardInterrupt

    monkeypatch.setattr(threading.Thread, "start", interrupted_start)
    with pytest.raises(KeyboardInterrupt):
        map_in_threads(done.append, range(3))
    late[0].run()
    assert not done and thread_count() == 2


def test_the_caller_works_alone_where_threads_are_refused(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert map_in_threads(abs, [-1, -2, 3]) == [1, 2, 3]


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_a_forked_child_has_threads_too():
    on_both_threads(int)
    child = multiprocessing.get_context("fork").Process(target=on_both_threads, args=[int])
    child.start()
    child.join()
    assert child.exitcode == 0


def test_without_a_known_blas_the_environment_sets_the_limit(monkeypatch):
    monkeypatch.setattr(threads, "_blas", lambda: BLAS.select(user_api="none"))
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    assert thread_count() == 3 and map_in_threads(abs, [-1, -2]) == [1, 2]
