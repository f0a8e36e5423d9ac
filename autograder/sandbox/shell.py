"""An IPython shell that runs whole cells as a kernel would, without a kernel's start."""

import base64
import numbers
import os
import signal
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

from mvalib.workbook.checks.running import Excerpt

_LONGEST_TEXT = 5_000
_MOST_OUTPUTS = 20
_LARGEST_PICTURE = 900_000


class _Publisher(DisplayPublisher):
    shell: Any

    def publish(self, data: Any, *args: Any, **kwargs: Any) -> None:
        self.shell.keep(data)

    def clear_output(self, wait: bool = False) -> None:
        self.shell.shown.clear()


class _ResultHook(DisplayHook):
    shell: Any

    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        self.shell.keep(format_dict)


class GradingShell(InteractiveShell):
    """The shell of a worker. It keeps what cells display, and passes over shell commands."""

    shown: list[dict[str, Any]]

    def keep(self, data: dict[str, Any]) -> None:
        """Add the text and the picture of something displayed to the cell's outputs."""
        kept = {"text/plain": str(data.get("text/plain", ""))[:_LONGEST_TEXT]}
        if (png := data.get("image/png")) and len(png) <= _LARGEST_PICTURE:
            kept["image/png"] = png if isinstance(png, str) else base64.b64encode(png).decode()
        if len(self.shown) < _MOST_OUTPUTS:
            self.shown.append({"data": kept})

    def enable_gui(self, gui: Any = None) -> None:
        """Do nothing: there is no screen."""

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """Do nothing: `run` reports the error."""

    def system(self, cmd: str) -> None:
        """Pass over a line such as `!pip install`, so that the rest of its cell still runs."""
        print(f"Shell commands are not run in grading: {cmd}")

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        """Pass over a line such as `files = !ls`."""
        self.system(cmd)
        return SList() if split else ""

    def run(self, source: str, seconds: float) -> dict[str, Any]:
        """Run a cell, and interrupt it after this much processor time, as nbgrader would."""
        self.shown, printed, expired = [], Excerpt(_LONGEST_TEXT), []

        def interrupt(*_: object) -> None:
            expired.append(True)
            raise KeyboardInterrupt

        if "" not in sys.path:
            sys.path.insert(0, "")
        if has_timer := hasattr(signal, "setitimer"):
            signal.signal(signal.SIGPROF, interrupt)
            signal.setitimer(signal.ITIMER_PROF, seconds)
        with redirect_stdout(printed), redirect_stderr(printed):
            result = self.run_cell(source, store_history=True)
        if has_timer:
            signal.setitimer(signal.ITIMER_PROF, 0)
        reply = {"outputs": [{"text": printed.text}, *self.shown], "timed_out": bool(expired)}
        error = (
            result.error_in_exec if result.error_before_exec is None else result.error_before_exec
        )
        if error is not None:
            steps = traceback.walk_tb(error.__traceback__)
            lines = (line for frame, line in steps if frame.f_code.co_name == "<module>")
            message = "".join(traceback.format_exception_only(error)).strip()[:_LONGEST_TEXT]
            reply |= {"error": type(error).__name__, "message": message, "line": next(lines, 0)}
        elif isinstance(result.result, numbers.Real) and not isinstance(result.result, bool):
            reply["value"] = float(min(max(result.result, -1e300), 1e300))  # type: ignore
        return reply


def grading_shell() -> GradingShell:
    """This process's shell, made at the first call. Forks of the process inherit it."""
    if not GradingShell.initialized():
        os.environ["NBGRADER_EXECUTION"] = "autograde"
        os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
        if matplotlib := sys.modules.get("matplotlib"):
            matplotlib.rcParams["backend"] = os.environ["MPLBACKEND"]
        shell = GradingShell.instance(
            config=Config({"HistoryManager": {"enabled": False}}),
            ipython_dir=os.path.abspath(".ipython"),
            display_pub_class=_Publisher,
            displayhook_class=_ResultHook,
        )
        shell.shown = []
    return GradingShell.instance()
