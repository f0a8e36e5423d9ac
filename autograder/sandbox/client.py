"""Start a fork server, and get isolated workers from it, one at a time."""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from multiprocessing.util import Finalize
from pathlib import Path

from autograder.sandbox.public_files import PublicFiles
from autograder.sandbox.readable import added_packages, import_folders, readable
from autograder.sandbox.support import NoIsolation, landlock_abi
from mvalib.workbook import bundle
from mvalib.workbook.execution.channel import Channel, Stopped

_KEPT = ("OPENBLAS_", "MKL_", "BLIS_", "LD_LIBRARY_PATH", "NPY_DISABLE_CPU_FEATURES")
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "LOKY_MAX_CPU_COUNT")
_SLOW_TO_IMPORT = [
    *(f"scipy.{name}" for name in ("fft", "interpolate", "ndimage", "optimize", "signal")),
    *(f"scipy.{name}" for name in ("cluster", "spatial", "stats")),
    *(f"sklearn.{name}" for name in ("cluster", "ensemble", "linear_model", "metrics", "svm")),
    *(f"skimage.{name}" for name in ("color", "feature", "filters", "measure", "transform")),
    "matplotlib.pyplot",
]
_START = (
    "import sys; sys.path[:] = sys.argv[2:]; from autograder.sandbox.server import main; main()"
)


def _environment(scratch: Path) -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if name.startswith(_KEPT)}
    folders = dict.fromkeys(("HOME", "TMPDIR", "MPLCONFIGDIR"), str(scratch))
    fixed = {"MPLBACKEND": "agg", "JOBLIB_MULTIPROCESSING": "0", "PYTHONHASHSEED": "0"}
    fixed["MALLOC_ARENA_MAX"] = "2"  # or each thread takes 64 MB of the address space
    # Binding every symbol once, in the server, spares each worker from doing it.
    return kept | folders | fixed | dict.fromkeys((*_ONE_THREAD, "PYTHONUTF8", "LD_BIND_NOW"), "1")


def _queued(pid: str) -> float:
    """The seconds that a process has spent waiting for a processor, where Linux counts them."""
    try:
        return int(Path("/proc", pid, "schedstat").read_text().split()[1]) / 1e9
    except OSError:
        return 0.0


class Sandbox:
    """A fork server that gives isolated workers. It ends when this process does, however that is.

    Workers can read the `public` files, and nothing in the `private` folders. `with_shell` has an
    IPython shell ready in each. Raises NoIsolation.
    """

    def __init__(
        self,
        private: Sequence[Path],
        preload: Sequence[str],
        public: PublicFiles,
        with_shell: bool = False,
    ) -> None:
        abi = landlock_abi()
        self._scratch = tempfile.TemporaryDirectory(prefix="mva-", ignore_cleanup_errors=True)
        scratch = Path(self._scratch.name)
        self._not_loaded = set(_SLOW_TO_IMPORT)
        self._control, theirs = socket.socketpair()
        added = added_packages(private)
        folders = [public.linking(added), *import_folders(), public.library]
        path = map(str, [*folders, Path(__file__).parents[2]])
        with theirs:
            self._server = subprocess.Popen(
                [sys.executable, "-S", "-P", "-c", _START, str(theirs.fileno()), *path],
                stdin=subprocess.PIPE,
                cwd=scratch,
                env=_environment(scratch) | {bundle.VARIABLE: str(public.bundle)},
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        Finalize(None, self.close, exitpriority=0)  # unlike atexit, this runs in a pool's worker
        assert self._server.stdin is not None
        with self._server.stdin as settings:
            given = {
                "readable": [*readable(private, added), public.root],
                "preload": preload,
                "shell": with_shell,
                "abi": abi,
            }
            settings.write(json.dumps(given, default=str).encode())
        if (reply := self._control.recv(1000)) != b"ready":
            self.close()
            raise NoIsolation(reply.decode() or "the fork server did not start")
        self._require_a_worker()

    def _require_a_worker(self) -> None:
        """A worker that dies before it runs anything must not count against a student."""
        with self.launch() as channel:
            try:
                channel.allow(60)
                channel.send(("call", ([], [])))
                channel.receive(100)
            except Stopped:
                raise NoIsolation("no confined process could be started") from None

    def expect(self, code: str) -> None:
        """Import once, for all later workers, each slow library that this code seems to use.

        Not before it is needed, since every library in the server makes every fork dearer.
        """
        words = set(re.findall(r"\w+", code))
        for module in sorted(self._not_loaded):
            if words.issuperset(module.split(".")):
                self._not_loaded.remove(module)
                self._control.sendall(module.encode())
                self._control.recv(1)

    @contextmanager
    def launch(self, set_up: Callable[[Path], object] = str) -> Iterator[Channel]:
        """The channel to a new worker, after `set_up` has been given its empty folder."""
        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                socket.send_fds(self._control, [b"+"], [theirs.fileno()])
            try:
                # Once the server has answered, the last worker is dead and its files are gone.
                pid = self._control.recv(20).decode()
                set_up(Path(self._scratch.name))
                yield Channel(ours, partial(_queued, pid))
            finally:
                # If the server has gone this raises, and nothing is recorded against the student.
                self._control.sendall(b"-")

    def close(self) -> None:
        """End the server, and remove its folder."""
        self._control.close()
        self._server.kill()
        self._server.wait()
        self._scratch.cleanup()
