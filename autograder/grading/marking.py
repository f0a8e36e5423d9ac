"""Grade one submission, from its files to its record. This runs in a worker."""

import functools
import logging
import os
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from autograder.grading.choosing import Candidate, ambiguity, choose
from autograder.grading.exam import Exam, Paper
from autograder.grading.examining import examine
from autograder.grading.records import Finding, Record, Written
from autograder.grading.submission import Submission
from autograder.pages.markdown import inert_html
from autograder.pages.review import review_notebook, unreadable_notebook
from autograder.sandbox.client import Sandbox
from autograder.sandbox.redrawing import DrawingGuest
from mvalib.errors import UserError
from mvalib.notebooks.master import master
from mvalib.notebooks.mending import compiles
from mvalib.notebooks.statements import split
from mvalib.sitting.channel import Channel, Stopped
from mvalib.sitting.host import MOST_SKIPPED, Launch, Sitting
from mvalib.sitting.processes import child_process

CELL_SECONDS = 120
NOTEBOOK_SECONDS = 600
_LARGEST_OUTPUT = 20_000_000


@dataclass(frozen=True)
class Options:
    execute: bool = False
    isolated: bool = True


@dataclass(frozen=True)
class Marked:
    """`notebook` is the text of what the formgrader shows."""

    record: Record
    notebook: str


@contextmanager
def _unisolated() -> Iterator[Channel]:
    with (
        tempfile.TemporaryDirectory() as scratch,
        child_process(Path(scratch), DrawingGuest) as channel,
    ):
        yield channel


@functools.cache
def _sandbox(course: Path, preload: tuple[str, ...], owner: tuple[int, int]) -> Sandbox:
    return Sandbox(course, preload)


def forget_sandboxes() -> None:
    """For a process that outlives its exam. Each server ends once nothing uses it."""
    _sandbox.cache_clear()


def launcher(exam: Exam, options: Options) -> Launch:
    """Each thread keeps a sandbox of its own, from one submission to the next."""
    if not options.isolated:
        return _unisolated
    return _sandbox(exam.course, tuple(exam.preload), (os.getpid(), threading.get_ident())).launch


def _findings(candidate: Candidate, sitting: Sitting, exam: Exam) -> list[Finding]:
    findings = []
    failed: list[Paper] = []
    for paper in exam.papers:
        finding = examine(sitting, paper, exam, failed)
        findings.append(replace(finding, code=candidate.code[paper.entry.key]))
        if not finding.verdict.passed:
            failed.append(paper)
    return findings


def _redrawn(sitting: Sitting, exam: Exam) -> dict[int, Any]:
    """Run every cell, and return its outputs by cell number. One that hangs is left out."""
    stuck: dict[int, Any] = {}
    outputs: dict[int, Any] = {}
    deadline = time.monotonic() + NOTEBOOK_SECONDS
    while len(stuck) < MOST_SKIPPED and time.monotonic() < deadline:
        number = 0
        try:
            with sitting.open(None, exam.labs) as session:
                for number, source in enumerate(sitting.mended.code):
                    if number not in stuck and source.strip():
                        session.channel.allow(min(CELL_SECONDS, deadline - time.monotonic()))
                        python = split(source)[0] if compiles(source) else source
                        session.channel.send(("show", (python,)))
                        outputs[number - 1] = session.channel.receive(_LARGEST_OUTPUT)
                break
        except Stopped as stop:
            stuck[number] = outputs[number - 1] = [{"text": f"This cell {stop}."}]
    return outputs


def _written(candidate: Candidate) -> list[Written]:
    answers = []
    for key, text in candidate.alignment.written.items():
        attached = [candidate.cells[n].attachments for n in candidate.alignment.written_in[key]]
        answers.append(Written(key, text, inert_html(text, attached) if text else ""))
    return answers


def needing_review(cause: str, exam: Exam) -> Marked:
    return Marked(Record(cause=cause), unreadable_notebook(cause, exam))


def _mark(exam: Exam, options: Options, submission: Submission, launch: Launch) -> Marked:
    choice = choose(submission, master(exam.assignment))
    chosen = choice.chosen
    sitting = Sitting(launch, chosen.mended, choice.modules)
    findings = _findings(chosen, sitting, exam)
    for rival in choice.rivals:
        theirs = _findings(rival, Sitting(launch, rival.mended, choice.modules), exam)
        better = any(b.share > a.share for a, b in zip(findings, theirs, strict=True))
        if better or any(key in rival.alignment.written for key, _ in rival.work - chosen.work):
            raise ambiguity([chosen, rival])
    repairs = choice.repairs + chosen.alignment.repairs + chosen.mended.repairs + sitting.repairs
    record = Record("", chosen.name, repairs, findings, _written(chosen))
    outputs = _redrawn(sitting, exam) if options.execute else {}
    return Marked(record, review_notebook(chosen, record, exam, outputs))


def mark(exam: Exam, options: Options, submission: Submission) -> Marked:
    """Raises only for a fault of the machine, which must not be recorded against a student."""
    launch = launcher(exam, options)
    try:
        return _mark(exam, options, submission, launch)
    except UserError as error:
        return needing_review(str(error), exam)
    except OSError:
        raise
    except Exception as error:  # one strange submission must not stop the class
        cause = f"The grader failed on it ({type(error).__name__}): grade it by hand."
        logging.getLogger(__name__).exception(cause)
        return needing_review(cause, exam)
