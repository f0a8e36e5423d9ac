"""Find the student's notebook among the files that they handed in."""

import codecs
import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from autograder.grading.match_cells import CellMatch, match_cells
from autograder.grading.released import Released, released
from autograder.model.file_entries import DAMAGED, zip_entries
from autograder.model.markdown import inert_html
from autograder.model.results import WrittenAnswer
from autograder.model.submission import (
    LARGEST_TOTAL,
    MOST_FILES,
    Submission,
    extras_that_fit,
    is_wanted,
)
from mvalib.errors import UserError
from mvalib.workbook.catalogue import Catalogue
from mvalib.workbook.notebook.reading import Cell, Unreadable, parse_notebook
from mvalib.workbook.notebook.repair import RepairedNotebook, repair_notebook
from mvalib.workbook.notebook.template import Template, recognise

MOST_NOTEBOOKS = 20
_NOTEBOOK_NAME = re.compile(r"\.ipynb(\.txt|\.json)?$", re.I)
_KERNEL = re.compile(r"[\w.+-]{1,60}")


@dataclass(frozen=True)
class Candidate:
    """A file that is a copy of the assignment's notebook.

    `files` are all that came with it, by name, and `documents` the names of those that may hold a
    written answer: any but a copy of the notebook that adds nothing to it.
    """

    name: str
    cells: list[Cell]
    given: Released
    files: dict[str, bytes]
    kernel: str
    documents: tuple[str, ...] = ()

    @property
    def template(self) -> Template:
        """The latest blank notebook."""
        return self.given.template

    @cached_property
    def notebook(self) -> RepairedNotebook:
        """Its code, repaired."""
        return repair_notebook(self.cells, self.template, self.given.statements)

    @cached_property
    def match(self) -> CellMatch:
        """Its cells, laid over the template's."""
        return match_cells(self.cells, self.given, self.documents)

    @cached_property
    def code(self) -> dict[str, str]:
        """By exercise, the student's own statements that its functions rest on."""
        program = self.notebook.program
        functions = {name for exercise in self.template.exercises for name in exercise.functions}
        code = {}
        for exercise in self.template.exercises:
            used = (program.statements[at][1] for at in program.positions(exercise.functions))
            others = functions - set(exercise.functions)
            own = (
                s for s in used if s.source not in self.given.statements and not s.binds & others
            )
            broken = self.notebook.broken_cells(exercise.functions)
            code[exercise.key] = "\n\n".join([*(found.source for found in own), *broken])
        return code

    @cached_property
    def written(self) -> list[WrittenAnswer]:
        """The written answers. One is blank only if nothing but code was handed in."""
        match, answers = self.match, []
        for key, text in match.written.items():
            attached = [self.cells[number].attachments for number in match.written_in[key]]
            where = (listed(match.elsewhere) or "the notebook") * (text is None)
            answers.append(
                WrittenAnswer(key, text, self.html(text, attached) if text else "", where)
            )
        return answers

    def html(self, text: str, attachments: list[Any]) -> str:
        """Some of its Markdown as inert HTML, with the pictures that were handed in."""
        return inert_html(text, attachments, self.files, self.name)

    @cached_property
    def work(self) -> set[tuple[str, str]]:
        """Each answer that is not blank."""
        answers = {**self.code, **self.match.written}
        return {(key, answer) for key, answer in answers.items() if answer}


@dataclass(frozen=True)
class Choice:
    """The notebook to grade.

    `rivals` are other copies with other answers. The choice stands only if none does better.
    """

    chosen: Candidate
    rivals: list[Candidate]
    repairs: list[str]


def _unzipped(files: dict[str, bytes]) -> tuple[dict[str, bytes], list[str]]:
    """The files with each zip unpacked, and the names of the members left unread."""
    unpacked, unread = {}, []
    room = LARGEST_TOTAL
    for name, content in files.items():
        if not name.lower().endswith(".zip"):
            unpacked[name] = content
            continue
        try:
            entries = zip_entries(content)
            sound = [entry for entry in entries if not entry.fault]
            extras = extras_that_fit({entry.name: entry.size for entry in sound})
            wanted = [entry for entry in sound if is_wanted(entry.name) or entry.name in extras]
            room -= sum(entry.size for entry in wanted)
            if room < 0 or len(entries) > MOST_FILES:
                raise Unreadable(f"{name} unpacks to too much: hand in the notebook alone.")
            unpacked |= {f"{name}/{entry.name}": entry.read() for entry in wanted}
            unread += [
                f"{name}/{entry.name}" + f" ({entry.fault})" * bool(entry.fault)
                for entry in entries
                if f"{name}/{entry.name}" not in unpacked
            ]
        except DAMAGED:
            unpacked[name] = content  # the reader names it as a zip, should it matter
    return unpacked, unread


