import ast
import random

from bs4 import BeautifulSoup

from autograder.model.results import ExerciseResult
from autograder.reports.class_statistics import histogram
from autograder.reports.fingerprints import fingerprints
from autograder.reports.similarity import similar_pairs
from mvalib.workbook.checks.verdict import Verdict
from tests.default_source import CATALOGUE, info, written


def own_code(rng):
    """Code that nobody else has."""
    steps = (
        f"    x = x {rng.choice('+-*/')} np.sum(y ** {rng.randrange(999)})\n" for _ in range(8)
    )
    return f"def f(x, y):\n{''.join(steps)}    return x"


def disguised(code):
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = f"my_{node.id}"
        elif isinstance(node, ast.arg):
            node.arg, node.annotation = f"my_{node.arg}", None
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        function.body[:0] = ast.parse('"""All my own."""\nprint("here")').body
    return f"# written by me\n{ast.unparse(tree)}"


def a_class(size, seed=0):
    rng = random.Random(seed)
    return {key: {f"s{n:02}": own_code(rng) for n in range(size)} for key in "abcdef"}


def test_a_disguise_changes_no_fingerprint():
    for task in written("lab1").exercises:
        assert fingerprints(task.answer) == fingerprints(disguised(task.answer)) != set()
    assert fingerprints("def f(:") == set()


def test_a_copy_is_found_and_one_shared_answer_is_not():
    answers = a_class(20)
    for key in "abcd":
        answers[key]["s07"] = disguised(answers[key]["s03"])
    answers["e"]["s11"] = answers["e"]["s12"]
    (pair,) = similar_pairs(answers, [])
    assert (pair.first, pair.second, pair.exercises) == ("s03", "s07", list("abcd"))
    assert similar_pairs(answers, [answers[key]["s03"] for key in answers]) == []


def test_what_many_share_is_ignored():
    answers = a_class(20)
    for codes in answers.values():
        codes.update(dict.fromkeys(list(codes)[:8], codes["s00"]))
    assert similar_pairs(answers, []) == []


def test_independent_correct_answers_raise_no_alarm():
    right = {
        t.key: [t.answer, *map(t.whole_answer, t.check.alternatives)]
        for t in written("lab1").exercises
    }
    for size in (2, 5, 8, 12, 30):
        rng = random.Random(size)
        answers = {key: {f"s{n}": rng.choice(right[key]) for n in range(size)} for key in right}
        assert similar_pairs(answers, []) == []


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
    desk.record("b", failed=["ridge", "least_squares"])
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
