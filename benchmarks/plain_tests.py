"""The test cells of the stock side: our cases as plain assertions in the student's kernel.

They do what an instructor's own nbgrader tests would, and no more: no repair, no second try, no
watch for barred calls and no hint. So nbgrader's time holds none of our grader's.
"""

import os
from pathlib import Path
from typing import Any

from mvalib.workbook.checks import serialization
from mvalib.workbook.checks.running import run_call
from mvalib.workbook.checks.verdict import problem

# The environment variable that names the folder of cases, which has a file for each exercise.
CASES = "MVA_BENCHMARK_CASES"


def assert_passes(key: str, namespace: dict[str, Any]) -> None:
    """Stop at the first of an exercise's public and hidden cases that its answer fails."""
    for case in serialization.decode(Path(os.environ[CASES], key).read_bytes(), trusted=True):
        found = problem(case, run_call(namespace, case.call))
        assert not found, found
