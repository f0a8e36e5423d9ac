"""An ordinary child process for a worker. It contains accidents, and isolates nothing."""

import multiprocessing
import os
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

from mvalib.workbook.execution.channel import Channel
from mvalib.workbook.execution.worker import Worker

# Forking saves the imports, but only Linux's libraries are safe to use after it.
CONTEXT: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


def end_with_parent() -> None:
    """Make this child process exit when its parent does, even if that is killed."""
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        wait([parent.sentinel])
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _serve(
    worker: type[Worker], connection: socket.socket, folder: Path, set_up: Callable[[], object]
) -> None:
    end_with_parent()
    set_up()
    os.chdir(folder)
    os.environ["MPLBACKEND"] = "agg"
    connection.sendall(b"+")
    worker.serve(connection)


@contextmanager
def child_process(
    folder: Path, worker: type[Worker] = Worker, set_up: Callable[[], object] = tuple
) -> Iterator[Channel]:
    """The channel to a new worker in `folder`. It calls `set_up` first, and is killed after use."""
    ours, theirs = socket.socketpair()
    process = CONTEXT.Process(target=_serve, args=(worker, theirs, folder, set_up))
    with ours:
        with theirs:
            process.start()
        try:
            ours.recv(1)  # where Python must start anew, that is not the student's time
            yield Channel(ours)
        finally:
            process.kill()
            process.join()
