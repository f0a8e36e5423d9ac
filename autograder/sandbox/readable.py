"""Which files a student's code may read: Python, its libraries and mvalib, and no others."""

import os
import site
import sys
import sysconfig
from collections.abc import Collection, Iterator
from importlib import metadata
from pathlib import Path

import mvalib
from autograder.model.source import DESCRIPTION

_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
_SYSTEM = ("/etc/ld.so.cache", "/dev/urandom", "/sys/devices/system/cpu")
_FOLDERS_OF_PACKAGES = ("lib-dynload", "site-packages", "dist-packages")
_AUTOGRADER = Path(__file__).resolve().parents[1]
_MVALIB = Path(mvalib.__file__).resolve().parent


def import_folders() -> list[Path]:
    """The folders of `sys.path` that hold Python's library and installed packages."""
    standard = Path(sysconfig.get_path("stdlib")).resolve()
    sites = [*site.getsitepackages(), site.getusersitepackages()]
    known = {standard, *(Path(folder).resolve() for folder in sites)}
    folders = (Path(entry).resolve() for entry in sys.path if entry)
    return [path for path in folders if path in known or path.name in _FOLDERS_OF_PACKAGES]


def _named_folders(variable: str) -> list[Path]:
    """An empty or relative entry means the current folder, which holds no installed thing."""
    entries = map(Path, os.environ.get(variable, "").split(os.pathsep))
    return [entry.resolve() for entry in entries if entry.is_absolute() and os.path.isdir(entry)]


def _is_package(path: Path) -> bool:
    suffixes = (".py", ".so", ".libs", ".dist-info", ".egg-info")
    return path.suffix in suffixes or os.path.isfile(path / "__init__.py")


def _holds_answers(path: Path) -> bool:
    is_checkout = all(os.path.exists(path / name) for name in (_AUTOGRADER.name, "pyproject.toml"))
    return is_checkout or path.name == _AUTOGRADER.name or os.path.exists(path / DESCRIPTION)


def added_packages(private: Collection[Path]) -> list[Path]:
    """The packages in other folders of PYTHONPATH. Whatever else lies there stays unreadable."""
    ours = [path.resolve() for path in private]
    packages: dict[str, Path] = {}
    for folder in _named_folders("PYTHONPATH"):
        if folder in import_folders() or _holds_answers(folder):
            continue
        # What pip installed may lack `__init__.py`.
        installed = {
            file.parts[0]
            for found in metadata.distributions(path=[str(folder)])
            for file in found.files or ()
        }
        for path in folder.glob("[!.]*"):
            is_private = _holds_answers(path) or any(map(path.resolve().is_relative_to, ours))
            if (path.name in installed or _is_package(path)) and not is_private:
                packages.setdefault(path.name, path)
    return list(packages.values())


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


def readable(private: Collection[Path], added: Collection[Path] = ()) -> list[Path]:
    """The paths to grant, with the `added` packages.

    They cover nothing in the `private` folders, and no installed source.
    """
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
    compiled = (path for each in _named_folders("LD_LIBRARY_PATH") for path in each.glob("*.so*"))
    roots |= {path.resolve() for path in (*added, *filter(Path.is_file, compiled))}
    return sorted({path for root in roots for path in _around(root, hidden)})
