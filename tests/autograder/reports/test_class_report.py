import random

from bs4 import BeautifulSoup

from autograder.model.results import ExerciseResult
from autograder.reports.class_statistics import histogram
from mvalib.workbook.checks.verdict import Verdict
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
    desk.record("a", failed=["ridge"])
    desk.record("b", failed=["ridge", "classify"])
    desk.record("c")
    desk.record("d", cause="<img src=x>.pdf is a PDF.")
    text, ridge = report(desk), CATALOGUE.exercise("ridge").label
    assert "3 graded, 1 in need of review, 1 missing." in text
    assert f"What to teach again {ridge} 2 of 3 A <b>slip</b>." in text
    assert f"{ridge} 33% 2 0" in text and "d <img src=x>.pdf is a PDF." in text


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
