"""Mark submissions on a Dask cluster. Workers get the exam once, and share no file with us."""

import hashlib
import logging
import threading
import uuid
from concurrent.futures import Future
from contextlib import suppress
from importlib import metadata
from typing import Any

import distributed

from autograder.grading.exam import Exam
from autograder.grading.launching import Options, close_sandboxes
from autograder.grading.marking import Marked, mark
from autograder.grading.submission import Submission
from mvalib import catalogue
from mvalib.errors import UserError

PATIENCE = 60.0
_RECORDED = "What was graded is recorded: run again."


def _edition(assignment: str) -> str:
    """Workers read the blank notebook and the list of exercises from their own installation."""
    blank = (catalogue.LABS / f"{assignment}.ipynb").read_bytes()
    facts = repr((metadata.version("mvalib"), catalogue.entries(assignment)))
    return hashlib.sha256(facts.encode() + blank).hexdigest()


class _Briefing(distributed.WorkerPlugin):
    """The scheduler also gives this to each worker that joins later."""

    def __init__(self, exam: Exam, options: Options) -> None:
        self.exam, self.options, self.edition = exam, options, _edition(exam.assignment)

    def teardown(self, worker: Any) -> None:
        close_sandboxes(self.exam)


def _mark(run: str, submission: Submission) -> Marked:
    worker = distributed.get_worker()
    briefing = worker.plugins.get(run)
    if not isinstance(briefing, _Briefing) or briefing.edition != _edition(
        briefing.exam.assignment
    ):
        raise UserError(
            f"The worker {worker.address} has another mvalib: install this one, and restart it."
        )
    return mark(briefing.exam, briefing.options, submission)


class ClusterPool:
    def __init__(self, exam: Exam, options: Options, address: str) -> None:
        if not options.isolated:
            raise UserError("Workers always isolate students' code: drop --no-isolation.")
        self._run = f"mva-{uuid.uuid4().hex}"
        self._running: dict[Future[Marked], distributed.Future] = {}
        self._closed = threading.Event()
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # we say what went wrong
        try:
            self._client = distributed.Client(address, set_as_default=False)
        except (OSError, ValueError):
            raise UserError(
                f"No Dask scheduler answers at {address}: start `dask scheduler`, and give the "
                "address that it prints."
            ) from None
        try:
            self._client.wait_for_workers(1, PATIENCE)
            self._client.register_plugin(_Briefing(exam, options), self._run)
        except TimeoutError:
            self.close()
            raise UserError(f"{address} has no worker: start `dask worker {address}`.") from None
        except Exception as error:  # whatever unpickling raised on the other machine
            self.close()
            raise UserError(
                f"The cluster cannot take the exam ({error}): install this mvalib on the "
                "scheduler and on each worker."
            ) from None
        self.capacity = 2 * max(1, self._threads())
        threading.Thread(target=self._watch, daemon=True).start()

    def _threads(self) -> int:
        try:
            return sum(self._client.nthreads().values())
        except Exception:  # a client that lost its scheduler raises errors of several kinds
            return 0

    def _watch(self) -> None:
        """Follow a cluster that grows. Dask itself would wait for ever for a worker."""
        alone, step = 0.0, PATIENCE / 30
        while not self._closed.wait(step):
            threads = self._threads()
            self.capacity = max(self.capacity, 2 * threads)
            alone = 0 if threads else alone + step
            for ours in list(self._running) if alone >= PATIENCE else ():
                if self._running.pop(ours, None):
                    ours.set_exception(UserError(f"The cluster has no worker left. {_RECORDED}"))

    def _await(self, ours: "Future[Marked]", theirs: distributed.Future) -> None:
        try:
            outcome = theirs.result()
        except UserError as error:
            outcome = error
        except BaseException as error:  # Dask cancels tasks when it loses its scheduler
            outcome = _failure(error)
        if self._running.pop(ours, None) is not None:
            (ours.set_result if isinstance(outcome, Marked) else ours.set_exception)(outcome)

    def submit(self, submission: Submission) -> "Future[Marked]":
        """The scheduler gives the tasks of a worker that dies to another."""
        ours: Future[Marked] = Future()
        try:
            theirs = self._client.submit(_mark, self._run, submission, pure=False, retries=2)
        except Exception as error:
            raise _failure(error) from None
        self._running[ours] = theirs
        # Not a callback: one that waits for a result as the client closes can block the exit.
        threading.Thread(target=self._await, args=(ours, theirs), daemon=True).start()
        return ours

    def close(self) -> None:
        self._closed.set()
        with suppress(Exception):  # the scheduler may be gone, or never have had the exam
            self._client.unregister_worker_plugin(self._run)
        self._client.close()


def _failure(error: BaseException) -> UserError:
    return UserError(f"The cluster failed ({type(error).__name__}): see its logs. {_RECORDED}")
