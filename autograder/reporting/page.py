"""The report: one HTML page that stands alone, and runs no script."""

import statistics

from nbgrader import api

from autograder.collecting.people import Directory
from autograder.course.folder import Course
from autograder.gradebook.standings import Status
from autograder.marks.results import results
from autograder.pages.rendering import render
from autograder.reporting import overview, similarity
from mvalib import catalogue
from mvalib.notebooks.master import master

MOST_MISTAKES, MOST_PAIRS = 10, 25


def report_page(course: Course, gradebook: api.Gradebook, assignment: str) -> str:
    with course.locked():
        # An assignment that does not count is shown out of 100.
        everyone = list(results(course, gradebook, assignment, unweighted=100))
        people = Directory(course, gradebook).people
    entries, found = catalogue.entries(assignment), overview.findings(everyone)
    marks = [result.mark for result in everyone if result.mark is not None]
    most = everyone[0].weight if everyone else 0
    mistakes = [each for entry in entries for each in overview.mistakes(entry, found[entry.key])]
    successes = {
        entry.key: overview.success(entry, everyone, found[entry.key]) for entry in entries
    }
    mistakes.sort(key=lambda each: (-len(each.students), -successes[each.entry.key].wrong))
    code = {e.key: {student: f.code for student, f in found[e.key].items()} for e in entries}
    pairs = similarity.similar_pairs(code, master(assignment).statements)
    return render(
        "report.html",
        assignment=assignment,
        people=people,
        groups={s: [r for r in everyone if r.standing.status == s] for s in Status},
        waiting=[r for r in everyone if r.mark is not None and not r.final],
        late=[r for r in everyone if r.lateness.note],
        marks=marks,
        most=most,
        median=statistics.median(marks) if marks else None,
        histogram=overview.histogram(marks, most),
        successes=successes.values(),
        mistakes=mistakes[:MOST_MISTAKES],
        rankings=[(e, places) for e in entries if (places := overview.ranking(e, found[e.key]))],
        pairs=pairs,
        most_pairs=MOST_PAIRS,
        most_holders=similarity.most_holders(len(marks)),
        least_exercises=similarity.LEAST_EXERCISES,
        code=code,
        labels={entry.key: entry.label for entry in entries},
    )
