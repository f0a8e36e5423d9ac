"""A worker that can also run whole cells, and send back what they print and draw."""

import ast
import base64
import io
import sys
import warnings
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from mvalib.workbook.checks.running import Excerpt, describe_error
from mvalib.workbook.execution.worker import Worker
from mvalib.workbook.notebook.loading import execute


def _figures() -> list[str]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    pictures = []
    for number in pyplot.get_fignums() if pyplot else ():
        assert pyplot is not None
        png = io.BytesIO()
        pyplot.figure(number).savefig(png, format="png")
        pyplot.close(number)
        pictures.append(base64.b64encode(png.getvalue()).decode())
    return pictures


class DrawingWorker(Worker):
    """A worker that also runs whole cells: to redraw figures, or for an ordinary assignment."""

    def run_cell(self, source: str, seconds: float) -> dict[str, Any]:
        """Run a cell in IPython, and return its outputs with its error or its value."""
        from autograder.sandbox.shell import grading_shell

        return grading_shell().run(source, seconds)

    def _run(self, source: str) -> Any:
        """Run a cell, and return the value of its last line as Jupyter would show it."""
        tree = ast.parse(source)
        if tree.body and isinstance(last := tree.body[-1], ast.Expr):
            tree.body[-1] = ast.parse(f"_ = {ast.unparse(last)}").body[0]
        self.namespace["_"] = None
        execute(ast.unparse(tree), self.namespace)
        return self.namespace.get("_")

    def show(self, source: str) -> list[dict[str, Any]]:
        """The outputs of a cell, in the form that a notebook stores them."""
        import IPython.display
        import matplotlib.pyplot as plt

        pictures: list[str] = []

        def display(shown: Any = None, *more: Any, raw: bool = False, **options: Any) -> None:
            pictures.extend([shown["image/png"]] if raw and "image/png" in shown else [])

        vars(IPython.display)["display"] = display
        plt.show = lambda *args, **kwargs: pictures.extend(_figures())
        printed = Excerpt(5000)
        with redirect_stdout(printed), redirect_stderr(printed), warnings.catch_warnings():
            try:
                value = self._run(source)
                if hasattr(value, "_ipython_display_"):
                    value._ipython_display_()
                elif value is not None:
                    print(repr(value))
                plt.show()
            except (Exception, SystemExit) as error:
                print(describe_error(error, self.namespace))
                plt.close("all")
        pictures = list(dict.fromkeys(pictures))  # sliders show theirs twice
        return [{"text": printed.text}, *({"data": {"image/png": png}} for png in pictures)]
