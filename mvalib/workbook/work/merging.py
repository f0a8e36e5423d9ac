"""Put a new version's cells into a begun notebook, and keep all that the student wrote."""

import json
import re
import uuid
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from mvalib.workbook.catalogue import AssignmentInfo
from mvalib.workbook.notebook.reading import Cell, parse
from mvalib.workbook.notebook.template import Template, template_of
from mvalib.workbook.work.versions import DOCSTRING, text_digest

Json = dict[str, Any]


@dataclass(frozen=True)
class _Slot:
    """A cell as it is saved. Cells of two versions that stand for each other have the same `key`.

    `is_ours` says that it holds the course's text, of some version, and nothing of the student's.
    """

    saved: Json
    key: str
    is_ours: bool


def _answer_keys(template: Template) -> set[str]:
    return {*(exercise.key for exercise in template.exercises), *template.questions}


def _with_present_docstrings(source: str, blank: str, earlier: Collection[str]) -> str:
    """An answer cell with the present docstrings, except for those that the student has edited."""
    present = {found["name"]: found["text"] for found in DOCSTRING.finditer(blank)}

    def renewed(found: re.Match[str]) -> str:
        if text_digest(found["text"]) not in earlier:
            return found[0]
        return found[0].removesuffix(found["text"]) + present.get(found["name"], found["text"])

    return DOCSTRING.sub(renewed, source)


def _slots(cells: list[Cell], saved: list[Json], template: Template) -> Iterator[_Slot]:
    answers = _answer_keys(template)
    ours = Counter(text_digest(cell.source) for cell in template.cells)
    ours |= Counter(template.assignment.earlier_cells)
    for cell, raw in zip(cells, saved, strict=True):
        digest, known = text_digest(cell.source), template.identify(cell)
        is_ours = ours[digest] > 0 and not cell.attachments
        ours[digest] -= is_ours  # a further copy is one that the student made
        if known and known in answers:
            blank = template.cells[template.index[known]].source
            source = _with_present_docstrings(cell.source, blank, template.assignment.earlier_cells)
            raw = raw if source == cell.source else raw | {"source": source.splitlines(True)}
        yield _Slot(raw, str(known) if known in answers else digest, is_ours)


def _with_outputs(new: Json, old: Json) -> Json:
    return new | {
        name: old[name] for name in ("outputs", "execution_count") if name in new and name in old
    }


def _merged(old: list[_Slot], new: list[_Slot], answers: set[str]) -> Iterator[tuple[Json, bool]]:
    """Each cell of the result, and whether it is the course's or an answer in its own place."""
    answered = {slot.key for slot in old if not slot.is_ours} & answers
    matcher = SequenceMatcher(None, [s.key for s in old], [s.key for s in new], autojunk=False)
    for kind, start, end, first, last in matcher.get_opcodes():
        if kind != "equal":
            yield from ((s.saved, True) for s in new[first:last] if s.key not in answered)
            yield from ((s.saved, s.key in answers) for s in old[start:end] if not s.is_ours)
            continue
        for theirs, fresh in zip(old[start:end], new[first:last], strict=True):
            if not theirs.is_ours:
                yield theirs.saved, True
            elif theirs.key not in answered:
                yield _with_outputs(fresh.saved, theirs.saved), True


def updated_notebook(content: bytes, name: str, assignment: AssignmentInfo) -> bytes:
    """The notebook with the assignment's present cells. Raises UserError if either is unreadable.

    Answers, added cells and attachments stay, in their order. A cell of the course that the student
    edited stays too, below the present one. An answer gets the present docstring.
    """
    template, cells = template_of(assignment), parse(content, name)
    notebook, blank = json.loads(content, strict=False), json.loads(assignment.notebook)
    old = list(_slots(cells, notebook["cells"], template))
    new = list(_slots(template.cells, blank["cells"], template))
    merged = list(_merged(old, new, _answer_keys(template)))
    taken = {str(cell.get("id")) for cell, in_place in merged if in_place}
    seen: set[str] = set()
    result = []
    for cell, in_place in merged:
        cell_id = cell.get("id")
        if not isinstance(cell_id, str) or cell_id in seen or (cell_id in taken and not in_place):
            cell = cell | {"id": uuid.uuid4().hex[:8]}
            if not in_place:  # it is the student's own now, and no longer locked
                cell["metadata"] = {}
        seen.add(cell["id"])
        result.append(cell)
    notebook |= {"cells": result, "nbformat": 4, "nbformat_minor": blank["nbformat_minor"]}
    # Half of a surrogate pair, which JSON can hold, is written as the escape that it came from.
    updated = f"{json.dumps(notebook, indent=1, ensure_ascii=False)}\n".encode(
        errors="backslashreplace"
    )
    parse(updated, f"{name}, once updated,")  # it may have grown past a limit
    return updated
