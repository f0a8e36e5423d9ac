import IPython.display
import ipywidgets
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mvalib import log_slider, slider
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


@given(st.integers(-10, 2), st.integers(1, 12), st.sampled_from([1, 2, 5]))
def test_a_log_slider_reads_out_its_values_in_a_few_plain_characters(power, decades, first):
    low, high = float(f"{first}e{power}"), float(f"1e{power + decades}")
    options = log_slider("λ", low, high, low).options
    assert (options[0][1], options[-1][1]) == (low, high)
    for label, value in options:
        assert float(label) == value and len(label) <= 7
        assert "e" not in label or not 0.001 <= value <= 100_000


def test_a_slider_has_a_digit_for_its_step():
    assert slider("t", 0.0, 0.1, 0.0, 0.005).readout_format == ".3f"


def test_a_slider_is_displayed_without_the_method_that_ipywidgets_7_lacks(monkeypatch):
    monkeypatch.delattr(ipywidgets.Widget, "_repr_mimebundle_")
    shown = []
    monkeypatch.setattr(IPython.display, "display", lambda bundle, **_: shown.append(bundle))
    view = run(
        "view = explore(lambda ax, seconds: ax.plot([seconds]), seconds=slider('<s>', 0, 9, 4))"
    )
    view["view"]._ipython_display_()
    widget = shown[0]["application/vnd.jupyter.widget-view+json"]
    assert widget["model_id"] == view["view"].widget.model_id
    assert "&lt;s&gt; = 4" in shown[1]["text/html"]
