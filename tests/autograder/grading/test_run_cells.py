"""Running whole cells stops at the notebook's limits."""

from functools import partial

import pytest

from autograder.grading.run_cells import run_cells
from autograder.sandbox.cell_worker import CellWorker
from mvalib.errors import UserError
from mvalib.workbook.execution.processes import child_process


def test_cells_that_each_keep_to_their_time_cannot_hold_the_class_up(tmp_path):
    launch = partial(child_process, tmp_path, CellWorker)
    sleeps = dict.fromkeys(range(1000), "import time; time.sleep(0.1)")
    with pytest.raises(UserError, match=r"take over 0\.3 s"):
        run_cells(launch, sleeps, seconds=30, total=0.3)
