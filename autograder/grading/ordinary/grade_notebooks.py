"""Grade the notebooks of one submission to an ordinary assignment."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from autograder.grading.find_notebook import ambiguity
from autograder.grading.launching import Launcher
from autograder.grading.ordinary.find_notebooks import NotebookCopy, find_notebooks
from autograder.grading.ordinary.run_cells import run_cells
from autograder.grading.ordinary.score_cells import score_cells
from autograder.grading.review_notebook import ordinary_review_notebook, unread_notebook
from autograder.grading.working_folder import fill
from autograder.model.markdown import inert_html
from autograder.model.ordinary import OrdinaryAssignment, TemplateNotebook
from autograder.model.results import ExerciseResult, GradingRecord, WrittenAnswer
from autograder.model.submission import Submission
from mvalib.workbook.checks.verdict import BLANK, Verdict


@dataclass(frozen=True)
class _GradedNotebook:
    results: list[ExerciseResult]
    written: list[WrittenAnswer]
    review: str


def _written(copy: NotebookCopy) -> list[WrittenAnswer]:
    answers = []
    for restored in copy.restored.cells:
        if (template := restored.template) and template.is_manual:
            text = copy.restored.answers[template.key]
            shown = f"~~~~~~\n{text}\n~~~~~~" if template.kind == "code" else text
            html = inert_html(shown, [restored.cell.attachments]) if text and shown else ""
            answers.append(WrittenAnswer(template.key, text, html))
    return answers


def _grade(launcher: Launcher, copy: NotebookCopy, info: OrdinaryAssignment) -> _GradedNotebook:
    cells = [restored.cell for restored in copy.restored.cells]
    sources = {n: c.source for n, c in enumerate(cells) if c.kind == "code" and c.source.strip()}
    files = partial(fill, theirs=copy.beside, editable=info.editable)
    launch = launcher.launch("\n".join(sources.values()), fill=files)
    runs = run_cells(launch, sources, info.seconds) if sources else {}
    review = ordinary_review_notebook(copy.restored, copy.template, runs)
    return _GradedNotebook(list(score_cells(copy.restored, runs)), _written(copy), review)


def _not_handed_in(template: TemplateNotebook) -> _GradedNotebook:
    blank = Verdict(False, BLANK)
    return _GradedNotebook(
        [ExerciseResult(c.key, 0, blank, cell=c.key) for c in template.cells if c.is_test],
        [WrittenAnswer(cell.key, "") for cell in template.cells if cell.is_manual],
        unread_notebook(f"{template.file_name} was not handed in.", template.node),
    )


def _does_better(rival: _GradedNotebook, chosen: _GradedNotebook) -> bool:
    shares = {result.key: result.share for result in chosen.results}
    answered = {answer.key: answer.text for answer in chosen.written}
    return any(result.share > shares[result.key] for result in rival.results) or any(
        answer.text and answer.text != answered[answer.key] for answer in rival.written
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
        written=[answer for notebook in graded.values() for answer in notebook.written],
    )
    return record, {name: notebook.review for name, notebook in graded.items()}
