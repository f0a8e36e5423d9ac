"""Fill the folder that a notebook runs in with the instructor's files and the student's own."""

import shutil
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

# The folder of a plan's bundle that holds the supplementary files.
SUPPLEMENTARY = "supplementary"
_MOST_FILES = 300
_MOST_BYTES = 16_000_000
_MOST_OF_THEIRS = 48_000_000


def _copy_or_link(supplementary: Path, folder: Path) -> None:
    """Small files are copied, so that code may change them. The rest is linked, and read-only."""
    files_left, bytes_left = _MOST_FILES, _MOST_BYTES
    for entry in sorted(supplementary.glob("*"), key=Path.is_dir):
        sizes = [path.stat().st_size for path in (entry, *entry.rglob("*"))]
        if len(sizes) > files_left or sum(sizes) > bytes_left:
            (folder / entry.name).symlink_to(entry)
            continue
        files_left, bytes_left = files_left - len(sizes), bytes_left - sum(sizes)
        (shutil.copytree if entry.is_dir() else shutil.copyfile)(entry, folder / entry.name)


def beside(files: Mapping[str, bytes], notebook: str) -> dict[str, bytes]:
    """The other files in a notebook's folder and below it, by the names that its code would use."""
    folder = PurePosixPath(notebook).parent
    return {
        path.relative_to(folder).as_posix(): content
        for name, content in files.items()
        if (path := PurePosixPath(name)).is_relative_to(folder) and name != notebook
    }


def fill(
    folder: Path, bundle: Path, theirs: Mapping[str, bytes], editable: Collection[str] = ()
) -> None:
    """Write the files. The instructor's copy wins, unless its name is among the `editable`."""
    if (bundle / SUPPLEMENTARY).exists():
        _copy_or_link(bundle / SUPPLEMENTARY, folder)
    bytes_left = _MOST_OF_THEIRS
    for name in sorted(theirs, key=lambda name: len(theirs[name]))[:_MOST_FILES]:
        path, parts = folder / name, PurePosixPath(name).parts
        # A name from a zip may lead anywhere, and so may a link.
        if not (0 < len(parts) < 10 and path.resolve().is_relative_to(folder.resolve())):
            continue
        bytes_left -= len(theirs[name])
        with suppress(OSError):  # a name that is too long, or that a folder has
            if bytes_left >= 0 and (name in editable or not path.exists()):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(theirs[name])
