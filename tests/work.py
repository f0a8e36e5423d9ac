"""A student's notebook, to edit and save as a student might."""

import copy
import json

from autograder.course.example_class import blank_notebook, saved
from tests import small_source


class Work:
    """A student's notebook, to edit as a student might. `work["ridge"]` is that cell's source.

    It is of the small course, unless `source` is the module `tests.default_source`.
    """

    def __init__(self, assignment="lab1", solved=True, source=small_source):
        self.assignment, self._exercises = assignment, source.written(assignment).exercises
        self.notebook = blank_notebook(source.info(assignment))
        self.cells = self.notebook["cells"]
        self.blank = {cell["id"]: cell["source"] for cell in self.cells}
        self.questions = [key for key, text in self.blank.items() if text == "YOUR ANSWER HERE"]
        if solved:
            for task in self._exercises:
                self[task.key] = task.answer
            for key in self.questions:
                self[key] = f"My answer to {key}."

    def at(self, key):
        return [cell.get("id") for cell in self.cells].index(key)

    def __getitem__(self, key):
        return self.cells[self.at(key)]["source"]

    def __setitem__(self, key, source):
        self.cells[self.at(key)]["source"] = source

    def insert(self, position, source, kind="code"):
        cell = {"cell_type": kind, "metadata": {}, "source": source, "id": f"new{len(self.cells)}"}
        if kind == "code":
            cell |= {"outputs": [], "execution_count": None}
        self.cells.insert(position, cell)

    def duplicate(self, key):
        self.cells.insert(
            self.at(key) + 1, copy.deepcopy(self.cells[self.at(key)]) | {"id": "twin"}
        )

    def wrong(self, key, number=0):
        """Make a known mistake, and return its diagnosis."""
        task = next(task for task in self._exercises if task.key == key)
        self[key] = task.wrong_answer(task.check.mistakes[number])
        return task.check.mistakes[number].diagnosis

    def first_run(self, code, key="soft_threshold"):
        """Have a correct one-function answer run `code` at the start of each call."""
        body = "\n".join(f"    {line}" for line in code.split("\n"))
        self[key] += f"\n\n_real = {key}\ndef {key}(*args):\n{body}\n    return _real(*args)"

    @property
    def bytes(self):
        return saved(self.notebook)

    def save(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{self.assignment}.ipynb").write_bytes(self.bytes)
        return folder / f"{self.assignment}.ipynb"


def as_colab(notebook):
    notebook = copy.deepcopy(notebook)
    for cell in notebook["cells"]:
        cell["metadata"] = {"id": cell.pop("id")[::-1]}
        cell["source"] = cell["source"].splitlines(keepends=True)
    return {"Copy of lab1.ipynb": json.dumps(notebook | {"nbformat_minor": 0}).encode()}
