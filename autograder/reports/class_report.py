"""The report: one HTML page that stands alone, and runs no script."""

import statistics
from collections.abc import Mapping
from typing import Any

from nbgrader import api

from autograder.authoring.assignment import load
from autograder.authoring.digests import LIBRARY
from autograder.gradebook.marks import Marks
from autograder.gradebook.status import Status
from autograder.gradebook.students import Roster
from autograder.model.course import Course
from autograder.model.groups import read_groups
from autograder.model.ordinary import OrdinaryAssignment
from autograder.model.results import ExerciseResult
from autograder.model.source import library_files
from autograder.reports import class_statistics, similarity
from autograder.reports.given import given_code
from autograder.reports.library_copies import LibraryCopy, library_copies
from autograder.reports.question_statistics import question_results
from autograder.reports.rendering import render
from autograder.reports.topics import commonest, exercise_topics, question_topics
from mvalib.workbook.catalogue import AssignmentInfo

Results = Mapping[str, Mapping[str, ExerciseResult]]
MOST_TOPICS, MOST_PAIRS = 10, 25


def _copies(course: Course, info: AssignmentInfo, code: similarity.Answers) -> list[LibraryCopy]:
    if isinstance(info, OrdinaryAssignment):
        return []
    ours = (
        path for path in LIBRARY.rglob("*.py") if "workbook" not in path.relative_to(LIBRARY).parts
    )
    files = {path.relative_to(LIBRARY.parent).as_posix(): path.read_bytes() for path in ours}
    files |= library_files(course.source.with_required([info.name]))
    library = {
        name: text.decode(errors="replace") for name, text in files.items() if name.endswith(".py")
    }
    written = load(course.source.assignment(info.name)).exercises
    right = (code for each in written for code in (each.answer, *each.check.alternatives))
    return library_copies(code, library, [*given_code(info), *right])


def _likeness(course: Course, info: AssignmentInfo, found: Results) -> dict[str, Any]:
    """The template's values on similar code."""
    code = {
        e.key: {who: result.code for who, result in found[e.key].items()} for e in info.exercises
    }
    # Several test cells may try the same answer, which is one piece of evidence.
    distinct = {repr(answers): key for key, answers in reversed(code.items())}.values()
    compared = {key: answers for key, answers in code.items() if key in distinct}
    wrong = {
        key: {who for who, r in found[key].items() if not r.verdict.passed} for key in compared
    }
    groups = read_groups(course, info.name)
    pairs = similarity.similar_pairs(compared, given_code(info), wrong)
    return {
        "code": code,
        "wrong": wrong,
        "pairs": [pair for pair in pairs if not groups.together(pair.first, pair.second)],
        "most_pairs": MOST_PAIRS,
        "least_exercises": similarity.LEAST_EXERCISES,
        "can_compare": len(compared) >= similarity.LEAST_EXERCISES,
        "copies": _copies(course, info, code),
    }


def report_page(course: Course, gradebook: api.Gradebook, assignment: AssignmentInfo) -> str:
    """The HTML of the report on one assignment."""
    with course.locked():
        # An assignment that does not count is shown out of 100.
        everyone = list(Marks(course, gradebook, assignment, unweighted=100))
        people = Roster(course, gradebook).people
    submissions = class_statistics.submissions_of(everyone)
    exercises, found = assignment.exercises, class_statistics.exercise_results(submissions)
    marks = [result.mark for result in everyone if result.mark is not None]
    most = everyone[0].weight if everyone else 0
    successes = [class_statistics.success(e, submissions, found[e.key]) for e in exercises]
    questions = list(question_results(assignment, submissions))
    topics = [topic for e in exercises for topic in exercise_topics(e, found[e.key])]
    topics += [topic for question in questions for topic in question_topics(question)]
    blanks = [(row.exercise.label, row.blank) for row in successes if not row.exercise.further]
    blanks += [(row.label, len(row.blank)) for row in questions if not row.further]
    return render(
        "report.html",
        assignment=assignment.name,
        people=people,
        groups={s: [r for r in everyone if r.state.status == s] for s in Status},
        waiting=[r for r in everyone if r.mark is not None and not r.final],
        late=[r for r in everyone if r.lateness.note],
        marks=marks,
        most=most,
        median=statistics.median(marks) if marks else None,
        histogram=class_statistics.histogram(marks, most),
        size=len(submissions),
        successes=successes,
        questions=questions,
        topics=commonest(topics),
        most_topics=MOST_TOPICS,
        blanks=sorted((row for row in blanks if row[1]), key=lambda row: -row[1]),
        rankings=[
            (e, places) for e in exercises if (places := class_statistics.ranking(e, found[e.key]))
        ],
        most_holders=similarity.most_holders(len(submissions)),
        labels={exercise.key: exercise.label for exercise in exercises},
        **_likeness(course, assignment, found),
    )
