"""An instructor at work in a course folder, and the facts that marks are made from."""

import csv
import io
import zipfile
from datetime import datetime

import tomlkit
from click.testing import CliRunner

from autograder.authoring.course_content import course_catalogue
from autograder.cli.main import main
from autograder.gradebook.connection import open_gradebook
from autograder.gradebook.scores import Scores
from autograder.model.course import Course
from autograder.model.results import ExerciseResult, GradingRecord, WrittenAnswer
from autograder.model.source import source_name
from autograder.model.submission import gather
from mvalib.workbook.checks.verdict import Verdict
from mvalib.workbook.notebook.template import template_of
from tests.small_source import info

CORE = {entry.key: entry.points for entry in info("lab1").exercises if not entry.further}
FURTHER = {entry.key: entry.points for entry in info("lab1").exercises if entry.further}
QUESTIONS = dict.fromkeys(template_of(info("lab1")).questions, 2)
MOST = sum(CORE.values()) + sum(QUESTIONS.values())
LATE = 'time_zone = "Europe/Paris"\npercent_per_day = 10\n'
# The clocks go back in the night after this due date.
DUE, DUE_IN_UTC = "lab1 = 2027-10-30 23:59:00", datetime(2027, 10, 30, 21, 59)


class Desk:
    """An instructor in the course folder. Commands run in this process, which is quicker."""

    def __init__(self, course):
        self.course, self.root = course, course.root
        self._source_root = course.source.root

    def run(self, *arguments, code=0):
        done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert done.exit_code == code, done.output
        return done.output

    def refusal(self, *arguments):
        message = self.run(*arguments, code=1).splitlines()[-1]
        assert message.startswith("Error: ")
        return message

    def write(self, name, content):
        path = self.root.parent / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    @staticmethod
    def zipped(files):
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        return content.getvalue()

    def collect(self, files, *options, assignment="lab1", code=0):
        download = self.write("download.zip", self.zipped(files))
        return self.run("collect", assignment, download, *options, code=code)

    def roster(self, text):
        return self.run("roster", self.write("roster.csv", text))

    def worksheet(self, *rows):
        """Moodle's grading worksheet, from (participant, name, email, time) rows."""
        header = (
            '\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade",'
            '"Grade can be changed","Last modified (submission)","Last modified (grade)"\n'
        )
        form = '"Participant {}","{}",{},"Submitted for grading",,3.00,Yes,"{}",-\n'
        return self.write("Grades.csv", header + "".join(form.format(*row) for row in rows))

    def settings(self, due="", late="", weights="lab1 = 3\nlab2 = 3"):
        source = tomlkit.dumps({"source": source_name(self._source_root)})
        text = f"{source}[weights]\n{weights}\n[due]\n{due}\n[late]\n{late}\n"
        (self.root / "mva.toml").write_text(text)
        self.course = Course(self.root)  # which reads its settings once

    def files(self, step="submitted"):
        paths = (path for path in (self.root / step).rglob("*") if path.is_file())
        return {path.relative_to(self.root / step).as_posix(): path.read_bytes() for path in paths}

    def table(self, *options):
        self.run("export", "--to", "out.csv", *options)
        with open("out.csv", newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def marks(self, *options, assignment="lab1"):
        rows = self.table(*options)
        return {row["student_id"]: row for row in rows if row["assignment"] == assignment}

    def by_hand(self, student, scores, assignment="lab1"):
        """What the formgrader does when points are typed in."""
        with open_gradebook(self.course) as gradebook:
            for cell, score in scores.items():
                grade = gradebook.find_grade(cell, assignment, assignment, student)
                grade.manual_score, grade.needs_manual_grade = score, False
            gradebook.db.commit()

    def record(self, student, failed=(), answer="", time=None, assignment="lab1", **fields):
        """File a result as the grader would, without running anything."""
        wrong = Verdict(False, "fails", "it is tried", diagnosis="A <b>slip</b>.")
        given = course_catalogue(self.course).assignment(assignment)
        findings = [
            ExerciseResult(e.key, 0, wrong)
            if e.key in failed
            else ExerciseResult(e.key, 1, Verdict(True, "ok"))
            for e in given.exercises
        ]
        written = [WrittenAnswer(key, answer) for key in template_of(given).questions]
        graded = {} if "cause" in fields else {"findings": findings, "written": written}
        folder = self.course.folder("submitted", student, assignment)
        folder.mkdir(parents=True, exist_ok=True)
        with open_gradebook(self.course) as gradebook:
            scores = Scores(gradebook, assignment)
            scores.enter(
                student,
                GradingRecord(**graded | fields),
                (gather(self.course, student, assignment).digest, ""),
                time,
            )
            scores.commit()

    def perfect(self, student, **facts):
        """File a result, with full points for the written answers."""
        self.record(student, answer="Because.", **facts)
        self.by_hand(student, QUESTIONS)
