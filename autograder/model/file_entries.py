"""The files of a zip or a folder. No name is ever used as a path until it is made safe."""

import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from mvalib.errors import UserError

DAMAGED = (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError, OSError)
DEEPEST_ZIP, _DEEPEST_FOLDER = 3, 15
_UTF8, _ENCRYPTED = 0x800, 0x1
_CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "node_modules"}
_LITTER = {"thumbs.db", "desktop.ini"}
# A dot hides a tool's files, but also begins a sender's name, ". Ravi_12_", or ".lab1.ipynb".
_NAMED_FOLDER = re.compile(r"\.+(?![._~#])(?=\s|.*_\d+_)\s*")
_NAMED_FILE = re.compile(r"\.+(?![._~#])(?=.+\.(?!sw.$)\w+$|ipynb$)\s*")


@dataclass(frozen=True)
class FileEntry:
    """One file of a zip or a folder, not yet read.

    If there is a `fault`, it must not be opened or read.
    """

    parts: tuple[str, ...]
    size: int
    open: Callable[[], IO[bytes]]
    fault: str = ""

    def read(self) -> bytes:
        """Its content, of `size` bytes at the most, so that a false size cannot unpack to more."""
        with self.open() as file:
            return file.read(self.size)

    @property
    def name(self) -> str:
        """Its path, with forward slashes."""
        return "/".join(self.parts)

    @property
    def is_zip(self) -> bool:
        """Whether its name is that of a zip, and it can be read."""
        return not self.fault and self.parts[-1].lower().endswith(".zip")


def _is_clutter(name: str) -> bool:
    """Whether a file or folder is one that an editor or a system left behind."""
    return any(part.startswith(".") or part in _CLUTTER for part in name.split("/"))


def _revealed(part: str, is_file: bool) -> str:
    """A name without its first dots, if a person rather than a tool put them there."""
    found = _NAMED_FOLDER.match(part) or is_file and _NAMED_FILE.match(part)
    return found and part[found.end() :] or part


def walk(folder: Path, revealing: bool = False) -> Iterator[Path]:
    """Every file, link and folder below a folder, without clutter. No link is followed.

    With `revealing`, a name that a person began with a dot is no clutter.
    """

    def kept(names: list[str], are_files: bool) -> list[str]:
        return sorted(
            n for n in names if not _is_clutter(_revealed(n, are_files) if revealing else n)
        )

    def refuse(error: OSError) -> None:
        raise error

    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = kept(folders, are_files=False)
        yield from (Path(parent, name) for name in kept(files, are_files=True) + folders)


def files_below(folder: Path) -> list[Path]:
    """The files of `walk`, or none if there is no such folder."""
    return sorted(filter(Path.is_file, walk(folder))) if folder.is_dir() else []


def safe_part(part: str) -> str:
    """A name that Linux, macOS and Windows all take, with its ending kept."""
    part = re.sub(r'[<>:"|?*\\/]', "_", "".join(c if c.isprintable() else "_" for c in part))
    return part.encode()[-150:].decode(errors="ignore").rstrip(". ") or "_"


def _entry(
    name: str, size: int, opener: Callable[[], IO[bytes]], fault: str
) -> Iterator[FileEntry]:
    name = unicodedata.normalize("NFC", name).replace("\\", "/")
    parts = tuple(part for part in name.split("/") if part not in ("", "."))
    parts = tuple(_revealed(part, at == len(parts)) for at, part in enumerate(parts, 1))
    if ".." in parts or re.match("/|[A-Za-z]:/", name):
        yield FileEntry(parts or ("_",), size, opener, "its path leads out of the folder")
    elif parts and not _is_clutter("/".join(parts)) and parts[-1].lower() not in _LITTER:
        if len(parts) > _DEEPEST_FOLDER:
            fault = f"it lies {_DEEPEST_FOLDER} or more folders deep"
        yield FileEntry(parts, size, opener, fault)


def _name(info: zipfile.ZipInfo) -> str:
    """macOS and Ruby write names in UTF-8 without saying so. Windows does use the old code page."""
    try:
        return info.filename if info.flag_bits & _UTF8 else info.filename.encode("cp437").decode()
    except UnicodeError:
        return info.filename


def zip_entries(source: Path | bytes | IO[bytes]) -> list[FileEntry]:
    """The files of a zip.

    Raises one of `DAMAGED`. The zip stays open for as long as its entries are held.
    """
    archive = zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    entries: list[FileEntry] = []
    for info in archive.infolist():
        fault = ""
        if info.flag_bits & _ENCRYPTED:
            fault = "it has a password"
        elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            fault = "it is compressed in an unusual way"  # which zipfile unpacks without a bound
        if not info.filename.endswith(("/", "\\")):
            entries += _entry(_name(info), info.file_size, partial(archive.open, info), fault)
    return entries


def _opened(path: Path) -> IO[bytes]:
    return path.open("rb")


def _folder_entries(folder: Path) -> Iterator[FileEntry]:
    for path in walk(folder, revealing=True):
        if path.is_symlink() or not path.is_dir():
            fault = "" if path.is_file() and not path.is_symlink() else "it is not a plain file"
            name = path.relative_to(folder).as_posix()
            yield from _entry(name, path.lstat().st_size, partial(_opened, path), fault)


def entries_of(source: Path) -> list[FileEntry]:
    """The files of a download, which is a zip or a folder."""
    if source.is_dir():
        return list(_folder_entries(source))
    try:
        return zip_entries(source)
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise UserError(
            f"{source} is not a whole zip: download it again, or unpack it and name the folder."
        ) from None


class Allowance:
    """How many bytes may still be unpacked."""

    def __init__(self, gigabytes: float) -> None:
        self._gigabytes, self._left = gigabytes, gigabytes * 1e9

    def spend(self, entries: list[FileEntry]) -> None:
        """Count these files, and refuse them if they go over the limit."""
        self._left -= sum(entry.size for entry in entries if not entry.fault)
        if self._left < 0:
            raise UserError(
                f"It unpacks to over {self._gigabytes:g} GB, so nothing was collected. "
                "If that is as it should be, raise --limit."
            )
