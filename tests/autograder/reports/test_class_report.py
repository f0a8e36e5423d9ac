import inspect
import random
from importlib import import_module

from bs4 import BeautifulSoup

from autograder.model.groups import Groups, write_groups
from autograder.model.results import ExerciseResult
from autograder.reports.class_statistics import histogram
from mvalib.workbook.checks.verdict import BLANK, Verdict
from tests.autograder.desk import CORE, FURTHER, QUESTIONS
from tests.small_source import CATALOGUE, info


def own_code(rng):
    """Code that nobody else has."""
    steps = (
        f"    x = x {rng.choice('+-*/')} np.sum(y ** {rng.randrange(999)})\n" for _ in range(8)
    )
    return f"def f(x, y):\n{''.join(steps)}    return x"


def test_marks_on_an_edge_fall_in_the_upper_bin():
    assert histogram([0, 0.29, 0.3, 2.1, 2.7, 3], 3) == [2, 1, 0, 0, 0, 0, 0, 1, 0, 2]


def report(desk):
    desk.run("report", "lab1")
    page = BeautifulSoup((desk.root / "reports/lab1.html").read_bytes(), "html.parser")
    assert not page.select("script, link, img, [src], [href]")
    return " ".join(page.body.get_text(" ").split())


def test_the_report_says_what_to_teach_again_and_whom_to_review(desk):
    assert "Nobody has a score yet" in report(desk)
    desk.roster("id,name\nabsent,<script>alert(1)</script> X\n")
    desk.record("a", failed=["ridge"], answer="So.")
    desk.record("b", failed=["ridge", "classify"], answer="So.")
    desk.record("c", answer="So.")
    desk.record("d", cause="<img src=x>.pdf is a PDF.")
    text, ridge = report(desk), CATALOGUE.exercise("ridge").label
    assert "3 graded, 1 in need of review, 1 missing." in text
    assert f"What to teach again {ridge} 2 of 3 A <b>slip</b>." in text
    assert f"{ridge} 33% full, 2 wrong, 0 blank" in text and "d <img src=x>.pdf is a PDF." in text


def test_the_report_ranks_a_contest_and_shows_a_pair_without_changing_marks(desk):
    keys, rng = [entry.key for entry in info("lab1").exercises], random.Random(1)
    shared = [own_code(rng) for _ in keys]
    for student, measure in {"a": 0.5, "b": 0.7, "c": 0.5, "d": 0.1, "e": None}.items():
        codes = shared if student in "ad" else [own_code(rng) for _ in keys]
        findings = [
            ExerciseResult(
                key, 1, Verdict(True, "ok"), code, measure=measure if key == keys[0] else None
            )
            for key, code in zip(keys, codes, strict=True)
        ]
        desk.record(student, findings=findings)
    before, text = desk.marks(), report(desk)
    points = f"{CATALOGUE.exercise(keys[0]).points:g}"
    assert f" {points} ".join(["1 b 0.700", "2 a 0.500", "2 c 0.500", "4 d 0.100"]) in text
    assert f"a and d {len(keys)} exercises" in text and desk.marks() == before
    write_groups(desk.course, "lab1", Groups({"a": "Team", "d": "Team"}))
    assert report(desk).endswith("None.")


def test_the_report_covers_blanks_a_weak_contest_and_pasted_library_code(desk):
    right = {key: ExerciseResult(key, 1, Verdict(True, "ok")) for key in CORE | FURTHER}
    library = inspect.getsource(import_module("mvalib.vision.hog"))
    for student, share in {"a": 0.25, "b": 1}.items():
        own = [
            ExerciseResult("ridge", 0, Verdict(False, BLANK)),
            ExerciseResult("denoise", share, Verdict(True, "ok"), measure=share),
            ExerciseResult("classify", 1, Verdict(True, "ok"), library * (student == "b")),
        ]
        desk.record(student, findings=list((right | {each.key: each for each in own}).values()))
    text = report(desk)
    assert f"Left blank of 2 {CATALOGUE.exercise('ridge').label} 2 Question 1" in text
    assert "1 of 2 It runs, but earns under half of the points." in text
    assert "Like mvalib/vision/hog.py : b." in text


def test_the_report_names_a_weak_question_that_has_no_rubric(desk):
    for student, points in {"a": 0.5, "b": 2}.items():
        desk.record(student, answer="So.")
        desk.by_hand(student, dict.fromkeys(QUESTIONS, points))
    text = report(desk)
    assert "large threshold 1 of 2 Earned half" in text and "mean 1.25 / 2 2 marked" in text
