import pytest

from tests.mvalib.cells import run

pytestmark = pytest.mark.usefixtures("small_catalogue")


def test_a_slider_redraws_and_recovers_once_the_exercise_is_solved(work):
    draw = "lambda ax, t: ax.plot(soft_threshold(np.arange(-3.0, 4), t))"
    found = run(
        work.blank["soft_threshold"], f"view = explore({draw}, t=slider('t', 0.0, 2.0, 1.0))"
    )
    view = found["view"]
    assert "A.4" in view.figure.axes[0].texts[0].get_text()
    exec(work["soft_threshold"], found)
    pictures = set()
    for value in (0.5, 2.0):
        view.controls["t"].value = value
        pictures.add(bytes(view.image.value))
        (line,) = view.figure.axes[0].lines
        assert line.get_ydata()[-1] == 3 - value
    assert len(pictures) == 2
