import pytest

from tests.mvalib.cells import run

pytestmark = pytest.mark.usefixtures("small_catalogue")


def test_a_block_waits_for_an_unsolved_exercise_and_hides_no_other_error(work, capsys):
    block = "with needs('soft_threshold'):\n    soft_threshold(1.0, 0.5) / nothing"
    run(work.blank["soft_threshold"], block)
    assert "Waiting for exercise A.4" in capsys.readouterr().out
    run(work["soft_threshold"], block)
    assert "nothing is not defined" in capsys.readouterr().err
    with pytest.raises(ZeroDivisionError):
        run(work.blank["soft_threshold"], "with needs('soft_threshold'):\n    1 / 0")
