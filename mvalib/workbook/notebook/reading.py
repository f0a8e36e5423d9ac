"""Read the cells of a saved notebook, forgiving whatever does not put its content in doubt."""

import codecs
import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mvalib.errors import UserError

LARGEST_FILE = 100_000_000
MOST_CELLS = 5_000
MOST_TEXT = 1_000_000
DEEPEST_NESTING = 100

_TOO_DEEP = f"is nested more than {DEEPEST_NESTING} levels deep"
_OTHER_FORMATS = {
    b"%PDF": "is a PDF",
    b"PK\x03\x04": "is a zip archive",
    b"<": "is a web page",
    b"{\\rtf": "is rich text",
    b"\x00\x05\x16\x07": "is a Mac's note on another file",
    b"version https://git-lfs": "is a pointer of Git LFS",
}


class Unreadable(UserError):
    """A file cannot be read as a notebook."""


@dataclass(frozen=True)
class Cell:
    """One cell of a saved notebook.

    `outputs` and `attachments` are as the file has them: check their form before use.
    """

    kind: str
    source: str
    id: str = ""
    grade_id: str = ""
    outputs: Any = field(default=None, compare=False)
    attachments: Any = field(default=None, compare=False)


@dataclass(frozen=True)
class SavedNotebook:
    """The cells of a notebook's file, and the name of the kernel that it asks for, if any."""

    cells: list[Cell]
    kernel: str


def text_of(value: Any) -> str | None:
    """A notebook's text, which is a string or a list of lines. None if it is neither."""
    if isinstance(value, list) and all(isinstance(line, str) for line in value):
        value = "".join(value)
    if not isinstance(value, str):
        return None
    if not value.isascii():  # JSON can hold half of a surrogate pair, which cannot be written out
        value = value.encode(errors="replace").decode()
    return value.replace("\r\n", "\n").replace("\r", "\n") if "\r" in value else value


def _field(value: Any, *keys: str) -> str:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, str) else ""


def _too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(DEEPEST_NESTING):
        parts = (item.values() if isinstance(item, dict) else item for item in level)
        level = [inner for part in parts for inner in part if isinstance(inner, dict | list)]
        if not level:
            return False
    return True


def _refuse(name: str, cause: str) -> Unreadable:
    return Unreadable(f"{name} {cause}: open the notebook in JupyterLab and save it again.")


def require_size(name: str, size: int) -> None:
    """Refuse a file that is too large to be read as a notebook."""
    if size > LARGEST_FILE:
        limit = LARGEST_FILE // 10**6
        raise Unreadable(f"{name} is larger than {limit} MB: clear its outputs and save it again.")


def _json(data: bytes, name: str) -> Any:
    start = data[:200].removeprefix(codecs.BOM_UTF8).lstrip()
    for mark, cause in _OTHER_FORMATS.items():
        if start.startswith(mark) and not start.startswith(b"<<<<<<< "):
            raise Unreadable(f"{name} {cause}, not a notebook: hand in the .ipynb file itself.")
    try:
        return json.loads(data, strict=False)
    except RecursionError:
        raise _refuse(name, _TOO_DEEP) from None
    except json.JSONDecodeError as error:
        if re.search(rb"^<{7} ", data, re.M):
            raise Unreadable(
                f"{name} holds git's conflict markers: resolve the merge, "
                f"as `git checkout --ours {name}` does, and save it again."
            ) from None
        if start and not error.doc.lstrip().startswith("{"):
            raise Unreadable(
                f"{name} is a script or other text, not a notebook: hand in the file that "
                "JupyterLab saves."
            ) from None
        cause = f"is cut short or damaged at line {error.lineno}" if start else "is empty"
        raise Unreadable(f"{name} {cause}: get another copy from where it was saved.") from None
    except ValueError:
        raise _refuse(name, "is not UTF-8 text that holds a notebook") from None


def parse_notebook(data: bytes, name: str) -> SavedNotebook:
    """The notebook in these bytes. Raises Unreadable, which gives its `name`."""
    require_size(name, len(data))
    notebook = _json(data, name)
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
        raise _refuse(name, "has no list of cells")
    if len(notebook["cells"]) > MOST_CELLS:
        raise Unreadable(f"{name} has more than {MOST_CELLS:,} cells: remove some.")
    if _too_deep(notebook):
        raise _refuse(name, _TOO_DEEP)

    cells = []
    for number, raw in enumerate(notebook["cells"], 1):
        kind = _field(raw, "cell_type").lower()
        source = text_of(raw.get("source")) if isinstance(raw, dict) else None
        if source is None or kind not in ("code", "markdown", "raw"):
            raise _refuse(name, f"is damaged in cell {number}")
        cell_id = _field(raw, "id") or _field(raw, "metadata", "id")  # Colab's place for it
        grade_id = _field(raw, "metadata", "nbgrader", "grade_id")
        saved = (raw.get("outputs"), raw.get("attachments"))
        cells.append(Cell(kind, source, cell_id, grade_id, *saved))
    if sum(len(cell.source) for cell in cells if cell.kind == "code") > MOST_TEXT:
        raise Unreadable(f"{name} has more than {MOST_TEXT:,} characters of code: remove some.")
    return SavedNotebook(cells, _field(notebook, "metadata", "kernelspec", "name"))


def parse(data: bytes, name: str) -> list[Cell]:
    """The cells in the bytes of a notebook. Raises Unreadable, which gives its `name`."""
    return parse_notebook(data, name).cells


def read(path: Path) -> list[Cell]:
    """The cells of a notebook file. Raises Unreadable."""
    require_size(path.name, path.stat().st_size)
    return parse(path.read_bytes(), path.name)
