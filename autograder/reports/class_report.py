"""The report: one HTML page that stands alone, and runs no script."""

import statistics

from nbgrader import api

from autograder.gradebook.marks import results
from autograder.gradebook.status import Status
from autograder.gradebook.students import Roster
from autograder.model.course import Course
from autograder.reports import class_statistics, similarity
from autograder.reports.given import given_code
from autograder.reports.rendering import render
from mvalib.workbook.catalogue import AssignmentInfo

MOST_MISTAKES, MOST_PAIRS = 10, 25


def report_page(course: Course, gradebook: api.Gradebook, assignment: AssignmentInfo) -> str:
    """The HTML of the report on one assignment."""
    with course.locked():
        # An assignment that does not count is shown out of 100.
        everyone = list(results(course, gradebook, assignment, unweighted=100))
        people = Roster(course, gradebook).people
    exercises, found = assignment.exercises, class_statistics.exercise_results(everyone)
    marks = [result.mark for result in everyone if result.mark is not None]
    most = everyone[0].weight if everyone else 0
    mistakes = [
        each
        for exercise in exercises
        for each in class_statistics.mistakes(exercise, found[exercise.key])
    ]
    successes = {
        exercise.key: class_statistics.success(exercise, everyone, found[exercise.key])
        for exercise in exercises
    }
    mistakes.sort(key=lambda each: (-len(each.students), -successes[each.exercise.key].wrong))
    code = {e.key: {student: f.code for student, f in found[e.key].items()} for e in exercises}
    # Several test cells may try the same answer, which is one piece of evidence.
    distinct = {repr(answers): key for key, answers in reversed(code.items())}.values()
    compared = {key: answers for key, answers in code.items() if key in distinct}
    pairs = similarity.similar_pairs(compared, given_code(assignment))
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
        successes=successes.values(),
        mistakes=mistakes[:MOST_MISTAKES],
        rankings=[
            (e, places) for e in exercises if (places := class_statistics.ranking(e, found[e.key]))
        ],
        pairs=pairs,
        most_pairs=MOST_PAIRS,
        most_holders=similarity.most_holders(len(marks)),
        least_exercises=similarity.LEAST_EXERCISES,
        code=code,
        labels={exercise.key: exercise.label for exercise in exercises},
    )
