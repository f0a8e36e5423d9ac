"""A temporary copy of what a handout gives students, for their code to read in grading."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Mapping
from functools import partial
from multiprocessing.util import Finalize
from pathlib import Path

from mvalib.workbook import bundle
from mvalib.workbook.files import write_whole


class PublicFiles:
    """The folders `bundle` and `library`, filled with these files until the process ends."""

    def __init__(self, bundled: Mapping[str, bytes], library: Mapping[str, bytes]) -> None:
        self.root = Path(tempfile.mkdtemp(prefix="mva-"))
        self.bundle, self.library = self.root / "bundle", self.root / "library"
        remove = partial(shutil.rmtree, self.root, ignore_errors=True)
        Finalize(None, remove, exitpriority=0)  # unlike atexit, this runs in a pool's process
        for folder, files in ((self.bundle, bundled), (self.library, library)):
            folder.mkdir()
            for name, content in files.items():
                write_whole(folder / name, content)

    def linking(self, packages: Iterable[Path]) -> Path:
        """A new folder of links to these packages, so that their own need not be listed."""
        folder = Path(tempfile.mkdtemp(dir=self.root))
        for package in packages:
            (folder / package.name).symlink_to(package)
        return folder

    def use(self) -> None:
        """Make this process find them as if the handout were installed."""
        os.environ[bundle.VARIABLE] = str(self.bundle)
        sys.path.append(str(self.library))

    def close(self) -> None:
        """Remove them now."""
        shutil.rmtree(self.root, ignore_errors=True)
