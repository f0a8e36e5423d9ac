"""Grade one submission, from its files to its record. This runs in a grading process."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from autograder.grading.find_notebook import Candidate, ambiguity, choose, handed_in
from autograder.grading.grade_exercise import grade_exercises
from autograder.grading.launching import Launcher
from autograder.grading.ordinary.grade_notebooks import grade_notebooks
from autograder.grading.plan import GradingPlan
from autograder.grading.redraw_figures import redrawn
from autograder.grading.review_notebook import review_notebook, unread_notebooks
from autograder.grading.working_folder import beside, fill
from autograder.model.ordinary import OrdinaryAssignment
from autograder.model.results import ExerciseResult, GradingRecord
from autograder.model.submission import Submission
from mvalib.errors import UserError
from mvalib.workbook.execution.client import NotebookClient
from mvalib.workbook.notebook.template import template_of


@dataclass(frozen=True)
class GradedSubmission:
    """A submission's record, and by name the text of each notebook that the formgrader shows."""

    record: GradingRecord
    notebooks: Mapping[str, str]

    @property
    def notebook(self) -> str:
        """The first of the notebooks, which for most assignments is the only one."""
        return next(iter(self.notebooks.values()))


def client_for(
    launcher: Launcher, candidate: Candidate, files: Mapping[str, bytes], redrawing: bool = False
) -> NotebookClient:
    """Runs a notebook's code in folders that hold the files which came with it."""
    theirs, program = beside(files, candidate.name), candidate.notebook.program
    python = (content for name, content in theirs.items() if name.endswith(".py"))
    modules = b"\n".join(python).decode(errors="replace")
    code = "\n".join(program.step(at).source for at in program.own_positions(()))
    with_files = partial(fill, theirs=theirs) if theirs else None
    return NotebookClient(
        launcher.launch(code + modules, with_files, redrawing), candidate.notebook, modules
    )


def _results(
    candidate: Candidate, client: NotebookClient, plan: GradingPlan
) -> list[ExerciseResult]:
    results = grade_exercises(client, plan.exercises, plan.labs)
    return [replace(result, code=candidate.code[result.key]) for result in results]


def needing_review(cause: str, plan: GradingPlan) -> GradedSubmission:
    """The outcome for a submission that a person must look at."""
    return GradedSubmission(GradingRecord(cause=cause), unread_notebooks(cause, plan.assignment))


def _grade(launcher: Launcher, submission: Submission) -> GradedSubmission:
    plan = launcher.plan
    if isinstance(plan.assignment, OrdinaryAssignment):
        return GradedSubmission(*grade_notebooks(launcher, submission, plan.assignment))
    choice = choose(submission, template_of(plan.assignment), plan.catalogue, plan.versions)
    chosen = choice.chosen
    files, _ = handed_in(submission)
    client = client_for(launcher, chosen, files)
    results = _results(chosen, client, plan)
    for rival in choice.rivals:
        theirs = _results(rival, client_for(launcher, rival, files), plan)
        better = any(
            b.share > a.share or (bool(b.doubt) and a.share < 1 and a.code != b.code)
            for a, b in zip(results, theirs, strict=True)
        )
        if better or any(key in rival.match.written for key, _ in rival.work - chosen.work):
            raise ambiguity([chosen.name, rival.name])
    repairs = choice.repairs + chosen.match.repairs + chosen.notebook.repairs + client.repairs
    record = GradingRecord("", chosen.name, repairs, results, chosen.written)
    outputs = {}
    if launcher.options.execute:
        outputs = redrawn(client_for(launcher, chosen, files, redrawing=True), plan)
    review = review_notebook(chosen, record, plan, outputs)
    return GradedSubmission(record, {plan.assignment.name: review})


def grade_submission(launcher: Launcher, submission: Submission) -> GradedSubmission:
    """Grade the files. Only a fault of the machine raises: it must not count against a student."""
    plan = launcher.plan
    launcher.launch()  # refuses here if it cannot isolate
    try:
        return _grade(launcher, submission)
    except UserError as error:
        return needing_review(str(error), plan)
    except OSError:
        raise
    except Exception as error:  # one strange submission must not stop the class
        cause = f"The grader failed on it ({type(error).__name__}): grade it by hand."
        logging.getLogger(__name__).exception(cause)
        return needing_review(cause, plan)
