"""Take a submission from a student, or pass it to another. The gradebook is backed up first."""

import shutil
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from nbgrader import api

from autograder.gradebook.connection import back_up_gradebook
from autograder.gradebook.groups import students_with_work
from autograder.lms.store import keep
from autograder.model.arrivals import Arrival, read_arrivals, write_arrivals
from autograder.model.course import GRADEBOOK, Course
from autograder.model.origins import read_origins, write_origins


class Ownership:
    """Who holds which submission of an assignment. Use it with the course locked."""

    def __init__(self, course: Course, gradebook: api.Gradebook, assignment: str) -> None:
        self.course, self.assignment, self._gradebook = course, assignment, gradebook
        self.origins = read_origins(course, assignment)
        self.arrivals = read_arrivals(course, assignment)
        self.holders = students_with_work(course, gradebook, assignment)

    def save(self) -> None:
        """Store the origins and the arrivals."""
        write_origins(self.course, self.assignment, self.origins)
        write_arrivals(self.course, self.assignment, self.arrivals)

    @cached_property
    def backup(self) -> Path:
        """The place in the course of a copy of the gradebook, which is made on first asking."""
        folder = Path("backups", f"{datetime.now(UTC):%Y-%m-%d_%H%M%S_%f}")
        back_up_gradebook(self.course, self.course.root / folder)
        return folder / GRADEBOOK

    def _drop_results(self, student: str) -> None:
        for step in ("autograded", "feedback"):
            shutil.rmtree(self.course.folder(step, student, self.assignment), ignore_errors=True)
        self.holders.discard(student)

    def withdraw(self, student: str) -> str:
        """Take a student's work from them, with its grades. Returns where those now are."""
        backup = self.backup
        with suppress(api.MissingEntry):
            self._gradebook.remove_submission(self.assignment, student)
        self._drop_results(student)
        if (folder := self.course.folder("submitted", student, self.assignment)).exists():
            keep(self.course, self.assignment, student, folder)
        return f"The files are in replaced/, and the grades in {backup}."

    def accept(self, student: str, members: Collection[str], chosen: Collection[str]) -> list[str]:
        """Settle the doubts on a student's work, and set aside that of `members` not `chosen`."""
        lines, holders = [], sorted(self.holders.intersection(members))
        for rival in holders if len(holders) > 1 else ():
            if rival not in chosen:
                lines.append(f"The work of {rival} is set aside. {self.withdraw(rival)}")
                self.arrivals.setdefault(rival, Arrival()).set_aside = True
        for member in sorted({student, *self.holders.intersection(members)}):
            arrival = self.arrivals.setdefault(member, Arrival())
            doubts = arrival.open_doubts(time_matters=True)
            arrival.accepted += doubts
            lines += [f"Accepted for {member}: {doubt}" for doubt in doubts]
        return lines or [f"Nothing that was collected for {student} is in doubt."]

    def hand_over(self, student: str, heir: str) -> None:
        """Pass a student's work, with its grades, to one who has none."""
        _ = self.backup
        with suppress(api.MissingEntry):
            self._gradebook.find_submission(self.assignment, student).student_id = heir
            self._gradebook.db.commit()
        for step in ("autograded", "submitted"):
            old, new = (self.course.folder(step, who, self.assignment) for who in (student, heir))
            if old.exists() and not new.exists():
                new.parent.mkdir(exist_ok=True)
                old.rename(new)
        self._drop_results(student)
        self.holders.add(heir)
        self.origins[heir] = self.origins.pop(student)
        if student in self.arrivals:
            self.arrivals[heir] = self.arrivals.pop(student)
            self.arrivals[heir].extension = ""  # that stays with the student
        self.save()
