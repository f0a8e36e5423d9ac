import errno

import pytest

from mvalib.workbook.notebook.dependencies import Program
from mvalib.workbook.notebook.obstacles import Obstacles, obstacle_behind


@pytest.mark.parametrize(
    ("number", "cause"),
    [(errno.EFBIG, "larger files"), (errno.ENOSPC, "larger files"), (errno.EPERM, "the network")],
)
def test_a_full_scratch_folder_is_told_from_a_refusal(number, cause):
    assert cause in Obstacles(Program([])).sentence(obstacle_behind(OSError(number, "no")))
