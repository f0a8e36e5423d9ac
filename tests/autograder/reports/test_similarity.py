import ast
import random

from autograder.reports.fingerprints import fingerprints
from autograder.reports.similarity import similar_pairs
from tests import default_source, small_source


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
    for task in small_source.written("lab1").exercises:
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
        for t in default_source.written("lab1").exercises
    }
    for size in (2, 5, 8, 12, 30):
        rng = random.Random(size)
        answers = {key: {f"s{n}": rng.choice(right[key]) for n in range(size)} for key in right}
        assert similar_pairs(answers, []) == []


def test_the_same_common_mistakes_make_a_pair_and_failing_the_same_exercises_does_not():
    tasks, rng = default_source.written("lab1").exercises, random.Random(0)
    weak = [f"weak{n}" for n in range(20)]
    answers = {}
    for task in tasks:
        mistakes = list(map(task.wrong_answer, task.check.mistakes))
        answers[task.key] = {student: rng.choice(mistakes) for student in weak}
        answers[task.key] |= {f"s{n}": task.answer for n in range(20)}
    wrong = dict.fromkeys(answers, weak)
    assert similar_pairs(answers, [], wrong) == []
    for codes in answers.values():
        codes["weak2"] = disguised(codes["weak1"])
    (pair,) = similar_pairs(answers, [], wrong)
    assert (pair.first, pair.second, len(pair.exercises)) == ("weak1", "weak2", len(tasks))
