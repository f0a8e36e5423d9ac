"""An ordinary child process for a guest. It contains accidents, and isolates nothing."""

import multiprocessing
import os
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

from mvalib.sitting.channel import Channel
from mvalib.sitting.guest import Guest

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


def _serve(guest: type[Guest], connection: socket.socket, folder: Path) -> None:
    end_with_parent()
    os.chdir(folder)
    os.environ["MPLBACKEND"] = "agg"
    guest.serve(connection)


@contextmanager
def child_process(folder: Path, guest: type[Guest] = Guest) -> Iterator[Channel]:
    ours, theirs = socket.socketpair()
    process = CONTEXT.Process(target=_serve, args=(guest, theirs, folder))
    with ours:
        with theirs:
            process.start()
        try:
            yield Channel(ours)
        finally:
            process.kill()
            process.join()
