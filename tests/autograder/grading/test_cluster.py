import json
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace

import pytest

from autograder.course.example_class import add_example_class
from autograder.grading import cluster
from autograder.grading.grade_submission import grade_submission
from autograder.grading.launching import Launcher, Options
from autograder.grading.pool import graded
from autograder.model.submission import Submission, gather
from mvalib.errors import UserError

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


@pytest.fixture
def dask(tmp_path):
    """A scheduler's address, and its two workers."""
    (elsewhere := tmp_path / "elsewhere").mkdir()
    processes = []

    def start(role, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *arguments, *LOOPBACK]
        processes.append(subprocess.Popen(command, cwd=elsewhere, stderr=subprocess.DEVNULL))

    try:
        card = elsewhere / "scheduler.json"
        start("scheduler", "--port", "0", "--scheduler-file", card)
        until(lambda: card.exists() and card.read_text().endswith("}"))
        address = json.loads(card.read_text())["address"]
        for _ in range(2):
            start("worker", address, "--nthreads", "1", "--no-nanny", "--local-directory", ".")
        with cluster.distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, 120)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_local_results_though_a_worker_dies(
    course, plan, dask, work, new_work, state, tmp_path, monkeypatch
):
    address, workers = dask
    students = add_example_class(course, 12, only=["lab1"])
    slow = new_work()  # so that work is still going on when the worker dies
    slow.first_run("import time; time.sleep(0.2)")
    for student in ("tardy-1", "tardy-2"):
        slow.save(course.folder("submitted", student, "lab1"))
        students.append(student)
    command = [sys.executable, "-m", "autograder", "grade", "lab1", "--scheduler", address]
    grader = subprocess.Popen(command, cwd=course.root, stdout=subprocess.PIPE, text=True)
    try:
        until(lambda: any(course.root.glob("feedback/*")) or grader.poll() is not None)
        workers[0].kill()
        assert len(list(course.root.glob("feedback/*"))) < len(students)
        assert "14 graded now" in grader.communicate(timeout=120)[0]
    finally:
        grader.kill()
    launcher = Launcher(plan, Options())
    for student, found in state(course).items():
        local = grade_submission(launcher, gather(course, student, "lab1")).record
        if found.stored:
            # The command adds the digests of the files, and the worker finds all the rest.
            assert replace(found.stored.record, work="", documents="") == local
        else:
            assert found.note == local.cause

    # A worker needs no course folder, and isolates as we do.
    (private := tmp_path / "private").write_text("")
    work.first_run(f"open({str(private)!r})")
    job = ("curious", Submission({"lab1.ipynb": work.bytes}))
    monkeypatch.setattr(cluster, "WAIT_SECONDS", 3)
    remote = replace(plan, private=[tmp_path / "not on this machine"])
    with closing(cluster.ClusterPool(Launcher(remote, Options()), address)) as pool:
        ((_, result),) = graded(pool, [job])
        verdicts = {finding.key: finding.verdict for finding in result.record.findings}
        assert "PermissionError" in verdicts["soft_threshold"].finding
        workers[1].kill()
        with pytest.raises(UserError, match="no worker left"):
            list(graded(pool, [job]))
    with pytest.raises(UserError, match="has no worker"):
        cluster.ClusterPool(launcher, address)


def test_a_cluster_never_runs_code_unisolated(plan):
    with pytest.raises(UserError, match="always isolate"):
        cluster.ClusterPool(Launcher(plan, Options(isolated=False)), "")
