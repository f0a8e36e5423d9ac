"""Run a command in a process of its own, forked from one that has loaded the slow libraries.

Loading them is most of the time of a short command. Our own modules are loaded afresh each time.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

_LIBRARIES = ["pytest", "numpy", "scipy.linalg", "jupytext", "nbgrader.api", "nbgrader.apps"]


def _run(module, arguments, cwd, environment, streams):
    for descriptor, path in enumerate(streams, 1):
        with path.open("wb") as file:
            os.dup2(file.fileno(), descriptor)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    runpy.run_module(module, run_name="__main__", alter_sys=True)


def run_forked(module, arguments, cwd=None):
    """Like `subprocess.run` of `python -m module`, with its output captured as text."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_LIBRARIES)
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("stdout", "stderr")]
        given = (module, arguments, Path(cwd or ".").resolve(), dict(os.environ), streams)
        process = context.Process(target=_run, args=given)
        process.start()
        try:
            process.join()
        finally:
            process.kill()
        printed = (path.read_text(encoding="utf-8") for path in streams)
        return subprocess.CompletedProcess(arguments, process.exitcode, *printed)
