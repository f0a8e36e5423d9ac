"""Run All in a real IPython kernel, forked from a process that has the libraries loaded."""

import ast
import multiprocessing
import os
import sys
import tempfile
from pathlib import Path

_LIBRARIES = ["ipykernel.kernelapp", "matplotlib.pyplot", "scipy.signal", "sklearn.svm", "mvalib"]
_SECONDS = 300
_FAILING = (
    "[key for key in {keys} if not __import__('mvalib.workbook.display.public_checks', "
    "fromlist=['_']).public_verdict(key, globals()).passed]"
)


def _serve(folder: Path, connection_file: str) -> None:
    import matplotlib
    from ipykernel.kernelapp import IPKernelApp

    from mvalib.workbook.catalogue import installed_catalogue

    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    installed_catalogue()
    os.chdir(folder)
    os.environ["IPYTHONDIR"] = str(folder.parent / "ipython")
    matplotlib.rcParams["backend"] = "module://matplotlib_inline.backend_inline"
    multiprocessing.set_start_method("fork", force=True)  # what a student's own pool would get
    IPKernelApp.launch_instance(["-f", connection_file, "--HistoryManager.enabled=False"])


def failing_after_run_all(cells: list[str], files: dict[str, bytes], keys: list[str]) -> list[str]:
    """The exercises whose public check fails once the cells have run, with errors allowed."""
    from jupyter_client import BlockingKernelClient, write_connection_file

    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([*_LIBRARIES, "autograder.course.local_catalogue", __name__])
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "work")
        folder.mkdir()
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        connection_file, _ = write_connection_file(
            f"{scratch}/kernel.json", ip=f"{scratch}/socket", transport="ipc", key=b"differential"
        )
        kernel = context.Process(target=_serve, args=(folder, connection_file))
        kernel.start()
        client = BlockingKernelClient(connection_file=connection_file)
        client.load_connection_file()
        client.start_channels(iopub=False, stdin=False, hb=False)
        try:
            options = {"allow_stdin": False, "stop_on_error": False}
            for cell in cells:
                client.execute(cell, **options, reply=True, timeout=_SECONDS)
            asked = {"failing": f"print(end='') or {_FAILING.format(keys=keys)}"}
            reply = client.execute("", user_expressions=asked, reply=True, timeout=_SECONDS)
            answer = reply["content"]["user_expressions"]["failing"]
            assert answer["status"] == "ok", answer
            return ast.literal_eval(answer["data"]["text/plain"])
        finally:
            client.stop_channels()
            kernel.kill()
            kernel.join()
