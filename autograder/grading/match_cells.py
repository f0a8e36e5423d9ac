"""Lay a student's cells over the template's: which is which, and where the written answers are."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.grading.released import Released
from autograder.model.cell_ids import check_id, terms_id
from autograder.model.results import AMONG_ANSWERS
from mvalib.workbook.notebook.reading import Cell
from mvalib.workbook.notebook.repair import compiles
from mvalib.workbook.notebook.template import defined_in

STUB = "YOUR ANSWER HERE"
_QUOTED = re.compile(r"""\s*(print\(\s*)?r?["']""")


@dataclass(frozen=True)
class CellMatch:
    """A student's cells, matched with those of the template.

    For each template cell, it has the student's `copies` of it and the cells `added` after it.
    `written` holds each written answer, and `written_in` the numbers of the cells that it was read
    from. A blank answer is None if it may be `elsewhere`, which is anywhere that holds more than
    the released cells and plain code in the exercises.
    """

    copies: dict[str, list[int]]
    added: dict[str, list[int]]
    written: dict[str, str | None]
    written_in: dict[str, list[int]]
    elsewhere: list[str]
    repairs: list[str]


def _is_prose(cell: Cell) -> bool:
    if cell.kind != "code":
        return True
    comments = all(line.lstrip()[:1] in ("", "#") for line in cell.source.split("\n"))
    quoted = _QUOTED.match(cell.source) is not None
    return comments or quoted or not (defined_in(cell.source) or compiles(cell.source))


def _count(things: Sequence[object], noun: str) -> str:
    return f"{len(things)} {noun}{'' if len(things) == 1 else 's'}"


def _written(
    question: str,
    cells: Sequence[Cell],
    given: Released,
    copies: dict[str, list[int]],
    added: dict[str, list[int]],
) -> tuple[str, list[int]]:
    """A written answer and its cells: the one meant for it, a new one, or the question itself."""
    asking = (given.template.prompt(question).id, terms_id(question))
    parts = {number: cells[number].source for number in copies[question]}
    for anchor in (*asking, question):
        parts |= {n: cells[n].source for n in added[anchor] if _is_prose(cells[n])}
    for ours in asking:
        parts |= {n: more for n in copies[ours] if (more := given.added_to(cells[n], ours))}
    texts = {number: parts[number].replace(STUB, "").strip() for number in sorted(parts)}
    return "\n\n".join(dict.fromkeys(filter(None, texts.values()))), list(texts)


def _damage(cells: Sequence[Cell], given: Released, copies: dict[str, list[int]]) -> list[str]:
    repairs, template = [], given.template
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
        if cell.id in tests
        and not all(cells[n].source.strip() and given.is_given(cells[n]) for n in at)
    ]:
        repairs.append(f"Some test cells were edited ({', '.join(edited)}): ours were used.")
    return repairs


def match_cells(cells: Sequence[Cell], given: Released, documents: Sequence[str] = ()) -> CellMatch:
    """Match the cells of a notebook begun under any version. `documents` came with it."""
    template = given.template
    copies: dict[str, list[int]] = defaultdict(list)
    added: dict[str, list[int]] = defaultdict(list)
    anchor = template.cells[0].id
    for number, cell in enumerate(cells):
        if {cell.id, cell.grade_id} & (given.questions - set(template.questions)):
            anchor = template.cells[0].id  # it answers a question that is no longer asked
            added[anchor].append(number)
        elif known := given.identify(cell):
            copies[anchor := known].append(number)
        elif not given.is_given(cell) or cell.source.strip() in ("", STUB):
            added[anchor].append(number)
    for question in template.questions:
        # Without ids, an answered cell is known by its place alone.
        if not copies[question] and added[terms_id(question)]:
            copies[question].append(added[terms_id(question)].pop(0))

    repairs = _damage(cells, given, copies)
    written, written_in = {}, {}
    for number, question in enumerate(template.questions, 1):
        written[question], written_in[question] = _written(question, cells, given, copies, added)
        if written[question] and written_in[question] != copies[question]:
            repairs.append(
                f"The answer to question {number} was also read from the cells beside it."
            )
    elsewhere = []
    if not all(written.values()):
        placed = {n for key, numbers in written_in.items() for n in numbers if written[key]}
        code = {number for exercise in template.exercises for number in copies[exercise.key]}
        own = {n for n, cell in enumerate(cells) if not given.is_given(cell)}
        elsewhere = [*documents, *(f"cell {number + 1}" for number in sorted(own - placed - code))]
        if not elsewhere and (placed or not all(given.is_only_code(cells[n]) for n in own)):
            elsewhere = [AMONG_ANSWERS]
    found = {
        key: text or (None if elsewhere or not copies[key] else "") for key, text in written.items()
    }
    return CellMatch(copies, added, found, written_in, elsewhere, repairs)
