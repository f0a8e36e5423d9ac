"""The answers that a person marks in an ordinary assignment, and whether a blank is certain."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from autograder.grading.find_notebook import handed_in, listed
from autograder.grading.ordinary.find_notebooks import NotebookCopy
from autograder.grading.released import holds_only_code, remarks_in
from autograder.model.markdown import inert_html
from autograder.model.ordinary import OrdinaryAssignment
from autograder.model.results import AMONG_ANSWERS, WrittenAnswer
from autograder.model.submission import Submission


def _unplaced(copy: NotebookCopy) -> Iterator[str]:
    """The cells with something of the student's that is neither an answer nor plain code."""
    ours = copy.template.cells
    given = {"", *(" ".join(text.split()) for cell in ours for text in cell.released)}
    remarks = remarks_in(*(text for cell in ours if cell.is_answer for text in cell.released))
    answers = {
        each.cell.source: each.template
        for each in copy.restored.cells
        if each.template and each.template.is_answer
    }
    for number, cell in enumerate(copy.cells, 1):
        is_plain = " ".join(cell.source.split()) in given
        if not is_plain and (answer := answers.get(cell.source)):
            is_plain = answer.is_manual or holds_only_code(cell.source, remarks)
        if cell.attachments or not is_plain:
            yield f"cell {number} of {copy.name}"


def _documents(files: Mapping[str, bytes], assignment: OrdinaryAssignment) -> Iterator[str]:
    """The files that are not the instructor's own, handed back unchanged."""
    ours = {path.name: path for path in assignment.supplementary}
    for name, content in files.items():
        path = ours.get(PurePosixPath(name).name)
        if not (path and path.is_file() and path.read_bytes() == content):
            yield name


def written_answers(
    chosen: Sequence[NotebookCopy], submission: Submission, assignment: OrdinaryAssignment
) -> list[WrittenAnswer]:
    """The answers in the graded notebooks. One is blank only if nothing but code was handed in."""
    files, unread = handed_in(submission)
    texts: dict[str, str | None] = {question.key: "" for question in assignment.questions}
    pages = {}
    for copy in chosen:
        for restored in copy.restored.cells:
            if (ours := restored.template) and ours.is_manual:
                text = texts[ours.key] = copy.restored.answers[ours.key]
                shown = f"~~~~~~\n{text}\n~~~~~~" if ours.kind == "code" else text
                attached = [restored.cell.attachments]
                pages[ours.key] = inert_html(shown or "", attached, files, copy.name)
    graded = {copy.name for copy in chosen}
    others = {name: content for name, content in files.items() if name not in graded}
    places = [*_documents(others, assignment), *unread]
    places += [place for copy in chosen for place in _unplaced(copy)]
    elsewhere = listed(places) or AMONG_ANSWERS * any(texts.values())
    answers = []
    for key, text in texts.items():
        where = "" if text else elsewhere or "the notebook" * (text is None)
        answers.append(
            WrittenAnswer(key, None if where else text, pages[key] if text else "", where)
        )
    return answers
