import os
import subprocess
import sys
import sysconfig

import pytest
from hypothesis import HealthCheck, settings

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
    """Run `mva` as a user would. Unless `check=False`, it must succeed."""

    def run(*arguments, cwd=None, check=True, **options):
        command = [sys.executable, "-m", "autograder", *map(str, arguments)]
        done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", **options)
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    return run
