"""Make one student's questions. Their code is only parsed here, and runs in the sandbox."""

import ast
import random
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from autograder.authoring.mutants import mutants
from autograder.authoring.sections import BEGIN, END
from autograder.marking.viva.examples import Example, is_round, written_out
from autograder.marking.viva.running import ExampleRunner
from mvalib.workbook.notebook.dependencies import Step

QUESTIONS = 3
_SHORT, _LONGEST, _MOST_CHARACTERS = 12, 24, 2_000
_MOST_CHANGES = 10


@dataclass(frozen=True)
class AskedFunction:
    """A function that the assignment asks for, with the label of its exercise and tiny calls."""

    label: str
    name: str
    examples: list[Example]


@dataclass(frozen=True)
class Question:
    """A question on some `lines` of a student's code, which give `result` for the `call`.

    Without a `line`, it asks for that result. With one, it asks what the code returns once that
    line becomes `new_line`: the `new_result`. `expected` is what the reference returns.
    """

    label: str
    lines: list[str]
    call: str
    result: str
    expected: str
    line: int = 0
    new_line: str = ""
    new_result: str = ""


def _without_prose(function: ast.FunctionDef) -> str:
    """A definition without docstrings, which may hold the answer, comments or annotations."""
    for node in ast.walk(function):
        if isinstance(node, ast.FunctionDef):
            has_docstring = ast.get_docstring(node) is not None
            node.body, node.returns = node.body[has_docstring:] or [ast.Pass()], None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return ast.unparse(function)


@lru_cache(maxsize=1024)  # several functions depend on the same statements
def _definitions(source: str) -> dict[str, tuple[str, set[str]]]:
    """By name, each function that a statement defines: its bare text, and the names it uses."""
    found = {}
    for function in ast.parse(source).body:
        if isinstance(function, ast.FunctionDef):
            text = _without_prose(function)
            used = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
            found[function.name] = text, used
    return found


def _listing(steps: Sequence[Step], function: str, asked: set[str]) -> str:
    """The student's function, below the functions of their own that it calls."""
    defined = {name: found for step in steps for name, found in _definitions(step.source).items()}
    shown = [function] if function in defined else []
    for name in shown:
        shown += sorted((defined.keys() & defined[name][1]) - asked - set(shown))
    return "\n".join(defined[name][0] for name in reversed(shown))


class QuestionWriter:
    """Makes questions from the notebook of one `runner`."""

    def __init__(self, runner: ExampleRunner, functions: Sequence[AskedFunction]) -> None:
        self._result = runner.result
        self._functions, self._code = functions, {}
        asked = {function.name for function in functions}
        for name in asked:
            with suppress(SyntaxError, RecursionError, ValueError):
                code = _listing(runner.program.steps([name]), name, asked)
                fits = code.count("\n") < _LONGEST and len(code) <= _MOST_CHARACTERS
                if code and fits and "raise NotImplementedError" not in code:
                    self._code[name] = code

    def _with_change(
        self, plain: Question, example: Example, rng: random.Random
    ) -> Question | None:
        """The question about one changed line that changes the result, a round one if it can."""
        changes = [mutant.source for mutant in mutants("\n".join([BEGIN, *plain.lines, END]))]
        found = None
        for source in rng.sample(changes, min(len(changes), _MOST_CHANGES)):
            lines = [line for line in source.split("\n") if line]
            pairs = enumerate(zip(plain.lines, lines, strict=False), 1)
            differing = [(number, new) for number, (old, new) in pairs if old != new]
            value = self._result(example, source) if len(differing) == 1 else None
            if value is not None and (result := written_out(value)) != plain.result:
                line, new_line = differing[0]
                found = replace(plain, line=line, new_line=new_line.strip(), new_result=result)
                if is_round(value):
                    break
        return found

    def questions(self, rng: random.Random) -> list[Question]:
        """One question on what some code returns, and then those on a changed line."""

        def difficulty(function: AskedFunction) -> tuple[bool, bool, bool]:
            code = self._code[function.name]
            # One line can hide much work: it solves a system, or calls another exercise.
            unseen = {"linalg", *(other.name for other in self._functions)} - {function.name}
            hides_work = not unseen.isdisjoint(re.findall(r"\w+", code))
            is_long = code.count("\n") >= _SHORT
            return not is_round(function.examples[0].case.expected), hides_work, is_long

        written = [function for function in self._functions if function.name in self._code]
        found: list[Question] = []
        spare: list[Question] = []
        for function in sorted(rng.sample(written, len(written)), key=difficulty):
            if len(found) == QUESTIONS:
                break
            example = rng.choice(function.examples)
            if (value := self._result(example)) is None:
                continue
            lines = [line for line in self._code[function.name].split("\n") if line]
            results = (written_out(value), written_out(example.case.expected))
            plain = Question(function.label, lines, example.text, *results)
            if changed := self._with_change(plain, example, rng) if found else plain:
                found.append(changed)
            else:
                spare.append(plain)
        return [*found, *spare][:QUESTIONS]
