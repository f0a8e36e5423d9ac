"""Which files a student's code may read: Python, its libraries and mvalib, and no others."""

import importlib.util
import site
import sys
import sysconfig
from collections.abc import Collection, Iterator
from pathlib import Path

import mvalib
from autograder.model.source import DESCRIPTION

_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
_SYSTEM = ("/etc/ld.so.cache", "/dev/urandom", "/sys/devices/system/cpu")
_AUTOGRADER = Path(__file__).resolve().parents[1]
_MVALIB = Path(mvalib.__file__).resolve().parent


def import_folders() -> list[Path]:
    """The folders of `sys.path` that hold Python's library and installed packages."""
    standard = Path(sysconfig.get_path("stdlib")).resolve()
    numpy = importlib.util.find_spec("numpy")
    assert numpy is not None and numpy.origin is not None
    sites = [
        *site.getsitepackages(),
        site.getusersitepackages(),
        str(Path(numpy.origin).parents[1]),
    ]
    known = {standard, *(Path(folder).resolve() for folder in sites)}
    folders = (Path(entry).resolve() for entry in sys.path if entry)
    return [path for path in folders if path in known or path.name == "lib-dynload"]


def _around(path: Path, hidden: Collection[Path]) -> Iterator[Path]:
    """The fewest paths that cover `path` but for `hidden`: Landlock cannot make exceptions."""
    if path in hidden or not path.exists():
        return
    if not any(path in secret.parents for secret in hidden):
        yield path
        return
    for child in path.iterdir():
        if not child.is_symlink():  # what a link leads to is judged where it lies
            yield from _around(child, hidden)


def readable(private: Collection[Path]) -> list[Path]:
    """The paths to grant. They cover nothing in the `private` folders, and no installed source."""
    folders = import_folders()
    prefixes = (f"{prefix}/lib" for prefix in (sys.prefix, sys.base_prefix))
    libraries = {Path(folder).resolve() for folder in (*_LIBRARIES, *prefixes)}
    # Another environment's packages may include another copy of the answers.
    sites = {path.resolve() for lib in libraries for path in lib.glob("python*/*-packages")}
    installed = {path.parent for folder in folders for path in folder.glob(f"*/{DESCRIPTION}")}
    hidden = {path.resolve() for path in (*private, *installed, _AUTOGRADER)}
    hidden |= sites - set(folders)
    hidden |= {folder / _AUTOGRADER.name for folder in folders}
    hidden = set(filter(Path.exists, hidden))
    if _MVALIB.parent not in folders:  # a checkout, with its history and its tests
        hidden.add(_MVALIB.parent)
    roots = {*folders, *libraries, _MVALIB, *map(Path, _SYSTEM)}
    return sorted({path for root in roots for path in _around(root, hidden)})
