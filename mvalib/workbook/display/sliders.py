"""Pictures that redraw when a slider moves."""

import base64
import io
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from mvalib.workbook.checks.running import describe_error
from mvalib.workbook.display.public_checks import notebook_namespace
from mvalib.workbook.display.waiting import awaited

_DPI = 90


def _look(label: str) -> dict[str, Any]:
    return {
        "description": label,
        "style": {"description_width": "initial"},
        "layout": {"width": "26em"},
    }


def slider(label: str, low: float, high: float, value: float, step: float | None = None) -> Any:
    """A slider over whole numbers if the limits, value and step are all `int`, else over floats."""
    import ipywidgets

    if all(isinstance(number, int) for number in (low, high, value, step or 1)):
        return ipywidgets.IntSlider(value, low, high, step or 1, **_look(label))
    step = step or (high - low) / 100
    return ipywidgets.FloatSlider(value, min=low, max=high, step=step, **_look(label))


def log_slider(label: str, low: float, high: float, value: float) -> Any:
    """A slider that moves by equal factors, from `low` to `high`."""
    import ipywidgets

    limits = {"min": math.log10(low), "max": math.log10(high), "step": 0.1}
    return ipywidgets.FloatLogSlider(value, **limits, readout_format=".2g", **_look(label))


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
    ) -> None:
        import ipywidgets
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure

        self.draw, self.controls, self.needs, self.panels = draw, controls, needs, panels
        self.namespace = notebook_namespace()
        self.figure = Figure(figsize=size, dpi=_DPI, layout="constrained")
        self.canvas = FigureCanvasAgg(self.figure)
        self.axes: Any = None
        self.image = ipywidgets.Image(layout={"max_width": "100%", "align_self": "flex-start"})
        row = ipywidgets.HBox(list(controls.values()), layout={"flex_flow": "row wrap"})
        self.widget = ipywidgets.VBox([row, self.image])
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
        try:
            self.draw(self.axes, **{name: item.value for name, item in self.controls.items()})
        except Exception as error:
            reason = awaited(error, self.needs, self.namespace)
            note(self.figure, reason or describe_error(error, self.namespace))
            self.axes = None
        self.canvas.draw()
        png = io.BytesIO()
        picture = Image.fromarray(np.asarray(self.canvas.buffer_rgba())).convert("RGB")
        picture.save(png, "png", compress_level=1)
        self.image.value = png.getvalue()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        # The still image is what a reader without a kernel sees, as in the formgrader.
        bundle = self.widget._repr_mimebundle_(**options)
        still = base64.b64encode(self.image.value).decode()
        return {**bundle, "text/plain": "<picture with sliders>", "image/png": still}


def explore(
    draw: Callable[..., object],
    *,
    needs: Sequence[str] = (),
    panels: int = 1,
    size: tuple[float, float] | None = None,
    **controls: Any,
) -> Explorer:
    """A picture, `draw(ax, **values)`, under its sliders. Make this the last line of its cell.

    With several `panels`, `draw` gets an array of axes. The axes are reused from one redraw to the
    next, so `draw` should not add any (no colour bars, no twins). `size` is in inches.
    """
    return Explorer(draw, controls, needs, panels, size or (6.4 if panels == 1 else 10.0, 3.8))
