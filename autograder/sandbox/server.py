"""The fork server: it has the libraries imported, holds no secret, and is itself confined.

For each socket that it is sent, it forks one worker. When told, it kills that worker and empties
the scratch folder. Sent a library's name, it imports that.
It never reads what passes between a worker and the grader.
"""

import gc
import importlib
import json
import multiprocessing.synchronize
import os
import random
import resource
import select
import signal
import socket
import sys
import threading
from contextlib import suppress
from pathlib import Path

import numpy as np

from autograder.sandbox import landlock, seccomp
from autograder.sandbox.cell_worker import CellWorker
from autograder.sandbox.kernel import PR_SET_PDEATHSIG, prctl
from mvalib.workbook.checks import serialization
from mvalib.workbook.checks.cases import Call
from mvalib.workbook.checks.running import run_call

MEMORY = 4 << 30
LARGEST_FILE = 16 << 20
LARGEST_SCRATCH = 128 << 20
MOST_FILES = 1000
MOST_THREADS = 128
_LIMITS = {
    resource.RLIMIT_AS: MEMORY,
    resource.RLIMIT_FSIZE: LARGEST_FILE,
    resource.RLIMIT_NOFILE: 64,
    resource.RLIMIT_CORE: 1,  # unlike 0, this also stops a dump into a program such as apport
}


def _confine(readable: list[str], scratch: Path, abi: int) -> list[int]:
    """Confine the server, and return handles that cover all that is granted, but for /proc.

    scikit-learn reads /proc/self/maps. That is another file in each worker, so the server keeps
    /proc, and each worker gives up all of it but that file.
    """
    read = landlock.READ_FILE | landlock.READ_DIR
    write = landlock.WRITE_FILE | landlock.TRUNCATE | landlock.MAKE_FILE | landlock.REMOVE_FILE
    write |= landlock.MAKE_DIR | landlock.REMOVE_DIR | landlock.REFER
    grants = [(Path(path), read) for path in readable]
    grants += [(Path(folder), landlock.READ_DIR) for folder in sys.path[:-1]]  # imports list them
    grants += [(scratch, read | write), (Path(os.devnull), read | write)]
    landlock.restrict([*grants, (Path("/proc"), landlock.READ_FILE)], abi)
    tops = {Path(*path.resolve().parts[:2]) for path, _ in grants if path.exists()}
    return [os.open(top, os.O_PATH) for top in tops]


def _use_thread_locks() -> None:
    """A pool of threads takes its locks from `multiprocessing`, which keeps them in /dev/shm.

    Workers would meet there. Each is a single process, so the locks of threads serve as well.
    """
    for name in ("Lock", "RLock"):
        make = getattr(threading, name)
        setattr(multiprocessing.synchronize, name, lambda ctx, make=make: make())


def _warm_up() -> None:
    """Do once what each worker would otherwise do for the first time."""
    square = np.random.default_rng(0).random((3, 3))
    for function in (np.linalg.svd, np.linalg.eigh, np.linalg.inv, np.unique, np.median):
        call = serialization.decode(serialization.encode(Call("f", {"a": square})), trusted=True)
        run_call({"f": function}, call, ["nothing"])
    np.random.seed(0)  # so that regrading gives the same score
    gc.collect()
    gc.freeze()  # or the collector would touch, and so copy, every page in every worker


def _become_worker(connection: int, ops: bytes, tops: list[int], abi: int) -> None:
    try:
        prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        maps = os.open("/proc/self/maps", os.O_PATH)  # stays open, or its rule could lapse
        landlock.narrow_reading([*tops, maps], abi)
        for top in tops:
            os.close(top)
        for limit, most in _LIMITS.items():
            hard = resource.getrlimit(limit)[1]
            resource.setrlimit(limit, (most if hard < 0 else min(most, hard),) * 2)
        random.seed(0)
        channel = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM, 0, connection)
        seccomp.install(ops)
        CellWorker.serve(channel)
    finally:
        os._exit(0)


def _overreaches(worker: int, scratch: Path) -> bool:
    """Whether a worker has too many threads or files. Linux does not limit these for root."""
    folders, count, size = [str(scratch)], 0, 0
    try:
        if os.stat(f"/proc/{worker}/task").st_nlink - 2 > MOST_THREADS:
            return True
        while folders and count <= MOST_FILES:
            for entry in list(os.scandir(folders.pop())):
                count, size = count + 1, size + entry.stat(follow_symlinks=False).st_size
                folders += [entry.path] * entry.is_dir(follow_symlinks=False)
    except (FileNotFoundError, NotADirectoryError):
        pass  # it was removed meanwhile
    except OSError:  # a folder that cannot be read could hold anything
        return True
    return count > MOST_FILES or size > LARGEST_SCRATCH


def _empty_current_folder() -> None:
    """Remove all that a worker left. `shutil.rmtree` fails on deep or unreadable folders."""
    entered: list[str] = []
    while True:
        for entry in list(os.scandir()):
            if entry.is_dir(follow_symlinks=False):
                os.chmod(entry.name, 0o700)
                os.chdir(entry.name)
                entered.append(entry.name)
                break
            os.unlink(entry.name)
        else:
            if not entered:
                return
            os.chdir("..")
            os.rmdir(entered.pop())


def main() -> None:
    """Serve the grader's requests on the socket that the first argument names, until it closes."""
    control = socket.socket(fileno=int(sys.argv[1]))
    scratch = Path.cwd()
    settings = json.load(sys.stdin)
    for module in settings["preload"]:
        with suppress(Exception):  # then the answers that need it say so
            importlib.import_module(module)
    if settings["shell"]:
        from autograder.sandbox.shell import grading_shell

        grading_shell().run_cell("pass")  # it imports more at its first cell
    try:
        ops = seccomp.program()
        tops = _confine(settings["readable"], scratch, settings["abi"])
    except OSError as error:
        control.sendall(str(error).encode())
        return
    _use_thread_locks()
    _warm_up()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    os.close(nowhere)
    control.sendall(b"ready")
    while True:
        request, connections, *_ = socket.recv_fds(control, 100, 1)
        if not request:
            return
        if not connections:
            importlib.import_module(request.decode())
            gc.freeze()
            control.sendall(b"+")
            continue
        worker = os.fork()
        if worker == 0:
            control.close()
            _become_worker(connections[0], ops, tops, settings["abi"])
        os.close(connections[0])
        control.sendall(str(worker).encode())
        while not select.select([control], [], [], 0.05)[0]:
            if _overreaches(worker, scratch):
                os.kill(worker, signal.SIGKILL)
        os.kill(worker, signal.SIGKILL)
        os.waitpid(worker, 0)
        _empty_current_folder()
        control.recv(1)
