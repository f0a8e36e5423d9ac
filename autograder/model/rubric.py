"""The rubric that ends a model answer: a line `**Rubric**`, then items like `- (1) Says why.`"""

import re
from dataclasses import dataclass

# In a code cell, each line is a comment.
_HEADING = re.compile(r"^[# \t\xa0]*(?:\*\*)?Rubric[.:]?(?:\*\*)?[.:]?[ \t\xa0]*$", re.M | re.I)
_ITEM = re.compile(
    r"(?:[-*+]|\d+[.)])\s+\(([-+]?\d*[.,]?\d+)(?:\s*(?:points?|pts?|marks?))?\):?\s+(\S.*)", re.I
)
_MINUS = re.compile(r"(?<=\()[\N{MINUS SIGN}\N{EN DASH}](?=[.,]?\d)")  # as word processors write it
_MARKER = re.compile(r"(?:=== )?(?:BEGIN|END) (?:SOLUTION|MARK SCHEME)")


@dataclass(frozen=True)
class RubricItem:
    """One thing that a marker looks for in an answer. Negative `points` make it a deduction.

    Marks refer to it by `id`, so its text and its points can change.
    """

    id: str
    points: float
    text: str


def split_rubric(model_answer: str) -> tuple[str, list[RubricItem]]:
    """The model answer without its rubric items, and those items. It may have none."""
    model_answer = model_answer.replace("\r\n", "\n")
    if not (heading := _HEADING.search(model_answer)):
        return model_answer, []
    found: list[list[str]] = []
    rest, continues = [], False
    for line in model_answer[heading.end() :].split("\n"):
        text = line.lstrip("# \t\xa0").rstrip()
        if item := _ITEM.fullmatch(_MINUS.sub("-", text, count=1)):
            found.append([*item.groups()])
            continues = True
        elif continues and text and not (_MARKER.match(text) or re.match(r"[-*+] \(", text)):
            found[-1].append(text)
        else:
            rest.append(line)
            continues = False
    if not found:
        return model_answer, []
    items = [
        RubricItem(f"source-{number}", float(points.replace(",", ".")), " ".join(lines))
        for number, (points, *lines) in enumerate(found, 1)
    ]
    return (model_answer[: heading.start()] + "\n".join(rest).strip()).strip(), items
