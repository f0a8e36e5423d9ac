"""Tell that files have changed, at a cost that does not grow with their size."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

_END = 1_000_000


def fingerprint(folder: Path, paths: Iterable[Path]) -> str:
    """A digest of the names within `folder`, the sizes, and both ends of some files.

    It leaves out their times, which copying a course would change.
    """
    digest = hashlib.sha256()
    for path in paths:
        digest.update(os.fsencode(path.relative_to(folder)) + b"\0")
        if path.is_symlink() and not path.resolve().is_relative_to(folder.resolve()):
            continue
        if path.is_file() and os.access(path, os.R_OK):
            with path.open("rb") as file:
                size = path.stat().st_size
                digest.update(b"%d\0" % size + file.read(_END))
                file.seek(max(_END, size - _END))
                digest.update(file.read(_END))
    return digest.hexdigest()
