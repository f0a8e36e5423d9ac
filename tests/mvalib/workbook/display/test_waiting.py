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


def test_a_refusal_by_the_library_is_laid_to_the_wrong_answer_that_fed_it(work, capsys):
    refuse = "from mvalib.errors import UserError\ndef fit(z): raise UserError('One class.')"
    block = "with needs(): fit(soft_threshold(np.ones(2), 0.5))"
    run(work["soft_threshold"], refuse, block)
    assert capsys.readouterr().err == "✗ One class.\n"
    work.wrong("soft_threshold")
    run(work["soft_threshold"], refuse, block)
    assert capsys.readouterr().out == "⏳ Waiting for exercise A.4 soft threshold.\nOne class.\n"
