"""The wait for the next answer on the marking page, in a browser, with 1,000 students.

The class is one graded lab 1, with its figures redrawn, filed under each student with written
answers of their own. The clock runs in the page, from the key that saves a mark to the frame that
shows the next answer. The peer is the bound of 100 ms.
"""

import os
import random
import shutil
import statistics
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from autograder.gradebook.connection import open_gradebook
from autograder.gradebook.scores import Scores
from autograder.model.course import Course
from autograder.model.markdown import inert_html
from autograder.model.results import WrittenAnswer
from benchmarks.timing import Row
from tests.autograder.marking.lab1_alone import lab1_alone
from tests.autograder.marking.serving import marking_server
from tests.autograder.ordinary.notebooks import mva
from tests.work import Work

STUDENTS = int(os.environ.get("MVA_BENCHMARK_STUDENTS", 1000))
MARKED, BOUND_SECONDS = 200, 0.1
_STOPWATCH = """() => {
  const student = () => document.getElementById("student").textContent;
  const before = student();
  let start;
  addEventListener("keydown", (event) => (start = event.timeStamp), { once: true, capture: true });
  window.waited = new Promise((resolve) => new MutationObserver((_, observer) => {
    if (student() === before) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  }).observe(document.getElementById("main"), { childList: true }));
}"""


def _large_class(folder: Path) -> Course:
    (course, source), rng = lab1_alone(folder), random.Random(0)
    Work("lab1", source=source).save(course.folder("submitted", "s0", "lab1"))
    mva(course.root, "grade", "lab1", "--execute")
    cells = source.written("lab1").cells
    words = [
        word for cell in cells if cell.question for word in cell.source.split() if word.isalpha()
    ]
    with open_gradebook(course) as gradebook:
        scores = Scores(gradebook, "lab1")
        assert (stored := scores.stored("s0")) and (record := stored.record)
        digests = (stored.submission_digest, stored.plan_digest or "")
        for student in (f"s{number}" for number in range(1, STUDENTS)):
            texts = {each.key: " ".join(rng.choices(words, k=60)) for each in record.written}
            written = [WrittenAnswer(key, text, inert_html(text)) for key, text in texts.items()]
            scores.enter(student, replace(record, written=written), digests, None)
            (path := course.review_notebook(student, "lab1")).parent.mkdir(parents=True)
            path.hardlink_to(course.review_notebook("s0", "lab1"))
        scores.commit()
    return course


def next_answer() -> Iterator[Row]:
    """The median wait, with the 95th centile and the longest in the note."""
    from playwright.sync_api import sync_playwright

    with tempfile.TemporaryDirectory() as name:
        root = _large_class(Path(name)).root
        with marking_server(root, "lab1") as address, sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.set_default_timeout(300_000)
            page.goto(address)
            page.fill("#name", "benchmark")
            page.keyboard.press("Enter")
            page.wait_for_selector("#tally table")
            page.get_by_role("link", name="Question 3").click()
            page.wait_for_selector(".cell img")
            waits = []
            for _ in range(min(MARKED, STUDENTS - 1)):
                page.keyboard.press("1")
                page.evaluate(_STOPWATCH)
                page.keyboard.press("Enter")
                waits.append(page.evaluate("waited") / 1000)
    slow, slowest = (
        1000 * statistics.quantiles(waits, n=20, method="inclusive")[-1],
        1000 * max(waits),
    )
    note = f"against the bound; 95% within {slow:.0f} ms, the longest {slowest:.0f} ms"
    size = f"{STUDENTS:,} students, {len(waits)} answers"
    yield Row("marking_next_answer", size, statistics.median(waits), BOUND_SECONDS, note)


ROWS = {"marking_next_answer": next_answer}