def handed_in(submission: Submission) -> tuple[dict[str, bytes], list[str]]:
    """A student's files with each zip unpacked, and the names of those left unread."""
    if submission.problem:
        raise UserError(submission.problem)
    theirs = {n: c for n, c in submission.files.items() if n not in submission.receipts}
    files, unread = _unzipped(theirs)
    return files, unread + submission.others


def looks_like_a_notebook(name: str, content: bytes) -> bool:
    """Whether a file that cannot be read was meant as a notebook."""
    return bool(_NOTEBOOK_NAME.search(name)) or content[:100].lstrip().startswith(b'{\n "cells"')


def listed(names: list[str], most: int = 6) -> str:
    """The first few names, for a message."""
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def _read_all(
    files: dict[str, bytes], given: Released, catalogue: Catalogue
) -> tuple[list[Candidate], list[str], list[str]]:
    """The copies of this assignment, the errors of unreadable notebooks, and the other files."""
    candidates, errors, others = [], [], []
    template = given.template
    for name, content in files.items():
        if not is_wanted(name):
            others.append(name)
            continue
        try:
            saved = parse_notebook(content, name)
        except Unreadable as error:
            if looks_like_a_notebook(name, content):
                errors.append(str(error))
            else:
                others.append(name)
            continue
        if (
            2 * template.likeness(saved.cells) > len(template.exercises)
            or (found := recognise(saved.cells, catalogue)) is template
        ):
            candidates.append(Candidate(name, saved.cells, given, files, saved.kernel))
        else:
            others.append(
                f"{name} ({f'which is {found.assignment.name}' if found else 'no exercises'})"
            )
        if len(candidates) > MOST_NOTEBOOKS:
            raise UserError(f"It holds over {MOST_NOTEBOOKS} copies of the notebook: keep one.")
    return candidates, errors, others


def _with_documents(candidate: Candidate, copies: list[Candidate], names: list[str]) -> Candidate:
    texts = {cell.source for cell in candidate.cells}

    def is_known(cell: Cell) -> bool:
        return (cell.source in texts and not cell.attachments) or candidate.given.is_given(cell)

    same = {c.name for c in copies if c is candidate or all(map(is_known, c.cells))}
    return replace(candidate, documents=tuple(name for name in names if name not in same))


def ambiguity(names: list[str]) -> UserError:
    """The error for copies of a notebook among which a person must choose."""
    return UserError(f"{listed(names)} hold different answers: keep the one that should count.")


def choose(
    submission: Submission,
    template: Template,
    catalogue: Catalogue,
    versions: tuple[bytes, ...] = (),
) -> Choice:
    """Choose the notebook to grade. Raises UserError if there is none, or no telling which.

    `versions` are the blank notebooks that the course has released.
    """
    files, unread = handed_in(submission)
    expected = template.assignment.file_name
    candidates, errors, others = _read_all(files, released(template, versions), catalogue)
    if not candidates:
        held = listed(others + unread) or "nothing"
        raise UserError(errors[0] if errors else f"It holds {held}: hand in {expected}.")

    candidates = [_with_documents(found, candidates, [*files, *unread]) for found in candidates]
    # A copy adds nothing if another has all its answers: a blank, a backup, an earlier stage.
    candidates.sort(key=lambda found: (-len(found.work), found.name != expected, len(found.name)))
    distinct: list[Candidate] = []
    for candidate in candidates:
        if not any(candidate.work <= kept.work for kept in distinct):
            distinct.append(candidate)
    named = [found for found in distinct if found.name.lower() == expected] or [
        found for found in distinct if found.name.lower().endswith(f"/{expected}")
    ]
    if len(distinct) > 1 and len(named) != 1:
        raise ambiguity([found.name for found in distinct])
    chosen = (named or distinct)[0]
    if errors and not (named and chosen.work):  # the real work may be in the unreadable file
        raise UserError(errors[0])

    repairs = [f"{error.rpartition(':')[0]}, and was left aside." for error in errors]
    if len(candidates) > 1:
        rest = listed([found.name for found in candidates if found is not chosen])
        repairs.append(f"{chosen.name} was graded, and not {rest}.")
    elif chosen.name != expected:
        repairs.append(f"{chosen.name} was graded as {expected}.")
    repairs += [f"{chosen.name} {quirk}." for quirk in quirks(files[chosen.name], chosen.kernel)]
    rivals = [found for found in distinct if found is not chosen]
    return Choice(chosen, rivals, repairs)


def quirks(content: bytes, kernel: str, expected_kernel: str = "python3") -> list[str]:
    """What stock nbgrader would have stumbled on in a file that we could read."""
    found = []
    if content.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        found.append("starts with a byte-order mark, which was ignored")
    if _KERNEL.fullmatch(kernel) and kernel not in ("python3", expected_kernel):
        found.append(f"names the kernel {kernel}, and was run with the course's Python")
    return found
