"""Terms in random order: no final mark differs from a simple model's, and no work is lost."""

import itertools
import os
import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from unittest import mock

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from autograder.authoring.course_content import course_catalogue
from autograder.course import grade_class
from autograder.gradebook.connection import open_gradebook
from autograder.gradebook.marks import Marks
from autograder.gradebook.scores import Scores
from autograder.model.course import Course
from autograder.reports.feedback import feedback_page
from tests.autograder.desk import CORE, FURTHER, MOST, QUESTIONS, Desk
from tests.autograder.terms import FRAGILE, use_source
from tests.small_source import SOURCE
from tests.work import Work

# The students who hand in. Their partners in a group, who send nothing, change in the term.
STUDENTS, PARTNERS = ["ada", "bo"], ["cy", "di"]
POINTS = {f"{key}-check": points for key, points in (CORE | FURTHER).items()} | QUESTIONS


@dataclass(frozen=True)
class Handed:
    """What a student hands in. `form` is "whole", "cut short" or "with a picture"."""

    ridge: bool
    fragile: bool
    text: str
    form: str
    days_late: int
    draft: int = 0

    def files(self):
        work = Work()
        if not self.ridge:
            work.wrong("ridge")
        if self.fragile:
            work["soft_threshold"] = FRAGILE
        work["spread"] = work.blank["spread"]
        for key in QUESTIONS:
            work[key] = self.text or work.blank[key]
        work.notebook["metadata"]["draft"] = self.draft
        files = {"lab1.ipynb": work.bytes[:-3] if self.form == "cut short" else work.bytes}
        picture = {"answers.png": b"%d" % self.draft}
        return files | picture if self.form == "with a picture" else files

    def answer(self, cell):
        """What a person who scores this cell has judged."""
        if self.form == "cut short" or (self.form != "whole" and cell in QUESTIONS):
            return "draft", self.draft
        code = {"ridge-check": self.ridge, "soft_threshold-check": self.fragile}
        return self.text if cell in QUESTIONS else code.get(cell)

    def earns(self, cell, strict):
        """The points that a cell earns with no person, or None."""
        if self.form == "cut short":
            return None
        if cell in QUESTIONS:
            return None if self.text or self.form != "whole" else 0
        lost = {"ridge-check": not self.ridge, "soft_threshold-check": self.fragile and strict}
        return 0 if cell == "spread-check" or lost.get(cell) else POINTS[cell]


HANDED = st.builds(
    Handed,
    st.booleans(),
    st.booleans(),
    st.sampled_from(["", "They shrink.", "They vanish."]),
    st.sampled_from(["whole", "whole", "whole", "cut short", "with a picture"]),
    st.integers(0, 2),
)
STUDENT, ANYONE = st.sampled_from(STUDENTS), st.sampled_from(STUDENTS + PARTNERS)


class Killed(BaseException):
    pass


