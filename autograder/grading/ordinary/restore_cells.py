"""Lay a student's cells over the instructor's, and put the tests and the locked cells back."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import takewhile

from autograder.model.ordinary import TemplateCell, TemplateNotebook
from mvalib.workbook.notebook.reading import Cell

_LEAST_SIMILARITY = 0.5
_COMPARED_WORDS = 300


@dataclass(frozen=True)
class RestoredCell:
    """A cell as it is run and shown. `template` is the instructor's cell that it stands for."""

    cell: Cell
    template: TemplateCell | None = None


@dataclass(frozen=True)
class RestoredNotebook:
    """A student's notebook in which each cell with a grade id occurs once.

    `answers` holds the text of each answer and task cell by key: empty if it is blank, and None if
    a person must look for it.
    """

    cells: list[RestoredCell]
    answers: dict[str, str | None]
    repairs: list[str]


def identify(cells: Sequence[Cell], template: TemplateNotebook) -> list[int | None]:
    """For each cell, the place of the instructor's with the same grade id, cell id or text."""
    places = list(enumerate(template.cells))
    by_grade_id = {cell.nbgrader["grade_id"]: at for at, cell in places if cell.key}
    by_id = {cell.id: at for at, cell in places if cell.id}
    texts = [(tuple(cell.released[0].split()), at) for at, cell in places]
    repeats = Counter(text for text, _ in texts)
    by_text = {text: at for text, at in texts if text and repeats[text] == 1}
    found = [by_grade_id.get(cell.grade_id, by_id.get(cell.id)) for cell in cells]
    labelled = set(found)
    for number, cell in enumerate(cells):
        if (
            found[number] is None
            and (at := by_text.get(tuple(cell.source.split()))) not in labelled
        ):
            found[number] = at
    return found


def _similarity(cell: Cell, ours: TemplateCell) -> float:
    theirs, given = (text.split()[:_COMPARED_WORDS] for text in (cell.source, ours.released[0]))
    return SequenceMatcher(None, theirs, given, autojunk=False).ratio()


def _place_the_rest(
    cells: Sequence[Cell], template: TemplateNotebook, found: list[int | None]
) -> None:
    """Find the cells that lost their ids and were edited, between their known neighbours."""
    for at, ours in enumerate(template.cells):
        if at in found:
            continue
        known = [(n, place) for n, place in enumerate(found) if place is not None]
        start = max((n + 1 for n, place in known if place < at), default=0)
        stop = min((n for n, place in known if place > at and n >= start), default=len(cells))
        free = [n for n in range(start, stop) if found[n] is None and cells[n].kind == ours.kind]
        if ours.is_answer:  # an answer need not resemble its stub
            free = [n for n in free if cells[n].source.strip()][:1]
        elif ours.is_locked:
            # In doubt it stays the student's own cell: replacing it could delete an answer.
            lines = set(ours.released[0].splitlines())
            free = [n for n in free if set(cells[n].source.splitlines()) <= lines | {""}]
        if not ours.is_answer:
            free = [n for n in free if _similarity(cells[n], ours) >= _LEAST_SIMILARITY]
        if free:
            found[free[0]] = at


def _repairs(
    cells: Sequence[Cell], template: TemplateNotebook, copies: dict[int, list[int]]
) -> list[str]:
    damage: dict[str, list[str]] = defaultdict(list)
    for at, ours in enumerate(template.cells):
        theirs = [cells[number] for number in copies[at]]
        kinds = {
            "were deleted or rewritten ({}): tests and locked cells were put back": not theirs,
            "lost their metadata ({}), and were found again": theirs
            and not any(cell.grade_id for cell in theirs),
            "occur twice ({}): the later code counts": len(theirs) > 1,
            "changed type ({}), and were read all the same": theirs
            and all(cell.kind != ours.kind for cell in theirs),
            "differ from the instructor's ({}), which were used": ours.is_locked
            and theirs
            and not any(ours.is_unchanged(cell.source) for cell in theirs),
        }
        for sentence in filter(kinds.get, kinds if ours.key else ()):
            damage[sentence].append(ours.nbgrader["grade_id"])
    return [
        f"In {template.file_name}, some cells {sentence.format(', '.join(names))}."
        for sentence, names in damage.items()
    ]


def _answer(
    ours: TemplateCell, cells: Sequence[Cell], found: list[int | None], copies: list[int]
) -> str | None:
    """The text in the cell, or else in the cells that the student added next to it."""
    written = [cells[n].source for n in copies if not ours.is_unchanged(cells[n].source)]
    if copies and not any(map(str.strip, written)):
        for side in (range(copies[0] - 1, -1, -1), range(copies[-1] + 1, len(cells))):
            added = sorted(takewhile(lambda number: found[number] is None, side))
            written += [cells[number].source for number in added]
    text = "\n\n".join(filter(str.strip, written))
    return text or ("" if copies and ours.is_answer else None)


def restore_cells(cells: Sequence[Cell], template: TemplateNotebook) -> RestoredNotebook:
    """The notebook to run: the student's cells in their order, with the instructor's put back."""
    found = identify(cells, template)
    _place_the_rest(cells, template, found)
    copies = {
        at: [n for n, place in enumerate(found) if place == at] for at in range(len(template.cells))
    }
    slots = [[RestoredCell(cell)] for cell in cells]
    inserted: dict[int, list[RestoredCell]] = defaultdict(list)
    answers, position = {}, 0
    for at, ours in enumerate(template.cells):
        numbers = copies[at]
        position = numbers[-1] + 1 if numbers else position
        if not ours.key:
            continue
        if ours.is_answer or ours.is_manual:
            answers[ours.key] = _answer(ours, cells, found, numbers)
        restored = RestoredCell(Cell(ours.kind, ours.source if ours.is_locked else ""), ours)
        if not numbers:
            if ours.is_test:  # after whatever the student added, which may be the answer
                later = (copies[after] for after in range(at + 1, len(template.cells)))
                position = max(position, next(filter(None, later), [len(cells)])[0])
            inserted[position].append(restored)
            continue
        unchanged = [n for n in numbers if ours.is_unchanged(cells[n].source)]
        if ours.is_answer:
            chosen = ([n for n in numbers if n not in unchanged] or numbers)[-1]
            restored = RestoredCell(replace(cells[chosen], kind=ours.kind), ours)
        else:
            chosen = (unchanged or numbers)[-1 if ours.is_test else 0]
        for number in unchanged:  # a blank copy below an answer would undo it
            slots[number] = []
        slots[chosen] = [restored]
    ordered = [cell for n, slot in enumerate([*slots, []]) for cell in inserted[n] + slot]
    return RestoredNotebook(ordered, answers, _repairs(cells, template, copies))
