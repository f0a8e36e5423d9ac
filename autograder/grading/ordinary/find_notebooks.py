"""Tell which of the files that a student handed in is which of the assignment's notebooks."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from autograder.grading.find_notebook import (
    MOST_NOTEBOOKS,
    handed_in,
    listed,
    looks_like_a_notebook,
    quirks,
)
from autograder.grading.ordinary.restore_cells import RestoredNotebook, identify, restore_cells
from autograder.grading.working_folder import beside
from autograder.model.ordinary import OrdinaryAssignment, TemplateNotebook
from autograder.model.submission import Submission
from mvalib.errors import UserError
from mvalib.workbook.notebook.reading import Cell, Unreadable, parse_notebook

_LEAST_LIKENESS = 0.3


@dataclass(frozen=True)
class NotebookCopy:
    """A student's copy of one notebook, and the other files in its folder and below."""

    name: str
    cells: list[Cell]
    template: TemplateNotebook
    beside: dict[str, bytes]
    kernel: str

    @property
    def has_expected_name(self) -> bool:
        """Whether the file is named as the instructor's is."""
        return PurePosixPath(self.name).name.lower() == self.template.file_name.lower()

    @cached_property
    def restored(self) -> RestoredNotebook:
        """The notebook to run."""
        return restore_cells(self.cells, self.template)

    @cached_property
    def work(self) -> set[str]:
        """The text of each cell that the student wrote."""
        given = {text.strip() for cell in self.template.cells for text in cell.released}
        return {cell.source.strip() for cell in self.cells} - given - {""}


def _likeness(cells: list[Cell], template: TemplateNotebook) -> float:
    """The share of the instructor's cells that are found, and then of their texts."""
    texts = {cell.source.strip() for cell in cells}
    same = sum(cell.released[0].strip() in texts for cell in template.cells)
    return (len(set(identify(cells, template)) - {None}) + same) / max(1, 2 * len(template.cells))


def _distinct(copies: list[NotebookCopy]) -> list[NotebookCopy]:
    """The copies with work that no other has. One that has the expected name comes first."""
    kept: list[NotebookCopy] = []
    for copy in sorted(copies, key=lambda c: (-len(c.work), not c.has_expected_name, len(c.name))):
        if not any(copy.work <= other.work for other in kept):
            kept.append(copy)
    return sorted(kept, key=lambda copy: not copy.has_expected_name)


def find_notebooks(
    submission: Submission, assignment: OrdinaryAssignment
) -> tuple[dict[str, list[NotebookCopy]], list[str]]:
    """The copies of each notebook, the one to grade first, and the repairs that this took.

    Raises UserError if a notebook is missing and another file may be meant for it.
    """
    files, unread = handed_in(submission)
    copies: dict[str, list[NotebookCopy]] = {name: [] for name in assignment.notebook_names}
    errors, strangers = [], []
    for name, content in files.items():
        try:
            saved = parse_notebook(content, name)
        except Unreadable as error:
            errors += [str(error)] * (looks_like_a_notebook(name, content) or name.endswith(".zip"))
            continue
        cells, others = saved.cells, beside(files, name)
        options = [NotebookCopy(name, cells, m, others, saved.kernel) for m in assignment.templates]
        best = max(options, key=lambda c: (_likeness(cells, c.template), c.has_expected_name))
        likeness = _likeness(cells, best.template)
        if likeness >= _LEAST_LIKENESS or (likeness and best.has_expected_name):
            copies[best.template.name].append(best)
        else:
            strangers.append(name)
        if len(copies[best.template.name]) > MOST_NOTEBOOKS:
            raise UserError(f"It holds over {MOST_NOTEBOOKS} copies of a notebook: keep one.")

    repairs = [f"{error.rpartition(':')[0]}, and was left aside." for error in errors]
    for template in assignment.templates:
        everything, expected = copies[template.name], template.file_name
        distinct = copies[template.name] = _distinct(everything)
        if errors and not (distinct and distinct[0].has_expected_name and distinct[0].work):
            raise UserError(errors[0])  # the real work may be in the unreadable file
        if not distinct:
            if strangers or not any(copies.values()):
                held = listed(strangers or [*files, *unread]) or "nothing"
                raise UserError(f"It holds {held}: hand in {expected}.")
            repairs.append(f"{expected} was not handed in, and earns nothing.")
            continue
        chosen = distinct[0]
        if rest := [copy.name for copy in everything if copy is not chosen]:
            repairs.append(f"{chosen.name} was graded, and not {listed(rest)}.")
        elif chosen.name != expected:
            repairs.append(f"{chosen.name} was graded as {expected}.")
        kernel = template.node.metadata.get("kernelspec", {}).get("name", "")
        found = quirks(files[chosen.name], chosen.kernel, kernel)
        repairs += [f"{chosen.name} {quirk}." for quirk in found]
    return copies, repairs