class Term(RuleBasedStateMachine):
    def __init__(self, pristine, grade, revised, seen):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.root = shutil.copytree(pristine.root, self.folder / "course")
        self.desk, self.grader, self.seen = Desk(Course(self.root)), grade, seen
        self.sources, self.strict = [SOURCE.root, revised], False
        self.drafts = itertools.count()
        os.chdir(self.root)
        self.desk.settings(
            due="lab1 = 2027-10-10T12:00:00Z", late="percent_per_day = 10\ntime_zone = 'UTC'"
        )
        self.desk.roster("id,name\nada,Ada A\nbo,Bo B\ncy,Cy C\ndi,Di D\n")
        # By student: the platform's copy, the one in submitted/, and the one that a marker sees.
        self.sent, self.here, self.shown = {}, {}, {}
        self.scores, self.comments, self.extensions = {}, {}, {}
        self.holders, self.adjustments = {student: student for student in STUDENTS}, {}

    def expected(self, student):
        """The right mark, or None if there is none without a person."""
        if not (holder := self.holders.get(student)):
            return None
        work, points = self.here[holder], 0
        for cell in POINTS:
            score, judged = self.scores.get((holder, cell), (None, None))
            if score is None:
                score = work.earns(cell, self.strict)
            elif judged != work.answer(cell):
                return None
            if score is None:
                return None
            points += score
        late = max(0, work.days_late - self.extensions.get(student, 0))
        mark = round(3 * max(0, min(points, MOST) / MOST - late / 10), 2)
        return round(min(3, max(0, mark + self.adjustments.get(student, 0))), 2)

    def marks(self):
        course = Course(self.root)
        with open_gradebook(course) as gradebook:
            found = Marks(course, gradebook, course_catalogue(course).assignment("lab1"))
            return {mark.state.student: mark for mark in found}

    def stored(self):
        with open_gradebook(Course(self.root)) as gradebook:
            scores = Scores(gradebook, "lab1")
            return {student: scores.stored(student) for student in STUDENTS}

    @initialize(works=st.tuples(HANDED, HANDED))
    def begin(self, works):
        for student, work in zip(STUDENTS, works, strict=True):
            self.sent[student] = self.here[student] = replace(work, draft=next(self.drafts))
        self.join("cy", "ada")
        self.collect()
        self.grade(())

    @rule(student=st.sampled_from(PARTNERS), holder=st.sampled_from([*STUDENTS, None]))
    def join(self, student, holder):
        self.holders[student] = holder
        rows = "".join(f"{who},{f'Team {to}' if to else ''}\n" for who, to in self.holders.items())
        self.desk.run("groups", "lab1", self.desk.write("groups.csv", f"id,group\n{rows}"))

    @rule(student=ANYONE, by=st.sampled_from([-1, 0, 0.5]))
    def adjust(self, student, by):
        self.desk.run("adjust", "lab1", student, f"--by={by}", "--reason=For the defence")
        self.adjustments[student] = by

    @rule()
    def collect(self):
        sent = self.sent.items()
        rows = "".join(
            f"{who},2027-10-{10 + work.days_late} 11:{work.draft:02}\n" for who, work in sent
        )
        files = {f"{who}/{name}": x for who, work in sent for name, x in work.files().items()}
        self.desk.collect(files, "--sheet", self.desk.write("times.csv", f"id,submitted\n{rows}"))

    @rule(student=STUDENT, work=HANDED)
    def resubmit(self, student, work):
        days = max(work.days_late, self.sent[student].days_late)
        self.sent[student] = self.here[student] = replace(
            work, days_late=days, draft=next(self.drafts)
        )
        self.collect()

    @rule(student=STUDENT, ridge=st.booleans())
    def mend(self, student, ridge):
        work = replace(self.here[student], ridge=ridge, form="whole", draft=next(self.drafts))
        folder = self.desk.course.folder("submitted", student, "lab1")
        (folder / "answers.png").unlink(missing_ok=True)
        (folder / "lab1.ipynb").write_bytes(work.files()["lab1.ipynb"])
        self.here[student] = work

    def _note_what_was_graded(self):
        marks = self.marks()
        self.shown |= {s: self.here[s] for s in STUDENTS if marks[s].state.is_graded}

    @rule(students=st.sampled_from([(), ("ada",), ("bo",)]))
    def grade(self, students):
        self.grader(self.root, *students)
        self._note_what_was_graded()

    @rule(writes=st.integers(0, 5))
    def kill_while_grading(self, writes):
        left, write = iter(range(writes)), grade_class.write_whole

        def write_or_die(*arguments):
            if next(left, None) is None:
                raise Killed
            write(*arguments)

        with mock.patch.object(grade_class, "write_whole", write_or_die), suppress(Killed):
            self.grader(self.root, force=True)
        self._note_what_was_graded()

    def _score(self, student, scores):
        self.desk.by_hand(student, scores)
        for cell, score in scores.items():
            self.scores[student, cell] = score, self.shown[student].answer(cell)

    @rule(student=STUDENT, share=st.sampled_from([0, 0.5, 1]))
    def mark_what_waits(self, student, share):
        waiting = (cell for cell, score in self.stored()[student].marks.items() if score.pending)
        self._score(student, {cell: share * POINTS[cell] for cell in waiting})

    @rule(student=STUDENT, cell=st.sampled_from(["ridge", "soft_threshold"]), comment=st.booleans())
    def override_or_comment(self, student, cell, comment):
        if not comment:
            return self._score(student, {f"{cell}-check": 0.5})
        text = self.comments[student, cell] = f"Comment {next(self.drafts)}."
        with open_gradebook(Course(self.root)) as gradebook:
            gradebook.find_comment(cell, "lab1", "lab1", student).manual_comment = text
            gradebook.db.commit()

    @rule(student=ANYONE, days=st.integers(0, 2))
    def extend(self, student, days):
        self.desk.run("extend", "lab1", student, *(["--days", days] if days else ["--cancel"]))
        self.extensions[student] = days

    @rule()
    def change_a_check(self):
        self.strict = not self.strict
        use_source(self.root, self.sources[self.strict])

    @precondition(lambda self: not (self.root / "backups").exists())
    @rule()
    def update(self):
        self.desk.run("course", ".", "--update")

    @rule()
    def export(self):
        rows, marks = self.desk.marks(), self.marks()
        for student, row in rows.items():
            assert (row["final"] == "yes") == marks[student].final
            if row["final"] == "yes":
                assert float(row["mark"]) == self.expected(student)
                assert f"Mark: {row['mark']} / 3</b></p>" in feedback_page(marks[student])
            elif not self.holders.get(student):
                assert (row["status"], row["mark"]) == ("missing", "")
            else:
                assert row["note"] and "/ 3</b></p>" not in feedback_page(marks[student])

    @invariant()
    def no_final_mark_is_wrong_and_no_manual_work_is_lost(self):
        for student, mark in self.marks().items():
            self.seen += [mark.final] * bool(self.holders.get(student))
            assert not mark.final or mark.mark == self.expected(student)
        stored = self.stored()
        scores = {
            (student, cell): score.manual
            for student in STUDENTS
            for cell, score in stored[student].marks.items()
            if score.manual is not None
        }
        assert scores == {where: score for where, (score, _) in self.scores.items()}
        comments = {(s, cell): text for s in STUDENTS for cell, text in stored[s].comments.items()}
        assert comments == self.comments

    def teardown(self):
        """Whatever happened, grading and marking what waits makes every mark final."""
        try:
            if self.shown:
                self.grade(())
                for student in STUDENTS:
                    self.mark_what_waits(student, 1)
                final = {student for student, mark in self.marks().items() if mark.final}
                assert final == {student for student, holder in self.holders.items() if holder}
                self.export()
        finally:
            os.chdir(self.folder.parent)
            shutil.rmtree(self.folder)


def test_no_final_mark_differs_from_the_model(pristine, grade, revised, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    seen = []
    run_state_machine_as_test(
        lambda: Term(pristine, grade, revised, seen),
        # Shrinking a term takes many minutes, and the steps that are printed tell enough.
        settings=settings(max_examples=10, stateful_step_count=20, phases=[Phase.generate]),
    )
    assert min(seen.count(True), seen.count(False)) > len(seen) / 10
