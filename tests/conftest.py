import os
import subprocess
import sys
import sysconfig

import pytest
from hypothesis import HealthCheck, settings

from tests.forking import run_forked
from tests.work import Work

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])


@pytest.fixture(scope="session")
def new_work():
    """Make a `Work`: `new_work("lab2", solved=False)`."""
    return Work


@pytest.fixture
def work():
    """A solved lab 1 of the small course."""
    return Work()


@pytest.fixture(scope="session")
def mva():
    """Run `mva` in a process of its own. Unless `check=False`, it must succeed.

    With `fresh`, or with options for `subprocess.run`, that is a new interpreter, which is slower.
    """

    def run(*arguments, cwd=None, check=True, fresh=False, **options):
        arguments = list(map(str, arguments))
        if fresh or options or sys.platform != "linux":
            command = [sys.executable, "-m", "autograder", *arguments]
            done = subprocess.run(
                command, cwd=cwd, capture_output=True, encoding="utf-8", **options
            )
        else:
            done = run_forked("autograder", arguments, cwd)
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    return run
