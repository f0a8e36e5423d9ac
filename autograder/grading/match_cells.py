"""Lay a student's cells over the template's: which is which, and where the written answers are."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.model.cell_ids import check_id, terms_id
from mvalib.workbook.notebook.reading import Cell
from mvalib.workbook.notebook.repair import compiles
from mvalib.workbook.notebook.template import Template, defined_in

STUB = "YOUR ANSWER HERE"
_QUOTED = re.compile(r"""\s*(print\(\s*)?r?["']""")


@dataclass(frozen=True)
class CellMatch:
    """A student's cells, matched with those of the template.

    For each template cell, it has the student's `copies` of it and the cells `added` after it.
    `written` holds each written answer, or None where it cannot be found, and `written_in` the
    numbers of the cells that it was read from.
    """

    copies: dict[str, list[int]]
    added: dict[str, list[int]]
    written: dict[str, str | None]
    written_in: dict[str, list[int]]
    repairs: list[str]


def _is_prose(cell: Cell) -> bool:
    if cell.kind != "code":
        return True
    comments = all(line.lstrip()[:1] in ("", "#") for line in cell.source.split("\n"))
    quoted = _QUOTED.match(cell.source) is not None
    return comments or quoted or not (defined_in(cell.source) or compiles(cell.source))


def _may_be_an_answer(cell: Cell, ours: Cell | None) -> bool:
    """Whether a cell that the student added, or made from one of `ours`, has text of their own."""
    if ours is None:
        # Code that does not compile is no sign of an answer. Comments and strings alone are.
        prose = cell.kind != "code" or (_is_prose(cell) and compiles(cell.source))
        return prose and bool(cell.source.strip())
    # By words, since editors change spaces and line ends.
    return ours.kind != "code" and not set(cell.source.split()) <= set(ours.source.split())


def _count(things: Sequence[object], noun: str) -> str:
    return f"{len(things)} {noun}{'' if len(things) == 1 else 's'}"


def _written(
    question: str,
    cells: Sequence[Cell],
    template: Template,
    copies: dict[str, list[int]],
    added: dict[str, list[int]],
) -> tuple[str | None, list[int]]:
    """A written answer and its cells: the one meant for it, a new one, or the question itself."""
    prompt, terms = template.prompt(question), template.cells[template.index[terms_id(question)]]
    parts = {number: cells[number].source for number in copies[question]}
    for anchor in (prompt.id, terms.id, question):
        parts |= {n: cells[n].source for n in added[anchor] if _is_prose(cells[n])}
    edited = [
        (number, ours.source)
        for ours in (prompt, terms)
        for number in copies[ours.id]
        if cells[number].source.strip() != ours.source
    ]
    parts |= {n: cells[n].source.replace(ours, "") for n, ours in edited if ours in cells[n].source}
    texts = {number: parts[number].replace(STUB, "").strip() for number in sorted(parts)}
    text = "\n\n".join(dict.fromkeys(filter(None, texts.values())))
    return text or ("" if copies[question] and not edited else None), list(texts)


def _damage(cells: Sequence[Cell], template: Template, copies: dict[str, list[int]]) -> list[str]:
    repairs = []
    graded = [cell for cell in template.cells if cell.grade_id]
    found = [(cell, copies[cell.id]) for cell in graded if copies[cell.id]]
    if stripped := [cell for cell, at in found if all(not cells[n].grade_id for n in at)]:
        repairs.append(f"{_count(stripped, 'cell')} lost their metadata, and were found again.")
    if doubled := [cell.id for cell, at in found if len(at) > 1]:
        repairs.append(f"Some cells occur twice ({', '.join(doubled)}): the later code counts.")
    if lost := [cell.id for cell in graded if not copies[cell.id]]:
        repairs.append(f"Some cells were deleted ({', '.join(lost)}): the rest was graded.")
    order = [at[0] for _, at in found]
    if order != sorted(order):
        repairs.append("Some cells were moved: they were read in their new order.")
    if retyped := [c.id for c, at in found if all(cells[n].kind != c.kind for n in at)]:
        repairs.append(
            f"Some cells changed type ({', '.join(retyped)}), and were read all the same."
        )
    tests = {check_id(exercise.key) for exercise in template.exercises}
    if edited := [
        cell.id
        for cell, at in found
        if cell.id in tests and any(cells[n].source.strip() != cell.source for n in at)
    ]:
        repairs.append(f"Some test cells were edited ({', '.join(edited)}): ours were used.")
    return repairs


def match_cells(cells: Sequence[Cell], template: Template, documents: bool = False) -> CellMatch:
    """Match the cells. `documents` says that other files may hold written answers."""
    copies: dict[str, list[int]] = defaultdict(list)
    added: dict[str, list[int]] = defaultdict(list)
    anchor = template.cells[0].id
    for number, cell in enumerate(cells):
        if known := template.identify(cell):
            anchor = known
        (copies if known else added)[anchor].append(number)
    for question in template.questions:
        # Without ids, an answered cell is known by its place alone.
        if not copies[question] and added[terms_id(question)]:
            copies[question].append(added[terms_id(question)].pop(0))

    repairs = _damage(cells, template, copies)
    written, written_in = {}, {}
    for number, question in enumerate(template.questions, 1):
        written[question], written_in[question] = _written(question, cells, template, copies, added)
        if written[question] and written_in[question] != copies[question]:
            repairs.append(
                f"The answer to question {number} was also read from the cells beside it."
            )
    placed = {number for numbers in written_in.values() for number in numbers}
    # A blank may mean that the answer is in a cell that we cannot place: then a person must look.
    origins = {n: template.cells[template.index[key]] for key, at in copies.items() for n in at}
    if documents or any(
        _may_be_an_answer(cell, origins.get(n)) for n, cell in enumerate(cells) if n not in placed
    ):
        written = {question: text or None for question, text in written.items()}
    return CellMatch(copies, added, written, written_in, repairs)
