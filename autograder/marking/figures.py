"""The figures and results that an answer refers to, from the notebook that the grader wrote."""

import html
import json
import re
from itertools import takewhile
from pathlib import Path
from typing import Any

from autograder.model.markdown import inert_html, raster
from autograder.reports.highlighting import code_html
from mvalib.workbook.notebook.reading import text_of

Json = dict[str, Any]
_MOST_BEFORE, _MOST_AFTER = 4, 8
_LONGEST_OUTPUT = 5_000
_BARE_OBJECT = re.compile(r"<[\w.]+ (object )?at 0x\w+>")


def review_cells(path: Path) -> list[Json]:
    """The cells of a review notebook. One that is missing or damaged has none."""
    try:
        return json.loads(path.read_bytes())["cells"]
    except (OSError, ValueError, KeyError):
        return []


def _role(cell: Json) -> Json:
    return cell.get("metadata", {}).get("nbgrader", {})


def _source(cell: Json) -> str:
    return text_of(cell.get("source")) or ""


def _outputs(cell: Json) -> str:
    shown = []
    for output in cell.get("outputs", ()):
        data = output.get("data", {})
        if picture := raster(data):
            shown.append(
                f'<img alt="A figure" decoding="async" src="data:{picture[0]};base64,{picture[1]}">'
            )
        elif text := text_of(output.get("text") or data.get("text/plain")):
            if _BARE_OBJECT.fullmatch(text.strip()):
                continue
            shown.append(f'<pre class="output">{html.escape(text[:_LONGEST_OUTPUT])}</pre>')
    return "".join(shown)


def _shown(cell: Json, is_ours: bool) -> str:
    source = _source(cell)
    if cell["cell_type"] == "code":
        return code_html(source) + _outputs(cell)
    # Our grader has already made its prose inert. nbgrader's leaves the student's Markdown.
    is_inert = is_ours and source.startswith('<div class="tex2jax_ignore')
    return source if is_inert else inert_html(source)


def whole_notebook(cells: list[Json], is_ours: bool) -> list[str]:
    """Each cell as inert HTML. `is_ours` says that our grader wrote the notebook."""
    return [_shown(cell, is_ours) for cell in cells]


def _is_question(cell: Json) -> bool:
    role = _role(cell)
    return bool(role.get("task") or (role.get("grade") and role.get("solution")))


def _is_heading(cell: Json) -> bool:
    return cell["cell_type"] == "markdown" and any(f"<h{n}>" in _source(cell) for n in "12")


def around(cells: list[Json], grade_id: str, is_ours: bool, look_below: bool) -> list[str]:
    """The results of a graded cell and of the cells above it in its section, the nearest first.

    With `look_below`, the cells that follow come first, as the answer may be in one of them.
    """
    at = next((n for n, cell in enumerate(cells) if _role(cell).get("grade_id") == grade_id), None)
    if at is None:
        return []
    below = takewhile(lambda cell: not (_role(cell) or _is_heading(cell)), cells[at + 1 :])
    theirs = [cell for cell in below if look_below and "<b>Model answer</b>" not in _source(cell)]
    results: list[str] = []
    for cell in reversed(cells[:at]):
        if results and (_is_heading(cell) or _is_question(cell)):
            break
        is_test = _role(cell).get("grade") and not _is_question(cell)
        if not is_test and (outputs := _outputs(cell)):
            code = f"<details><summary>Code</summary>{code_html(_source(cell))}</details>"
            results.append(code + outputs)
        if len(results) == _MOST_BEFORE or _is_heading(cell):
            break
    own = [_outputs(cells[at])] if _is_question(cells[at]) and cells[at].get("outputs") else []
    shown = [_shown(cell, is_ours) for cell in theirs[:_MOST_AFTER]]
    return [*own, *shown, *results]
