"""Untidy but honest notebooks, stored as edit scripts on the solved notebook of an assignment.

A file in notebooks/ holds scripts. Each starts with `=== ASSIGNMENT NAME`, and each of its edits
with `--- VERB ARGUMENTS`, followed by that edit's text. KEY is an exercise's key.

| Edit | Does |
| --- | --- |
| `answer KEY` | Replaces the answer cell. A line `{answer}` stands for its present text. |
| `replace KEY` | Replaces the text above a line `-->` by the text below it. |
| `before KEY`, `after KEY`, `top`, `end` | Adds a code cell. |
| `blank KEY`, `mistake KEY` | Leaves the exercise unanswered, or makes a listed mistake. |
| `move KEY top`, `move KEY end` | Moves the answer cell. |
| `file NAME`, `array NAME` | Hands in a text file, or the array that an expression gives. |
"""

import io
import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tests import default_source
from tests.work import Work

_SLOW_TO_CHECK = "challenge"


@dataclass(frozen=True)
class Script:
    """The edits that make one notebook: each is a verb, its arguments and its text."""

    assignment: str
    name: str
    edits: list[tuple[str, list[str], str]]

    def handed_in(self) -> tuple[Work, dict[str, bytes]]:
        """The notebook, and the files beside it."""
        work, files = Work(self.assignment, source=default_source), {}
        about_it = (arguments[:1] == [_SLOW_TO_CHECK] for _, arguments, _ in self.edits)
        if _SLOW_TO_CHECK in work.blank and not any(about_it):
            work[_SLOW_TO_CHECK] = work.blank[_SLOW_TO_CHECK]
        for verb, arguments, text in self.edits:
            _apply(work, files, [verb, *arguments], text)
        return work, files


def _apply(work: Work, files: dict[str, bytes], edit: list[str], text: str) -> None:
    code = (n for n, c in enumerate(work.cells) if c["cell_type"] == "code" and c["id"] != "set-up")
    top = 1 + next(code)
    match edit:
        case ["answer", key]:
            now = work[key]
            work[key] = re.sub(r"(?m)^( *)\{answer\}$", lambda m: textwrap.indent(now, m[1]), text)
        case ["replace", key]:
            old, new = re.split(r"\n-->(?:\n|$)", text)
            assert old in work[key], f"The answer to {key} does not hold {old!r}."
            work[key] = work[key].replace(old, new)
        case ["before" | "after" as side, key]:
            work.insert(work.at(key) + (side == "after"), text)
        case ["top" | "end" as side]:
            work.insert(top if side == "top" else len(work.cells), text)
        case ["blank", key]:
            work[key] = work.blank[key]
        case ["mistake", key]:
            work.wrong(key)
        case ["move", key, "top" | "end" as side]:
            cell = work.cells.pop(work.at(key))
            work.cells.insert(top if side == "top" else len(work.cells), cell)
        case ["file", *name]:
            files[" ".join(name)] = f"{text}\n".encode()
        case ["array", name]:
            np.save(content := io.BytesIO(), eval(text, {"np": np}))
            files[name] = content.getvalue()
        case _:
            raise ValueError(f"There is no edit {' '.join(edit)!r}.")


def _sections(mark: str, text: str) -> list[tuple[list[str], str]]:
    _, *parts = re.split(rf"(?m)^{mark} (.+)\n?", text)
    return [(h.split(), body.strip("\n")) for h, body in zip(parts[::2], parts[1::2], strict=True)]


def read_scripts() -> list[Script]:
    """All the scripts, in the order of their files."""
    files = sorted(Path(__file__).with_name("notebooks").glob("*.txt"))
    scripts = [
        Script(assignment, name, [(verb, rest, t) for (verb, *rest), t in _sections("---", body)])
        for file in files
        for (assignment, name), body in _sections("===", file.read_text(encoding="utf-8"))
    ]
    assert len({(each.assignment, each.name) for each in scripts}) == len(scripts)
    return scripts
