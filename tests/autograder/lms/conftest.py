"""Moodle's files for a class of four, in a course where late work costs marks."""

import csv
import io

import pytest

from autograder.model.arrivals import time_in
from tests.autograder.desk import DUE, LATE

PEOPLE = {"ann": "Ann Ash", "ben": "Ben Birch", "cat": "Cat Cedar", "dan": "Dan Dogwood"}


class Moodle:
    """One assignment in Moodle, whose participants are numbered from `first`."""

    def __init__(self, desk, first=9):
        self.desk = desk
        self.numbers = {student: first + at for at, student in enumerate(PEOPLE)}

    def files(self, **contents):
        folder = "{}_{}_assignsubmission_file/lab1.ipynb"
        return {folder.format(PEOPLE[s], self.numbers[s]): c for s, c in contents.items()}

    def sheet(self, hidden=(), **students):
        """The options that give a worksheet. Each student's dict changes cells of their row."""
        middle = ["Allow submissions from", "Due date", "Cut-off date", "Group"]
        used = {heading for cells in students.values() for heading in cells}
        header = ["Identifier", "Full name", "Email address", "Status"]
        header += middle[:3] * ("Due date" in used) + middle[3:] * ("Group" in used)
        header += ["Grade", "Maximum grade", "Last modified (submission)", "Online text"]
        text = io.StringIO()
        writer = csv.DictWriter(text, [h for h in header if h not in hidden], extrasaction="ignore")
        writer.writeheader()
        for student, changed in students.items():
            time = changed.get("time", "Saturday, 30 October 2027, 9:05 PM")
            cells = {
                "Identifier": f"Participant {self.numbers[student]}",
                "Full name": PEOPLE[student],
                "Email address": f"{student}@school.test",
                "Status": "No submission" if time == "-" else "Submitted for grading",
                "Last modified (submission)": time,
            }
            writer.writerow(cells | changed)
        return "--sheet", self.desk.write("Grades.csv", text.getvalue())

    def marks(self, *options):
        """Give all work full points, and return each student's final mark, or else their note."""
        for student in self.desk.course.submitters("lab1"):
            time = time_in(self.desk.course.folder("submitted", student, "lab1"))
            self.desk.perfect(student, time=time)
        rows = self.desk.marks(*options).items()
        return {s: float(row["mark"]) if row["final"] == "yes" else row["note"] for s, row in rows}


@pytest.fixture
def moodle(desk):
    desk.settings(DUE, LATE)
    return Moodle(desk)
