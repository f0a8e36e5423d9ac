"""Grade submissions on a Dask cluster. Workers get the plan once, and share no file with us."""

import logging
import threading
import uuid
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

import distributed

from autograder.grading.grade_submission import GradedSubmission, grade_submission
from autograder.grading.launching import Launcher
from autograder.grading.plan import machinery_digest
from autograder.model.submission import Submission
from mvalib.errors import UserError

WAIT_SECONDS = 60.0
_RECORDED = "What was graded is recorded: run again."


class _PlanPlugin(distributed.WorkerPlugin):
    """Carries the plan to each Dask worker, also to one that joins later."""

    def __init__(self, launcher: Launcher) -> None:
        self.launcher, self.machinery = launcher, machinery_digest()

    def teardown(self, worker: Any) -> None:
        self.launcher.close()


def _grade(run: str, submission: Submission) -> GradedSubmission:
    worker = distributed.get_worker()
    plugin = worker.plugins.get(run)
    if not isinstance(plugin, _PlanPlugin) or plugin.machinery != machinery_digest():
        raise UserError(
            f"The worker {worker.address} has another mvalib: install this one, and restart it."
        )
    return grade_submission(plugin.launcher, submission)


class ClusterPool:
    """A pool whose processes are the workers of the Dask scheduler at `address`."""

    def __init__(self, launcher: Launcher, address: str) -> None:
        if not launcher.options.isolated:
            raise UserError("Workers always isolate students' code: drop --no-isolation.")
        self._run = f"mva-{uuid.uuid4().hex}"
        self._running: dict[Future[GradedSubmission], distributed.Future] = {}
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
            self._client.wait_for_workers(1, WAIT_SECONDS)
            self._client.register_plugin(_PlanPlugin(launcher), self._run)
        except TimeoutError:
            self.close()
            raise UserError(f"{address} has no worker: start `dask worker {address}`.") from None
        except Exception as error:  # whatever unpickling raised on the other machine
            self.close()
            raise UserError(
                f"The cluster cannot take the plan ({error}): install this mvalib on the "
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
        alone, step = 0.0, WAIT_SECONDS / 30
        while not self._closed.wait(step):
            threads = self._threads()
            self.capacity = max(self.capacity, 2 * threads)
            alone = 0 if threads else alone + step
            for ours in list(self._running) if alone >= WAIT_SECONDS else ():
                if self._running.pop(ours, None):
                    ours.set_exception(UserError(f"The cluster has no worker left. {_RECORDED}"))

    def _await(self, ours: "Future[GradedSubmission]", theirs: distributed.Future) -> None:
        try:
            outcome = theirs.result()
        except UserError as error:
            outcome = error
        except BaseException as error:  # Dask cancels tasks when it loses its scheduler
            outcome = _failure(error)
        if self._running.pop(ours, None) is not None:
            (ours.set_result if isinstance(outcome, GradedSubmission) else ours.set_exception)(
                outcome
            )

    def submit(self, submission: Submission) -> "Future[GradedSubmission]":
        """Start to grade a submission. If its worker dies, the scheduler gives it to another."""
        ours: Future[GradedSubmission] = Future()
        try:
            theirs = self._client.submit(_grade, self._run, submission, pure=False, retries=2)
        except Exception as error:
            raise _failure(error) from None
        self._running[ours] = theirs
        # Not a callback: one that waits for a result as the client closes can block the exit.
        threading.Thread(target=self._await, args=(ours, theirs), daemon=True).start()
        return ours

    def close(self) -> None:
        """Take the plan off the workers, and leave the cluster running."""
        self._closed.set()
        with suppress(Exception):  # the scheduler may be gone, or never have had the plan
            self._client.unregister_worker_plugin(self._run)
        self._client.close()


def _failure(error: BaseException) -> UserError:
    return UserError(f"The cluster failed ({type(error).__name__}): see its logs. {_RECORDED}")
