"""Pictures that redraw when a slider moves."""

import base64
import html
import io
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from mvalib.workbook.checks.running import describe_error
from mvalib.workbook.display.guard import Guard
from mvalib.workbook.display.public_checks import notebook_namespace
from mvalib.workbook.display.waiting import SLIPS, setback

_DPI, _SECONDS = 90, 20
_STOPS_IN_A_DECADE = ("1", "1.2", "1.5", "2", "2.5", "3", "4", "5", "6", "8")
_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# JupyterLab saves no widgets, and on reopening puts a bare line of text in their place. These rules
# match only that line. They hide it, and show the picture that was saved in the next output.
_RULES = """
.jp-OutputArea-child:has(+ * .mva-still) > .jp-OutputArea-output:not(:has(*)) { display: none; }
.jp-OutputArea-child:not(:has(.jp-OutputArea-output *)) + * .mva-still
  { display: block !important; }
"""
_STILL = """<div class="mva-still" style="display: none">
<div>Run this cell to get its sliders back. They were at {settings}.</div>
<img alt="The last picture" src="data:image/png;base64,{picture}">{notes}</div>"""


def _look(label: str, steps: float = 0) -> dict[str, Any]:
    # Beside the label and the read-out, the track has 2 pixels for each step, within reason.
    track = min(max(180, 2 * steps), 400)
    return {
        "description": label,
        "style": {"description_width": "initial"},
        "layout": {"width": f"calc({len(label)}ch + {track + 110:.0f}px)", "max_width": "98%"},
    }


def slider(label: str, low: float, high: float, value: float, step: float | None = None) -> Any:
    """A slider over whole numbers if the limits, value and step are all `int`, else over floats."""
    import ipywidgets

    if all(isinstance(number, int) for number in (low, high, value, step or 1)):
        look = _look(label, (high - low) / (step or 1))
        return ipywidgets.IntSlider(value, low, high, step or 1, **look)
    step = step or (high - low) / 100
    decimals = len(np.format_float_positional(step, 2, fractional=False).partition(".")[2])
    look = _look(label, (high - low) / step) | {"readout_format": f".{decimals}f"}
    return ipywidgets.FloatSlider(value, min=low, max=high, step=step, **look)


def _read_out(number: float) -> str:
    if 0.001 <= number < 1e6:
        return np.format_float_positional(number, 3, fractional=False, trim="-")
    return np.format_float_scientific(number, 2, trim="-", exp_digits=1).replace("+", "")


def log_slider(label: str, low: float, high: float, value: float) -> Any:
    """A slider that moves by about equal factors, from `low` to `high`, over round numbers."""
    import ipywidgets

    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    round_numbers = (float(f"{stop}e{power}") for power in powers for stop in _STOPS_IN_A_DECADE)
    stops = sorted(float(x) for x in {low, high, value, *round_numbers} if low <= x <= high)
    options = [(_read_out(stop), stop) for stop in stops]
    start = float(min(max(value, low), high))
    return ipywidgets.SelectionSlider(options=options, value=start, **_look(label, len(stops)))


def choice(label: str, options: Sequence[Any], value: Any = None) -> Any:
    """A menu. It starts on `value`, or on the first option."""
    import ipywidgets

    first = options[0] if value is None else value
    return ipywidgets.Dropdown(options=options, value=first, **_look(label))


