"""Grade the notebooks of one submission to an ordinary assignment."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from autograder.grading.find_notebook import ambiguity
from autograder.grading.launching import Launcher
from autograder.grading.ordinary.find_notebooks import NotebookCopy, find_notebooks
from autograder.grading.ordinary.score_cells import score_cells
from autograder.grading.ordinary.written_answers import written_answers
from autograder.grading.review_notebook import ordinary_review_notebook, unread_notebook
from autograder.grading.run_cells import run_cells
from autograder.grading.working_folder import fill
from autograder.model.ordinary import OrdinaryAssignment, TemplateNotebook
from autograder.model.results import ExerciseResult, GradingRecord
from autograder.model.submission import Submission
from mvalib.workbook.checks.verdict import BLANK, Verdict

_SPARE_CELLS = 10


@dataclass(frozen=True)
class _GradedNotebook:
    results: list[ExerciseResult]
    written: dict[str, str | None]
    review: str


def _manual_answers(copy: NotebookCopy) -> dict[str, str | None]:
    keys = (cell.key for cell in copy.template.cells if cell.is_manual)
    return {key: copy.restored.answers.get(key) for key in keys}


def _grade(launcher: Launcher, copy: NotebookCopy, info: OrdinaryAssignment) -> _GradedNotebook:
    cells = [restored.cell for restored in copy.restored.cells]
    sources = {n: c.source for n, c in enumerate(cells) if c.kind == "code" and c.source.strip()}
    files = partial(fill, theirs=copy.beside, editable=info.editable)
    launch = launcher.launch("\n".join(sources.values()), fill=files)
    # Each of the instructor's cells may use all its time, and the student's own get some more.
    total = info.seconds * (len(copy.template.cells) + _SPARE_CELLS)
    runs = run_cells(launch, sources, info.seconds, total) if sources else {}
    review = ordinary_review_notebook(copy.restored, copy.template, runs)
    return _GradedNotebook(list(score_cells(copy.restored, runs)), _manual_answers(copy), review)


def _not_handed_in(template: TemplateNotebook) -> _GradedNotebook:
    blank = Verdict(False, BLANK)
    return _GradedNotebook(
        [ExerciseResult(c.key, 0, blank, cell=c.key) for c in template.cells if c.is_test],
        {},
        unread_notebook(f"{template.file_name} was not handed in.", template.node),
    )


def _does_better(rival: _GradedNotebook, chosen: _GradedNotebook) -> bool:
    shares = {result.key: result.share for result in chosen.results}
    return any(result.share > shares[result.key] for result in rival.results) or any(
        text and text != chosen.written[key] for key, text in rival.written.items()
    )


def grade_notebooks(
    launcher: Launcher, submission: Submission, assignment: OrdinaryAssignment
) -> tuple[GradingRecord, Mapping[str, str]]:
    """The record, and by name the notebooks for the formgrader. Raises UserError for a review."""
    copies, repairs = find_notebooks(submission, assignment)
    graded = {}
    for template in assignment.templates:
        if not (found := copies[template.name]):
            graded[template.name] = _not_handed_in(template)
            continue
        if len(found) > 1 and sum(copy.has_expected_name for copy in found) != 1:
            raise ambiguity([copy.name for copy in found])
        chosen = graded[template.name] = _grade(launcher, found[0], assignment)
        for rival in found[1:]:
            if _does_better(_grade(launcher, rival, assignment), chosen):
                raise ambiguity([found[0].name, rival.name])
        repairs += found[0].restored.repairs
    record = GradingRecord(
        file=", ".join(found[0].name for found in copies.values() if found),
        repairs=repairs,
        findings=[result for notebook in graded.values() for result in notebook.results],
        written=written_answers(
            [found[0] for found in copies.values() if found], submission, assignment
        ),
    )
    return record, {name: notebook.review for name, notebook in graded.items()}
