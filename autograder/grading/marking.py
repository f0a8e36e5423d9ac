"""Grade one submission, from its files to its record. This runs in a worker."""

import logging
from dataclasses import dataclass, replace

from autograder.grading.choosing import Candidate, ambiguity, choose
from autograder.grading.exam import Exam, Paper
from autograder.grading.examining import examine
from autograder.grading.launching import Options, launcher
from autograder.grading.records import Finding, Record, Written
from autograder.grading.rerunning import redrawn
from autograder.grading.submission import Submission
from autograder.pages.markdown import inert_html
from autograder.pages.review import review_notebook, unreadable_notebook
from mvalib.errors import UserError
from mvalib.notebooks.master import master
from mvalib.sitting.host import Sitting


@dataclass(frozen=True)
class Marked:
    """`notebook` is the text of what the formgrader shows."""

    record: Record
    notebook: str


def _findings(candidate: Candidate, sitting: Sitting, exam: Exam) -> list[Finding]:
    findings = []
    failed: list[Paper] = []
    for paper in exam.papers:
        finding = examine(sitting, paper, exam, failed)
        findings.append(replace(finding, code=candidate.code[paper.entry.key]))
        if not finding.verdict.passed:
            failed.append(paper)
    return findings


def _written(candidate: Candidate) -> list[Written]:
    answers = []
    for key, text in candidate.alignment.written.items():
        attached = [candidate.cells[n].attachments for n in candidate.alignment.written_in[key]]
        answers.append(Written(key, text, inert_html(text, attached) if text else ""))
    return answers


def needing_review(cause: str, exam: Exam) -> Marked:
    return Marked(Record(cause=cause), unreadable_notebook(cause, exam))


def _mark(exam: Exam, options: Options, submission: Submission) -> Marked:
    choice = choose(submission, master(exam.assignment))
    chosen = choice.chosen
    launch = launcher(exam, options, "\n".join(chosen.code.values()))
    sitting = Sitting(launch, chosen.mended, choice.modules)
    findings = _findings(chosen, sitting, exam)
    for rival in choice.rivals:
        theirs = _findings(rival, Sitting(launch, rival.mended, choice.modules), exam)
        better = any(b.share > a.share for a, b in zip(findings, theirs, strict=True))
        if better or any(key in rival.alignment.written for key, _ in rival.work - chosen.work):
            raise ambiguity([chosen, rival])
    repairs = choice.repairs + chosen.alignment.repairs + chosen.mended.repairs + sitting.repairs
    record = Record("", chosen.name, repairs, findings, _written(chosen))
    outputs = {}
    if options.execute:
        drawing = Sitting(launcher(exam, options, with_data=True), chosen.mended, choice.modules)
        outputs = redrawn(drawing, exam)
    return Marked(record, review_notebook(chosen, record, exam, outputs))


def mark(exam: Exam, options: Options, submission: Submission) -> Marked:
    """Raises only for a fault of the machine, which must not be recorded against a student."""
    launcher(exam, options)  # refuses here if it cannot isolate
    try:
        return _mark(exam, options, submission)
    except UserError as error:
        return needing_review(str(error), exam)
    except OSError:
        raise
    except Exception as error:  # one strange submission must not stop the class
        cause = f"The grader failed on it ({type(error).__name__}): grade it by hand."
        logging.getLogger(__name__).exception(cause)
        return needing_review(cause, exam)