class Explorer:
    """A figure, its controls, and the image widget that shows it.

    The figure goes out as PNG bytes and never through an Output widget, which waits on a front end
    and can stall a notebook that runs without one.
    """

    def __init__(
        self,
        draw: Callable[..., object],
        controls: dict[str, Any],
        needs: Sequence[str],
        panels: int,
        size: tuple[float, float],
        seconds: float,
    ) -> None:
        import ipywidgets
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure

        self.draw, self.controls, self.needs, self.panels = draw, controls, needs, panels
        self.namespace, self.seconds = notebook_namespace(), seconds
        self._saved: Any = None
        self.figure = Figure(figsize=size, dpi=_DPI, layout="constrained")
        self.canvas = FigureCanvasAgg(self.figure)
        self.axes: Any = None
        self.image = ipywidgets.Image(layout={"max_width": "100%", "align_self": "flex-start"})
        row = ipywidgets.HBox(list(controls.values()), layout={"flex_flow": "row wrap"})
        self.notes = ipywidgets.HTML()
        self.widget = ipywidgets.VBox([row, self.image, self.notes])
        for control in controls.values():
            control.observe(self.redraw, "value")
        self.redraw()

    def redraw(self, change: object = None) -> None:
        """Draw the picture for the controls' present values."""
        from PIL import Image

        from mvalib.workbook.display.figures import note, wipe

        if self.axes is None:
            self.figure.clear()
            self.figure.set_layout_engine("constrained")
            self.axes = self.figure.subplots(1, self.panels)
        else:
            # Laying out costs as much as drawing, and axes that stay put are easier to watch.
            self.figure.set_layout_engine("none")
            for ax in self.figure.axes:
                wipe(ax)
        printed: list[str] = []
        # The first picture is drawn before there is a widget to show progress in.
        status = self._set_notes if self._saved else None
        guard = Guard(self.namespace, self.needs, self.seconds, printed.append, status)
        try:
            with guard.running():
                self.draw(self.axes, **{name: item.value for name, item in self.controls.items()})
            credits = guard.credits.text()
        except SLIPS as error:
            found = setback(error, guard)
            note(self.figure, found.text if found else describe_error(error, self.namespace))
            self.axes, credits = None, ""
        output = "".join(printed).strip()
        self._set_notes(f"{credits}\nYour code printed:\n{output}".strip() if output else credits)
        self.canvas.draw()
        png = io.BytesIO()
        picture = Image.fromarray(np.asarray(self.canvas.buffer_rgba())).convert("RGB")
        picture.save(png, "png", compress_level=1)
        self.image.value = png.getvalue()
        if self._saved:
            self._saved.update(self._still(), raw=True)

    def _set_notes(self, text: str) -> None:
        style = "white-space: pre-wrap; line-height: 1.3; max-height: 12em; overflow: auto"
        self.notes.value = text and f'<div style="{style}">{html.escape(text)}</div>'

    def _png(self) -> str:
        return base64.b64encode(self.image.value).decode()

    def _still(self) -> dict[str, str]:
        """The output that shows the last picture in a reopened notebook."""
        values = (
            f"{item.description} = {getattr(item, 'label', None) or format(item.value, 'g')}"
            if isinstance(item.value, int | float)
            else f"{item.description} = {item.value}"
            for item in self.controls.values()
        )
        settings = html.escape(", ".join(values))
        still = _STILL.format(settings=settings, picture=self._png(), notes=self.notes.value)
        return {"text/html": f"<style>{_RULES}</style>{still}", "text/plain": ""}

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        # ipywidgets 7 and 8 display a widget by different methods, but send this same message.
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        # The PNG is what a reader without widgets sees, as in the formgrader.
        return {_WIDGET_VIEW: view, "image/png": self._png(), "text/plain": "<picture>"}

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display(self._repr_mimebundle_(), raw=True)
        self._saved = display(self._still(), raw=True, display_id=True)


def explore(
    draw: Callable[..., object],
    *,
    needs: Sequence[str] = (),
    panels: int = 1,
    size: tuple[float, float] | None = None,
    seconds: float = _SECONDS,
    **controls: Any,
) -> Explorer:
    """A picture, `draw(ax, **values)`, under its sliders. Make this the last line of its cell.

    With several `panels`, `draw` gets an array of axes. The axes are reused from one redraw to the
    next, so `draw` should not add any (no colour bars, no twins). `size` is in inches.
    Each drawing runs as a block under `needs` does, for at most `seconds`.
    """
    if hasattr(seconds, "observe"):  # a control of that name
        controls["seconds"], seconds = seconds, _SECONDS
    size = size or (6.4 if panels == 1 else 10.0, 3.8)
    return Explorer(draw, controls, needs, panels, size, seconds)
