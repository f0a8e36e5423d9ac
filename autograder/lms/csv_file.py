"""Read the cells of a CSV file, as people and spreadsheets save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from bs4 import UnicodeDammit

from mvalib.errors import UserError

LARGEST_SHEET = 100_000_000
DELIMITERS = ",;\t|"
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
_SPACES = re.compile(r"[^\S\n]+")
# Spreadsheets keep zeros with ="007" or '007, and pandas writes 12 as 12.0.
_WRAPPED = re.compile(r"""="(.*)"|'(\d+|[=+@-].*)|(\d+)\.0""")

Line = tuple[int, list[str]]


def read_text(path: Path) -> str:
    """The text of a CSV file."""
    with path.open("rb") as file:
        content = file.read(LARGEST_SHEET + 1)
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise UserError(f"{path} is a workbook, a PDF or a zip: save the sheet as CSV.")
    if len(content) > LARGEST_SHEET:
        raise UserError(
            f"{path} is over {LARGEST_SHEET // 10**6} MB: keep only the columns that are needed."
        )
    return UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""


def value_of(cell: str) -> str:
    """A cell's value, without stray spaces and what a program wrapped it in."""
    cell = _SPACES.sub(" ", _CONTROLS.sub("", unicodedata.normalize("NFC", cell))).strip()
    return "".join(found.groups("")) if (found := _WRAPPED.fullmatch(cell)) else cell


def lines_of(text: str, delimiter: str) -> Iterator[Line]:
    """The rows that are not empty, each with the number of its first line."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # Moodle's online text is a cell
    reader = csv.reader(io.StringIO(text, None), delimiter=delimiter, skipinitialspace=True)
    first = 1
    for cells in reader:
        if any(map(value_of, filter(None, cells))):
            yield first, cells
        first = reader.line_num + 1
