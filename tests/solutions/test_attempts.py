"""The challenge's validation tells the truth, and its log outlasts a restart."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.authoring.exercise import share_earned
from mvalib import stand_ins
from mvalib.attempts import FILE, Attempts
from mvalib.datasets.annotated import Annotated
from mvalib.datasets.challenge import STEPS, Challenge
from mvalib.errors import Unavailable
from mvalib.synthetic.orchards import orchards

NONE = np.empty((0, 4))
PART = Annotated(*orchards([4, 4], np.random.default_rng(0)), [NONE, NONE])
DATA = Challenge("tree", 0.5, PART, PART)


def finding(count):
    """A detector that finds this many of the 4 objects in each image."""
    return lambda images, boxes, new: ([b[:count] for b in boxes], [np.ones(count)] * 2)


@pytest.fixture
def restarted(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(plt, "show", lambda: plt.close("all"))
    functions = stand_ins.box_iou, stand_ins.precision_recall, stand_ins.average_precision
    return lambda: Attempts(lambda: DATA, *functions)


def said(capsys):
    return " ".join("".join(capsys.readouterr()).split())


def test_validating_prints_the_points_and_the_next_step(restarted, capsys):
    restarted().validate("a quarter", finding(1))
    assert "would earn 0 of 12 points. The next step is at 0.35." in said(capsys)
    restarted().validate("half", finding(2))
    assert "half: AP 0.500" in (text := said(capsys)) and "9 of 12 points" in text


def test_the_log_outlasts_restarts_and_ends_with_the_latest(restarted, capsys):
    for name, count in (("yours", 1), ("other", 3), ("yours", 2), ("nothing", 0), ("other", 3)):
        restarted().validate(name, finding(count))
    log = [(attempt.name, attempt.ap) for attempt in restarted().all()]
    assert log == [("yours", 0.25), ("yours", 0.5), ("nothing", 0), ("other", 0.75)]
    label, (boxes, _) = restarted().last()
    assert label == "attempt 4, other" and np.array_equal(boxes[0], PART.boxes[0][:3])
    capsys.readouterr()
    restarted().show()
    assert "2. yours 0.500 0.50 to 0.50 9 of 12" in said(capsys)


@pytest.mark.parametrize(
    ("detector", "message"), [(lambda *_: 1 / 0, "ZeroDivision"), (lambda *_: None, "two lists")]
)
def test_a_failed_attempt_is_shown_and_not_mistaken_for_an_older_one(
    restarted, capsys, detector, message
):
    restarted().validate("first", finding(2))
    restarted().validate("second", detector)
    assert message in said(capsys)
    assert restarted().last()[0] == "attempt 1, first (a later one failed)"


def test_a_detector_cannot_spoil_the_data(restarted):
    def spoiling(images, boxes, new):
        boxes[0] *= 2
        images[0][:] = 0
        return finding(1)(images, boxes, new)

    before = PART.boxes[0].copy()
    restarted().validate("spoiling", spoiling)
    assert np.array_equal(PART.boxes[0], before) and PART.images[0].any()


@pytest.mark.parametrize("content", ["", "[{", "[1]", '{"a": 1}', '[{"ap": 1}]'])
def test_a_damaged_log_is_kept_aside(restarted, capsys, content):
    Path(FILE).write_text(content)
    with pytest.raises(Unavailable, match="Waiting for an attempt"):
        restarted().last()
    assert [path.read_text() for path in Path().iterdir()] == [content]
    assert "could not be read" in said(capsys)


@given(st.floats(0, 1) | st.sampled_from(list(STEPS)))
def test_the_points_shown_are_those_that_the_grader_gives(ap):
    assert DATA.share(ap) == share_earned(STEPS, ap)
    own = dict(zip((0.1, 0.2, 0.3, 0.4, 0.5, 0.6), STEPS.values(), strict=True))
    assert Challenge("cat", 0.5, PART, PART, tuple(own)).share(ap) == share_earned(own, ap)
